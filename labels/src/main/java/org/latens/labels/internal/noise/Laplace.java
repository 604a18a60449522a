package org.latens.labels.internal.noise;

import java.util.Arrays;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.math.Cholesky;
import org.latens.labels.internal.data.Odds;

/**
 * Laplace's approximation to a Gaussian process g, given answers that are yes with probability
 * sigmoid(offset + g). Newton's method works on B = I + W^1/2 K W^1/2, which is well conditioned.
 */
final class Laplace {
  private static final int MOST_STEPS = 30;
  private static final int MOST_HALVINGS = 12;
  private static final double TOLERANCE = 1e-3;

  private final double[][] covariance;
  private final double[] offsets;
  private final boolean[] answers;
  private final double[] rootCurvatures;
  private double[] weights;
  private Cholesky factor;
  private double logPosterior;

  Laplace(double[][] covariance, double[] offsets, boolean[] answers) {
    this.covariance = covariance;
    this.offsets = offsets;
    this.answers = answers;
    rootCurvatures = new double[answers.length];
    weights = new double[answers.length];
    logPosterior = logPosterior(weights);
    factor = factor();
    for (int step = 0; step < MOST_STEPS && climb() > TOLERANCE; step++) {
      factor = factor();
    }
  }

  /** The log probability of the answers. */
  double evidence() {
    return logPosterior - factor.logDeterminant() / 2;
  }

  /** The mean of g at a point with these covariances to the answered ones. */
  double mean(double[] covariances) {
    return dot(covariances, weights);
  }

  /** A vector for such a point; the answers lower two points' covariance by their dot product. */
  double[] explained(double[] covariances) {
    return factor.halfSolve(timesRoot(covariances));
  }

  static double dot(double[] x, double[] y) {
    return DoubleKernels.BEST.dot(x, 0, y, 0, x.length);
  }

  private Cholesky factor() {
    double[] values = values(weights);
    for (int i = 0; i < values.length; i++) {
      double chance = Odds.sigmoid(offsets[i] + values[i]);
      rootCurvatures[i] = Math.sqrt(chance * (1 - chance));
    }
    double[][] scaled = new double[values.length][];
    for (int i = 0; i < scaled.length; i++) {
      scaled[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        scaled[i][j] = rootCurvatures[i] * covariance[i][j] * rootCurvatures[j];
      }
    }
    return Cholesky.of(scaled, 1);
  }

  /** Takes one damped Newton step, and returns what it gained. */
  private double climb() {
    double[] values = values(weights);
    double[] next = new double[values.length];
    for (int i = 0; i < next.length; i++) {
      double residual = (answers[i] ? 1 : 0) - Odds.sigmoid(offsets[i] + values[i]);
      next[i] = rootCurvatures[i] * rootCurvatures[i] * values[i] + residual;
    }
    double[] correction = timesRoot(factor.solve(timesRoot(values(next))));
    Arrays.setAll(next, i -> next[i] - correction[i]);
    for (int halving = 0; halving < MOST_HALVINGS; halving++) {
      double gain = logPosterior(next) - logPosterior;
      if (gain > 0) {
        weights = next;
        logPosterior += gain;
        return gain;
      }
      Arrays.setAll(next, i -> (next[i] + weights[i]) / 2);
    }
    return 0;
  }

  private double logPosterior(double[] at) {
    double[] values = values(at);
    double sum = -dot(at, values) / 2;
    for (int i = 0; i < values.length; i++) {
      double logit = offsets[i] + values[i];
      sum -= Odds.softplus(answers[i] ? -logit : logit);
    }
    return sum;
  }

  private double[] values(double[] at) {
    return Arrays.stream(covariance).mapToDouble(row -> dot(row, at)).toArray();
  }

  private double[] timesRoot(double[] vector) {
    double[] scaled = new double[vector.length];
    Arrays.setAll(scaled, i -> rootCurvatures[i] * vector[i]);
    return scaled;
  }
}
