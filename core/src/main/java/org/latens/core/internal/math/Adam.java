package org.latens.core.internal.math;

import org.latens.core.internal.kernel.NeuralKernels;

/**
 * One step of Adam (Kingma and Ba, 2015) with an L2 penalty on all but the biases. Rows that a
 * sparse batch does not touch are left alone; when next touched, they pay the penalty for all the
 * steps that they missed, so the objective is that of dense Adam.
 */
public final class Adam implements Optimiser {
  private static final double EPSILON = 1e-8;

  private final int step;
  private final float rate;
  private final float biasRate;
  private final float epsilon;
  private final float decay;

  /** Steps count from 1. */
  public Adam(int step, double rate, double decay) {
    this(step, rate, rate, decay);
  }

  /** With a rate of their own for the biases. */
  public Adam(int step, double rate, double biasRate, double decay) {
    double meanShare = 1 - StrictMath.pow(NeuralKernels.BETA_1, step);
    double rootSquareShare = Math.sqrt(1 - StrictMath.pow(NeuralKernels.BETA_2, step));
    this.step = step;
    this.rate = (float) (rate * rootSquareShare / meanShare);
    this.biasRate = (float) (biasRate * rootSquareShare / meanShare);
    this.epsilon = (float) (EPSILON * rootSquareShare);
    this.decay = (float) decay;
  }

  @Override
  public void update(Weights weights, int firstRow, int rows, float[] gradient) {
    int owed = Math.max(1, step - weights.lastStep[firstRow]);
    weights.lastStep[firstRow] = step;
    int columns = weights.values().columns();
    NeuralKernels.BEST.adam(
        new NeuralKernels.AdamStep(
            weights.isBias() ? biasRate : rate, epsilon, weights.isBias() ? 0 : decay * owed),
        gradient,
        weights.values().data(),
        weights.means,
        weights.squares,
        firstRow * columns,
        rows * columns);
  }
}
