package org.latens.network.internal.data;

import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.DoubleBlock;
import org.latens.core.internal.kernel.DoubleProducts;

/** Inner products of columns, in double precision, one block of the result at a time. */
final class Gram {
  private static final int BLOCK_COLUMNS = 240;
  private static final int BLOCK_ROWS = 256;

  /** Receives the product of columns i and j. Calls for different pairs come from many threads. */
  private interface Sink {
    void accept(int i, int j, double product);
  }

  private Gram() {}

  /** The matrix of sum over rows of left[i] right[j]. */
  static double[][] products(double[][] left, double[][] right, int threads) {
    double[][] result = new double[left.length][right.length];
    forEach(left, right, false, threads, (i, j, product) -> result[i][j] = product);
    return result;
  }

  /** The symmetric matrix of scale times the sum over rows of columns[i] columns[j]. */
  static double[][] symmetric(double[][] columns, double scale, int threads) {
    double[][] result = new double[columns.length][columns.length];
    forEach(
        columns,
        columns,
        true,
        threads,
        (i, j, product) -> {
          result[i][j] = product * scale;
          result[j][i] = product * scale;
        });
    return result;
  }

  /** The same as {@link #symmetric}, rounded to floats. */
  static float[][] compact(double[][] columns, double scale, int threads) {
    float[][] result = new float[columns.length][];
    Parallel.forEach(threads, columns.length, i -> result[i] = new float[columns.length]);
    forEach(
        columns,
        columns,
        true,
        threads,
        (i, j, product) -> {
          result[i][j] = (float) (product * scale);
          result[j][i] = (float) (product * scale);
        });
    return result;
  }

  private static void forEach(
      double[][] left, double[][] right, boolean lowerOnly, int threads, Sink sink) {
    int blocks = (left.length + BLOCK_COLUMNS - 1) / BLOCK_COLUMNS;
    Parallel.forEach(
        threads,
        blocks,
        task -> {
          // The longest strips go first, so that the threads finish together.
          int i = (blocks - 1 - task) * BLOCK_COLUMNS;
          double[][] buffers = new double[2][BLOCK_COLUMNS * BLOCK_ROWS];
          for (int j = 0; j < (lowerOnly ? i + 1 : right.length); j += BLOCK_COLUMNS) {
            DoubleBlock block = block(left, i, right, j, buffers, threads);
            for (int row = 0; row < block.rows(); row++) {
              for (int column = 0; column < block.columns(); column++) {
                sink.accept(i + row, j + column, block.get(row, column));
              }
            }
          }
        });
  }

  private static DoubleBlock block(
      double[][] left, int i, double[][] right, int j, double[][] buffers, int threads) {
    DoubleBlock result =
        DoubleBlock.zeros(
            Math.min(BLOCK_COLUMNS, left.length - i), Math.min(BLOCK_COLUMNS, right.length - j));
    for (int row = 0; row < left[0].length; row += BLOCK_ROWS) {
      DoubleBlock a = copy(left, i, result.rows(), row, buffers[0]);
      DoubleBlock b = copy(right, j, result.columns(), row, buffers[1]);
      DoubleProducts.multiplyAdd(a, b.transposed(), result, threads);
    }
    return result;
  }

  private static DoubleBlock copy(double[][] columns, int from, int count, int row, double[] to) {
    int depth = Math.min(BLOCK_ROWS, columns[0].length - row);
    for (int column = 0; column < count; column++) {
      System.arraycopy(columns[from + column], row, to, column * depth, depth);
    }
    return DoubleBlock.of(to, count, depth);
  }
}
