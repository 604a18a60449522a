package org.latens.core.internal.kernel;

/**
 * The factor L of a symmetric matrix L L'. A column that the earlier ones explain, leaving a pivot
 * at or below a floor, is set aside, so singular and indefinite matrices give finite answers.
 */
public final class Cholesky {
  private static final int PANEL = 48;

  private final double[] lower;
  private final int size;
  private int firstDependent = -1;

  private Cholesky(double[] lower, int size) {
    this.lower = lower;
    this.size = size;
  }

  /** Reads and overwrites the lower triangle of a matrix that is stored row by row. */
  public static Cholesky inPlace(double[] matrix, int size, double floor, int threads) {
    Cholesky factor = new Cholesky(matrix, size);
    double[] scratch = new double[size > PANEL ? size * PANEL : 0];
    for (int from = 0; from < size; from += PANEL) {
      int width = Math.min(PANEL, size - from);
      if (from > 0) {
        factor.subtractEarlierPanels(from, width, scratch, threads);
      }
      factor.factorPanel(from, width, floor);
    }
    return factor;
  }

  /** Factors the rows and columns at the given positions of a matrix, which is left as it is. */
  public static Cholesky of(double[][] matrix, int[] positions, double floor) {
    int size = positions.length;
    double[] copy = new double[Math.multiplyExact(size, size)];
    for (int i = 0; i < size; i++) {
      double[] row = matrix[positions[i]];
      for (int j = 0; j <= i; j++) {
        copy[i * size + j] = row[positions[j]];
      }
    }
    return inPlace(copy, size, floor, 1);
  }

  private void subtractEarlierPanels(int from, int width, double[] scratch, int threads) {
    DoubleBlock done = DoubleBlock.of(lower, size, size).columnRange(0, from);
    DoubleProducts.multiply(
        done.rowRange(from, size - from),
        done.rowRange(from, width).transposed(),
        DoubleBlock.of(scratch, size - from, width),
        threads);
    for (int i = from; i < size; i++) {
      DoubleKernels.BEST.axpy(
          -1, scratch, (i - from) * width, lower, i * size + from, Math.min(width, i - from + 1));
    }
  }

  /** Works on a transposed copy, so that each update runs down a whole column. */
  private void factorPanel(int from, int width, double floor) {
    int height = size - from;
    double[][] columns = new double[width][height];
    for (int i = 0; i < height; i++) {
      for (int j = 0; j < Math.min(width, i + 1); j++) {
        columns[j][i] = lower[(from + i) * size + from + j];
      }
    }
    double[] scales = new double[width];
    for (int j = 0; j < width; j++) {
      double[] column = columns[j];
      for (int k = 0; k < j; k++) {
        scales[k] = -columns[k][j];
      }
      DoubleKernels.BEST.combine(scales, columns, j, column, height);
      boolean dependent = !(column[j] > floor);
      if (dependent && firstDependent < 0) {
        firstDependent = from + j;
      }
      double inverse = dependent ? 0 : 1 / Math.sqrt(column[j]);
      for (int i = 0; i < height; i++) {
        column[i] = i < j ? 0 : column[i] * inverse;
      }
    }
    for (int i = 0; i < height; i++) {
      for (int j = 0; j < Math.min(width, i + 1); j++) {
        lower[(from + i) * size + from + j] = columns[j][i];
      }
    }
  }

  /** The first column that was set aside, or -1 if the matrix is positive definite. */
  public int firstDependent() {
    return firstDependent;
  }

  /** Minus infinity if a column was set aside. */
  public double logDeterminant() {
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += 2 * Math.log(lower[i * size + i]);
    }
    return sum;
  }

  /** Overwrites b with the x that solves L L' x = b, and is 0 for the columns set aside. */
  public void solve(double[] b) {
    for (int i = 0; i < size; i++) {
      b[i] = overDiagonal(b[i] - DoubleKernels.BEST.dot(lower, i * size, b, 0, i), i);
    }
    for (int i = size - 1; i >= 0; i--) {
      b[i] = overDiagonal(b[i], i);
      DoubleKernels.BEST.axpy(-b[i], lower, i * size, b, 0, i);
    }
  }

  private double overDiagonal(double value, int i) {
    double diagonal = lower[i * size + i];
    return diagonal == 0 ? 0 : value / diagonal;
  }
}
