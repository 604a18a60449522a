package org.latens.network.internal.time;

import java.util.Arrays;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.math.Cholesky;

/** Small square matrices. */
final class Squares {
  /** Keeps an inverse finite when columns are exactly dependent, or constant. */
  static final double RIDGE = 1e-6;

  private Squares() {}

  /** The entries of a matrix. */
  interface Cells {
    double at(int i, int j);
  }

  static double[][] of(int size, Cells cells) {
    double[][] matrix = new double[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        matrix[i][j] = cells.at(i, j);
      }
    }
    return matrix;
  }

  static double[][] times(double[][] a, double[][] b) {
    double[][] product = new double[a.length][a.length];
    for (int i = 0; i < a.length; i++) {
      DoubleKernels.BEST.combine(a[i], b, a.length, product[i], a.length);
    }
    return product;
  }

  static double[][] inverse(double[][] covariance) {
    return Cholesky.of(covariance, RIDGE).inverse();
  }

  static boolean isPositive(double[][] covariance) {
    return Cholesky.of(covariance, RIDGE).firstDependent() < 0;
  }

  static double largest(double[][] matrix) {
    double largest = 0;
    for (double[] row : matrix) {
      for (double value : row) {
        largest = Math.max(largest, Math.abs(value));
      }
    }
    return largest;
  }

  /** A variable without variance is independent of the others. */
  static double[][] correlations(double[][] covariance) {
    double[] scales = new double[covariance.length];
    Arrays.setAll(scales, i -> covariance[i][i] > RIDGE ? 1 / Math.sqrt(covariance[i][i]) : 0);
    return of(scales.length, (i, j) -> i == j ? 1 : covariance[i][j] * scales[i] * scales[j]);
  }

  /** Fisher's transforms of the partial correlations, with a ridge on the correlations. */
  static double[][] partialScores(double[][] covariance, double ridge) {
    double[][] precision = Cholesky.of(correlations(covariance), ridge).inverse();
    return of(
        precision.length,
        (i, j) -> {
          double partial = -precision[i][j] / Math.sqrt(precision[i][i] * precision[j][j]);
          return i == j ? 0 : (Math.log1p(partial) - Math.log1p(-partial)) / 2;
        });
  }
}
