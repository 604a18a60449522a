package org.latens.network.internal.data;

import java.util.Arrays;

/** Follows streamed columns' skewness and kurtosis, which decide whether they would be Gaussian. */
final class Normality {
  private static final int POWERS = 4;

  private final double[] origins;

  /** For each column, the sums of powers 0 to 4 of its distances from its origin. */
  private final double[][] sums;

  /** The first rows give origins near the means, so that the sums keep their precision. */
  Normality(double[][] firstRows) {
    origins = Arrays.stream(firstRows).mapToDouble(Vectors::mean).toArray();
    sums = new double[origins.length][POWERS + 1];
  }

  void add(double[][] columns) {
    for (int j = 0; j < columns.length; j++) {
      double[] own = sums[j];
      for (double value : columns[j]) {
        double power = 1;
        for (int k = 0; k <= POWERS && !Double.isNaN(value); k++) {
          own[k] += power;
          power *= value - origins[j];
        }
      }
    }
  }

  /** True of a constant column too. */
  boolean looksNormal(int column) {
    double[] m = Arrays.stream(sums[column]).map(sum -> sum / sums[column][0]).toArray();
    double variance = m[2] - m[1] * m[1];
    double third = m[3] - 3 * m[1] * m[2] + 2 * Math.pow(m[1], 3);
    double fourth = m[4] - 4 * m[1] * m[3] + 6 * m[1] * m[1] * m[2] - 3 * Math.pow(m[1], 4);
    return !(variance > 1e-9 * m[2])
        || Shape.looksNormal(
            sums[column][0], third / Math.pow(variance, 1.5), fourth / (variance * variance) - 3);
  }
}
