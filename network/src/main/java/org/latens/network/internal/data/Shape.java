package org.latens.network.internal.data;

import java.util.Arrays;
import java.util.function.Supplier;
import org.latens.core.internal.Lazy;

/** The features of a numeric column that decide its family. */
final class Shape {
  /** This many different numbers are the points of a rating scale, whatever they are. */
  static final int FEW_VALUES = 7;

  /** So are whole numbers that span no more than 0 to 10 does. */
  static final int WIDEST_SCALE = 10;

  /** The Jarque-Bera statistic that normal data exceed in about one column of several hundred. */
  private static final double NORMALITY_LIMIT = 20;

  /** Much larger doubles are whole only because they have no bits left for a fraction. */
  private static final double LARGEST_COUNT = 1e14;

  /** The distinct values; there may be more than are listed, unless they are those of a scale. */
  final double[] distinct;

  final boolean constant;
  final boolean wholeAndNonNegative;
  private final Supplier<Moments> moments;

  private record Moments(int count, double mean, double skewness, double excessKurtosis) {
    static Moments of(double[] values) {
      double cubes = 0;
      double fourths = 0;
      for (double z : Vectors.standardised(values)) {
        if (!Double.isNaN(z)) {
          cubes += z * z * z;
          fourths += z * z * z * z;
        }
      }
      int count = values.length - Vectors.missing(values);
      return new Moments(
          count,
          Vectors.mean(values),
          cubes / Math.max(1, count),
          fourths / Math.max(1, count) - 3);
    }
  }

  Shape(double[] values) {
    distinct = Vectors.distinct(values, WIDEST_SCALE + 1);
    wholeAndNonNegative = firstNonCount(values) < 0;
    // The few listed values nearly always decide, without a pass over all.
    constant =
        Vectors.isZero(Vectors.standardised(distinct))
            && Vectors.isZero(Vectors.standardised(values));
    moments = Lazy.of(() -> Moments.of(values));
  }

  /** The first row whose value is not a count, or -1. */
  static int firstNonCount(double[] values) {
    for (int row = 0; row < values.length; row++) {
      if (!isCount(values[row])) {
        return row;
      }
    }
    return -1;
  }

  /** True of a missing value too. */
  static boolean isCount(double value) {
    return Double.isNaN(value)
        || (value >= 0 && value <= LARGEST_COUNT && value == Math.rint(value));
  }

  boolean hasFewValues() {
    return distinct.length <= FEW_VALUES;
  }

  boolean isScale() {
    return isScale(distinct);
  }

  static boolean isScale(double[] distinct) {
    return distinct[distinct.length - 1] - distinct[0] <= WIDEST_SCALE
        && Arrays.stream(distinct).allMatch(value -> value == Math.rint(value));
  }

  /** Whether the values are those of a scale with more than a few points. */
  static boolean isLongScale(double[] values) {
    double[] distinct = Vectors.distinct(values, WIDEST_SCALE + 1);
    return distinct.length > FEW_VALUES && isScale(distinct);
  }

  /** Whether the skewness is nearer to a Poisson count's, 1 / sqrt(mean), than to 0. */
  boolean leansLikeCounts() {
    return 2 * moments.get().skewness * Math.sqrt(moments.get().mean) > 1;
  }

  /** One far outlier raises the kurtosis enough to fail this test. */
  boolean looksNormal() {
    Moments all = moments.get();
    return looksNormal(all.count, all.skewness, all.excessKurtosis);
  }

  static boolean looksNormal(double count, double skewness, double excessKurtosis) {
    double jarqueBera = count / 6.0 * (skewness * skewness + excessKurtosis * excessKurtosis / 4);
    return jarqueBera < NORMALITY_LIMIT;
  }
}
