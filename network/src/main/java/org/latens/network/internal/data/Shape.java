package org.latens.network.internal.data;

/** The features of a numeric column that decide its family. */
final class Shape {
  /** Rating scales seldom have more points than this. */
  static final int MOST_ORDINAL_VALUES = 7;

  /** The Jarque-Bera statistic that normal data exceed in about one column of several hundred. */
  private static final double NORMALITY_LIMIT = 20;

  /** Much larger doubles are whole only because they have no bits left for a fraction. */
  private static final double LARGEST_COUNT = 1e14;

  /** The distinct values; there are more than are listed if {@link #hasFewValues} is false. */
  final double[] distinct;

  final boolean constant;
  final boolean wholeAndNonNegative;
  final double mean;
  private final double skewness;
  private final double excessKurtosis;
  private final int count;

  Shape(double[] values) {
    distinct = Vectors.distinct(values, MOST_ORDINAL_VALUES);
    mean = Vectors.mean(values);
    wholeAndNonNegative = firstNonCount(values) < 0;
    double[] standard = Vectors.standardised(values);
    constant = Vectors.isZero(standard);
    double cubes = 0;
    double fourths = 0;
    for (double z : standard) {
      if (!Double.isNaN(z)) {
        cubes += z * z * z;
        fourths += z * z * z * z;
      }
    }
    count = values.length - Vectors.missing(values);
    skewness = cubes / Math.max(1, count);
    excessKurtosis = fourths / Math.max(1, count) - 3;
  }

  /** The first row whose value is not a count, or -1. */
  static int firstNonCount(double[] values) {
    for (int row = 0; row < values.length; row++) {
      double value = values[row];
      if (!Double.isNaN(value)
          && (value < 0 || value > LARGEST_COUNT || value != Math.rint(value))) {
        return row;
      }
    }
    return -1;
  }

  boolean hasFewValues() {
    return distinct.length <= MOST_ORDINAL_VALUES;
  }

  /** Few whole values are counts if they start at 0 and tail off, and otherwise a rating scale. */
  boolean looksLikeCounts() {
    return wholeAndNonNegative && (!hasFewValues() || (distinct[0] == 0 && skewness > 0.5));
  }

  /** One far outlier raises the kurtosis enough to fail this test. */
  boolean looksNormal() {
    double jarqueBera = count / 6.0 * (skewness * skewness + excessKurtosis * excessKurtosis / 4);
    return jarqueBera < NORMALITY_LIMIT;
  }
}
