package org.latens.core.internal.kernel;

import java.util.Arrays;
import org.latens.core.internal.Parallel;

/**
 * The inner products of every pair of some arrays of equal length, at half the cost of a general
 * product. Each is summed in the order of the arrays' entries, so the result is exactly symmetric
 * and depends on neither the threads nor the order of the arrays.
 */
public final class Gram {
  /** A multiple of every tile's height and width. */
  private static final int BLOCK = 288;

  private static final int PANEL_DEPTH = 192;
  private static final DoubleKernels KERNELS = DoubleKernels.BEST;
  private static final ThreadLocal<Gram> PER_THREAD = ThreadLocal.withInitial(Gram::new);

  /** Receives the sums for one array against a run of others: values[from + i] for column + i. */
  @FunctionalInterface
  private interface Sink {
    void accept(int row, int column, double[] values, int from, int count);
  }

  private final double[] packedRows = new double[BLOCK * PANEL_DEPTH];
  private final double[] packedColumns = new double[BLOCK * PANEL_DEPTH];
  private final double[] sums = new double[BLOCK * BLOCK];

  private Gram() {}

  /** The matrix of scale times the inner products. */
  public static double[][] of(double[][] lines, double scale, int threads) {
    double[][] result = new double[lines.length][lines.length];
    lowerTriangle(
        lines,
        threads,
        (row, column, values, from, count) -> {
          for (int i = 0; i < count; i++) {
            result[column + i][row] = result[row][column + i] = scale * values[from + i];
          }
        });
    return result;
  }

  /** The same, summed in doubles and stored in floats. */
  public static float[][] compact(double[][] lines, double scale, int threads) {
    float[][] result = new float[lines.length][lines.length];
    lowerTriangle(
        lines,
        threads,
        (row, column, values, from, count) -> {
          for (int i = 0; i < count; i++) {
            result[column + i][row] = result[row][column + i] = (float) (scale * values[from + i]);
          }
        });
    return result;
  }

  private static void lowerTriangle(double[][] lines, int threads, Sink sink) {
    int blocks = (lines.length + BLOCK - 1) / BLOCK;
    Parallel.forEach(
        threads,
        blocks * blocks,
        task -> {
          if (task % blocks <= task / blocks) {
            PER_THREAD.get().block(lines, task / blocks * BLOCK, task % blocks * BLOCK, sink);
          }
        });
  }

  private void block(double[][] lines, int firstRow, int firstColumn, Sink sink) {
    int rows = Math.min(BLOCK, lines.length - firstRow);
    int columns = Math.min(BLOCK, lines.length - firstColumn);
    boolean diagonal = firstRow == firstColumn;
    Arrays.fill(sums, 0, rows * BLOCK, 0);
    for (int k = 0; k < lines[0].length; k += PANEL_DEPTH) {
      int depth = Math.min(PANEL_DEPTH, lines[0].length - k);
      pack(lines, firstRow, rows, k, depth, KERNELS.tileRows(), packedRows);
      pack(lines, firstColumn, columns, k, depth, KERNELS.tileColumns(), packedColumns);
      for (int j = 0; j < columns; j += KERNELS.tileColumns()) {
        strip(diagonal ? j - j % KERNELS.tileRows() : 0, rows, j, depth);
      }
    }
    for (int i = 0; i < rows; i++) {
      sink.accept(firstRow + i, firstColumn, sums, i * BLOCK, diagonal ? i + 1 : columns);
    }
  }

  private void strip(int fromRow, int rows, int column, int depth) {
    for (int i = fromRow; i < rows; i += KERNELS.tileRows()) {
      KERNELS.tile(
          packedRows,
          i * depth,
          packedColumns,
          column * depth,
          depth,
          sums,
          i * BLOCK + column,
          BLOCK);
    }
  }

  /** Interleaves strips of lines. A short last strip repeats a line, whose sums nobody reads. */
  private static void pack(
      double[][] lines, int first, int count, int from, int depth, int width, double[] packed) {
    for (int line = 0; line < (count + width - 1) / width * width; line += 2) {
      interleave(
          lines[first + Math.min(line, count - 1)],
          lines[first + Math.min(line + 1, count - 1)],
          from,
          depth,
          packed,
          (line - line % width) * depth + line % width,
          width);
    }
  }

  private static void interleave(
      double[] one, double[] other, int from, int depth, double[] packed, int start, int width) {
    for (int k = 0; k < depth; k++) {
      packed[start + k * width] = one[from + k];
      packed[start + k * width + 1] = other[from + k];
    }
  }
}
