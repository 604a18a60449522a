package org.latens.network.internal.differ;

import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.kernel.Gram;
import org.latens.core.internal.math.Cholesky;

/** The ridge partial correlations of some rows, with the variances of their Fisher transforms. */
final class Partials {
  private static final DoubleKernels KERNELS = DoubleKernels.BEST;

  /** Of standardised scores, a mean square this small is rounding error. */
  private static final double LEAST_MEAN_SQUARE = 1e-12;

  private final int rows;
  private final double[][] precision;

  /** The mean products of the squared standardised residuals of two columns. */
  private final double[][] fourthMoments;

  Partials(double[][] columns, int[] chosen, double ridge) {
    rows = chosen.length;
    int size = columns.length;
    double[][] scores = new double[size][];
    for (int j = 0; j < size; j++) {
      scores[j] = standardised(columns[j], chosen);
    }
    precision = Cholesky.of(Gram.of(scores, 1.0 / rows, 1), ridge).inverse();
    double[][] squares = new double[size][rows];
    for (int j = 0; j < size; j++) {
      double[] residuals = squares[j];
      KERNELS.combine(precision[j], scores, size, residuals, rows);
      double scale = inverseMeanSquare(residuals);
      for (int i = 0; i < rows; i++) {
        residuals[i] *= residuals[i] * scale;
      }
    }
    fourthMoments = Gram.of(squares, 1.0 / rows, 1);
  }

  private static double[] standardised(double[] column, int[] chosen) {
    double[] values = new double[chosen.length];
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      values[i] = column[chosen[i]];
      sum += values[i];
    }
    double mean = sum / values.length;
    for (int i = 0; i < values.length; i++) {
      values[i] -= mean;
    }
    double scale = Math.sqrt(inverseMeanSquare(values));
    for (int i = 0; i < values.length; i++) {
      values[i] *= scale;
    }
    return values;
  }

  private static double inverseMeanSquare(double[] values) {
    double meanSquare = KERNELS.dot(values, 0, values, 0, values.length) / values.length;
    return meanSquare > LEAST_MEAN_SQUARE ? 1 / meanSquare : 0;
  }

  double correlation(int i, int j) {
    return -precision[i][j] / Math.sqrt(precision[i][i] * precision[j][j]);
  }

  /** The difference in Fisher transforms, over its standard error. */
  double studentised(Partials other, int i, int j) {
    double r = correlation(i, j);
    double s = other.correlation(i, j);
    double difference = Math.log((1 + r) * (1 - s) / ((1 - r) * (1 + s))) / 2;
    return difference / Math.sqrt(variance(i, j, r) + other.variance(i, j, s));
  }

  /**
   * Normal residuals have the fourth moment 1 + 2 r^2, and give the variance 1 / n. Heavier tails
   * raise it in proportion, so that a small group with outliers does not seem to differ. A lower
   * moment is not believed: two rare answers that have not met in this sample would give 0.
   */
  private double variance(int i, int j, double r) {
    return Math.max(1, fourthMoments[i][j] / (1 + 2 * r * r)) / rows;
  }
}
