package org.latens.labels.internal.methods.pard;

import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;

/** Bernoulli distributions, given by their logits. */
final class Logistic {
  /** A product below this can take one more factor of 1 + e^87 and stay finite. */
  private static final double LARGE = 1e250;

  private Logistic() {}

  /**
   * The cross-entropy of one row against all zeros, which is the sum of its softpluses. Writes
   * scale times its derivative to the same row of {@code deltas}.
   */
  static double againstZeros(
      FloatBlock logits, FloatBlock deltas, int row, float scale, float[] scratch) {
    int length = logits.columns();
    System.arraycopy(logits.data(), logits.index(row, 0), scratch, 0, length);
    FloatKernels.BEST.exp(scratch, length);
    double sum = sumOfLog1p(scratch, length);
    for (int k = 0; k < length; k++) {
      scratch[k] = scale * scratch[k] / (1 + scratch[k]);
    }
    System.arraycopy(scratch, 0, deltas.data(), deltas.index(row, 0), length);
    return sum;
  }

  /** The sum of log(1 + value). One logarithm of a product costs far less than one for each. */
  static double sumOfLog1p(float[] values, int length) {
    double sum = 0;
    double product = 1;
    for (int k = 0; k < length; k++) {
      product *= 1.0 + values[k];
      if (product > LARGE) {
        sum += StrictMath.log(product);
        product = 1;
      }
    }
    return sum + StrictMath.log(product);
  }
}
