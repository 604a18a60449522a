package org.latens.network.internal.lasso;

/**
 * The likelihood of a node's observed values, given a field (a linear predictor) for each output
 * and row. Fields of 0 give the model with no edges. The scaling is that of {@link Regression}, and
 * is taken from all rows, so that it is the same for any rows that are held out.
 */
interface Outcome {
  int width();

  /** The mean loss over the rows in use; writes its derivative in each field. */
  double loss(double[][] fields, double[][] derivatives);

  /** Writes each row's second derivative in two outputs' fields, at the last loss. */
  void curvature(int output, int other, double[] weights);

  /** Minus twice the log-likelihood of all rows, but for a constant, from the mean loss. */
  double deviance(double loss);

  double slopeScale();
}
