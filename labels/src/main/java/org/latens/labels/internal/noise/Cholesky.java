package org.latens.labels.internal.noise;

import org.latens.core.internal.kernel.DoubleKernels;

/** The factor L of a small positive definite matrix L L'. */
public final class Cholesky {
  private static final DoubleKernels KERNELS = DoubleKernels.BEST;

  /** Keeps a pivot positive where rounding would make it zero or negative. */
  private static final double LEAST_PIVOT_SHARE = 1e-9;

  private final double[][] lower;

  /** Factors {@code matrix + ridge I}, reading only the lower triangle. */
  public Cholesky(double[][] matrix, double ridge) {
    lower = new double[matrix.length][];
    for (int i = 0; i < lower.length; i++) {
      double[] row = new double[i + 1];
      for (int j = 0; j < i; j++) {
        row[j] = (matrix[i][j] - KERNELS.dot(row, 0, lower[j], 0, j)) / lower[j][j];
      }
      double diagonal = matrix[i][i] + ridge;
      double pivot = diagonal - KERNELS.dot(row, 0, row, 0, i);
      row[i] = Math.sqrt(Math.max(pivot, LEAST_PIVOT_SHARE * Math.abs(diagonal) + 1e-300));
      lower[i] = row;
    }
  }

  /** L^-1 b. */
  public double[] halfSolve(double[] b) {
    double[] x = new double[lower.length];
    for (int i = 0; i < x.length; i++) {
      x[i] = (b[i] - KERNELS.dot(lower[i], 0, x, 0, i)) / lower[i][i];
    }
    return x;
  }

  /** (L L')^-1 b. */
  public double[] solve(double[] b) {
    double[] x = halfSolve(b);
    for (int i = x.length - 1; i >= 0; i--) {
      x[i] /= lower[i][i];
      KERNELS.axpy(-x[i], lower[i], 0, x, 0, i);
    }
    return x;
  }

  /** The rows of L^-1, each as long as its part in the lower triangle. */
  public double[][] inverseFactor() {
    double[][] inverse = new double[lower.length][];
    for (int i = 0; i < lower.length; i++) {
      inverse[i] = new double[i + 1];
      inverse[i][i] = 1 / lower[i][i];
      for (int j = 0; j < i; j++) {
        KERNELS.axpy(-lower[i][j] / lower[i][i], inverse[j], 0, inverse[i], 0, j + 1);
      }
    }
    return inverse;
  }

  /** (L L')^-1. */
  public double[][] inverse() {
    double[][] inverse = new double[lower.length][lower.length];
    for (double[] row : inverseFactor()) {
      for (int i = 0; i < row.length; i++) {
        KERNELS.axpy(row[i], row, 0, inverse[i], 0, row.length);
      }
    }
    return inverse;
  }

  public double logDeterminant() {
    double sum = 0;
    for (int i = 0; i < lower.length; i++) {
      sum += 2 * StrictMath.log(lower[i][i]);
    }
    return sum;
  }
}
