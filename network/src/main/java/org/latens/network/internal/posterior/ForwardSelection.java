package org.latens.network.internal.posterior;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.latens.core.internal.kernel.FloatKernels;

/** A greedy linear regression of one column on all others, from their correlations alone. */
final class ForwardSelection {
  private static final int MOST_STEPS = 24;
  private static final float LEAST_VARIANCE = 1e-4f;

  private final float[][] correlations;
  private final double samples;

  // Given the chosen columns: each column's covariance with the response, and its variance.
  private final float[] covariance;
  private final float[] variance;

  /** The covariances of each orthonormalised chosen column with every column. */
  private final float[][] basis;

  private final int[] chosen = new int[MOST_STEPS];

  /** The share of the response's variance that each chosen column took. */
  private final double[] gains = new double[MOST_STEPS];

  private int steps;
  private int response;

  ForwardSelection(float[][] correlations, double samples) {
    this.correlations = correlations;
    this.samples = samples;
    covariance = new float[correlations.length];
    variance = new float[correlations.length];
    basis = new float[MOST_STEPS][correlations.length];
  }

  /** Starts on a column. Only columns with 1 in {@code usable} may be chosen; the rest have 0. */
  void start(int column, float[] usable) {
    response = column;
    steps = 0;
    System.arraycopy(correlations[column], 0, covariance, 0, covariance.length);
    System.arraycopy(usable, 0, variance, 0, variance.length);
    variance[column] = 0;
  }

  /** Adds the best column while its squared z-score exceeds the bar, and returns those added. */
  int[] grow(double bar) {
    while (steps < Math.min(MOST_STEPS, samples / 4) && covariance[response] > LEAST_VARIANCE) {
      float best = (float) squaredCovarianceFor(bar);
      int next = -1;
      for (int j = 0; j < variance.length; j++) {
        if (covariance[j] * covariance[j] > best * variance[j] && variance[j] > LEAST_VARIANCE) {
          best = covariance[j] * covariance[j] / variance[j];
          next = j;
        }
      }
      if (next < 0) {
        break;
      }
      add(next);
    }
    return Arrays.copyOf(chosen, steps);
  }

  /** The share of the response's variance that was taken by the chosen columns that pass. */
  double explainedBy(IntPredicate columns) {
    return IntStream.range(0, steps)
        .filter(k -> columns.test(chosen[k]))
        .mapToDouble(k -> gains[k])
        .sum();
  }

  /** The z-score, squared, that puts a column in a first guess among this many variables. */
  static double guessingBar(int variables) {
    return 2 * Math.log(variables) + 2;
  }

  /** The columns left whose z-score exceeds the threshold, or the {@code most} highest of them. */
  int[] above(double threshold, int most) {
    float bar = (float) squaredCovarianceFor(threshold * threshold);
    IntStream.Builder found = IntStream.builder();
    for (int j = 0; j < variance.length; j++) {
      if (covariance[j] * covariance[j] > bar * variance[j] && variance[j] > LEAST_VARIANCE) {
        found.add(j);
      }
    }
    // The bits of positive floats sort as the floats do.
    long[] keys =
        found
            .build()
            .mapToLong(
                j ->
                    (long) Float.floatToIntBits(covariance[j] * covariance[j] / variance[j]) << 32
                        | j)
            .sorted()
            .toArray();
    return Arrays.stream(keys)
        .skip(Math.max(0, keys.length - most))
        .mapToInt(key -> (int) key)
        .toArray();
  }

  /** Inverts z^2 = -(degrees of freedom) log(1 - partial correlation^2). */
  private double squaredCovarianceFor(double squaredZ) {
    double residual = Math.max(LEAST_VARIANCE, covariance[response]);
    return -residual * Math.expm1(-squaredZ / Math.max(1, samples - steps - 2));
  }

  private void add(int column) {
    float[] next = basis[steps];
    float scale = (float) (1 / Math.sqrt(variance[column]));
    Arrays.fill(next, 0);
    FloatKernels.BEST.axpy(scale, correlations[column], 0, next, 0, next.length);
    for (int k = 0; k < steps; k++) {
      FloatKernels.BEST.axpy(-scale * basis[k][column], basis[k], 0, next, 0, next.length);
    }
    FloatKernels.BEST.axpy(-next[response], next, 0, covariance, 0, next.length);
    for (int j = 0; j < next.length; j++) {
      variance[j] -= next[j] * next[j];
    }
    variance[column] = 0;
    gains[steps] = next[response] * next[response];
    chosen[steps++] = column;
  }
}
