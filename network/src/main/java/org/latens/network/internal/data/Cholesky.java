package org.latens.network.internal.data;

import org.latens.core.internal.kernel.DoubleKernels;

/**
 * The factor L of a symmetric matrix L L'. A fit makes millions of small ones, so this avoids a
 * general library's set-up, and it survives a singular matrix by raising pivots to a floor.
 */
public final class Cholesky {
  private static final double LEAST_RELATIVE_PIVOT = 1e-12;
  private static final int LEAST_VECTOR_LENGTH = 48;

  private final double[][] lower;
  private boolean definite = true;

  /** Factors the lower triangle of a matrix with a positive diagonal, which is left unchanged. */
  public Cholesky(double[][] matrix) {
    lower = new double[matrix.length][];
    for (int i = 0; i < matrix.length; i++) {
      double[] row = new double[i + 1];
      for (int j = 0; j < i; j++) {
        row[j] = (matrix[i][j] - dot(row, lower[j], j)) / lower[j][j];
      }
      double pivot = matrix[i][i] - dot(row, row, i);
      double floor = LEAST_RELATIVE_PIVOT * matrix[i][i];
      if (!(pivot > floor)) {
        definite = false;
        pivot = floor;
      }
      row[i] = Math.sqrt(pivot);
      lower[i] = row;
    }
  }

  /** False if a pivot had to be raised. */
  public boolean isDefinite() {
    return definite;
  }

  /** Row i of L, up to the diagonal; to read only. */
  public double[] row(int i) {
    return lower[i];
  }

  /** The x with L L' x = b. */
  public double[] solve(double[] b) {
    double[] x = b.clone();
    for (int i = 0; i < x.length; i++) {
      x[i] = (x[i] - dot(lower[i], x, i)) / lower[i][i];
    }
    solveTransposed(x);
    return x;
  }

  /** Overwrites b with the x that has L' x = b. */
  public void solveTransposed(double[] b) {
    for (int i = b.length - 1; i >= 0; i--) {
      double[] row = lower[i];
      double x = b[i] / row[i];
      b[i] = x;
      for (int j = 0; j < i; j++) {
        b[j] -= row[j] * x;
      }
    }
  }

  /** The diagonal of the matrix's inverse. */
  public double[] inverseDiagonal() {
    double[] diagonal = new double[lower.length];
    double[] column = new double[lower.length];
    for (int j = 0; j < lower.length; j++) {
      for (int i = j; i < lower.length; i++) {
        double[] row = lower[i];
        double sum = i == j ? 1 : 0;
        for (int k = j; k < i; k++) {
          sum -= row[k] * column[k];
        }
        column[i] = sum / row[i];
        diagonal[j] += column[i] * column[i];
      }
    }
    return diagonal;
  }

  public double[][] inverse() {
    double[][] inverse = new double[lower.length][];
    for (int j = 0; j < lower.length; j++) {
      double[] unit = new double[lower.length];
      unit[j] = 1;
      inverse[j] = solve(unit);
    }
    return inverse;
  }

  private static double dot(double[] x, double[] y, int length) {
    if (length >= LEAST_VECTOR_LENGTH) {
      return DoubleKernels.BEST.dot(x, 0, y, 0, length);
    }
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }
}
