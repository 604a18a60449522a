package org.latens.core.internal.kernel;

import java.util.Arrays;
import org.latens.core.internal.Parallel;

/**
 * Matrix products on doubles. Operands are packed into panels that stay in cache (Goto and van de
 * Geijn, 2008). Each entry is summed in the order of k, so threads and tiles change no bit.
 */
public final class DoubleProducts {
  private static final int PANEL_DEPTH = 256;
  private static final int PANEL_ROWS = 96;
  private static final int PANEL_COLUMNS = 512;
  private static final long LEAST_WORK_TO_SHARE = 1 << 21;
  private static final ThreadLocal<DoubleProducts> PER_THREAD =
      ThreadLocal.withInitial(() -> new DoubleProducts(DoubleKernels.BEST));

  private final DoubleKernels kernels;
  private final int tileRows;
  private final int tileColumns;
  private final double[] packedA = new double[PANEL_ROWS * PANEL_DEPTH];
  private final double[] packedB = new double[PANEL_COLUMNS * PANEL_DEPTH];
  private final double[] edge;

  DoubleProducts(DoubleKernels kernels) {
    this.kernels = kernels;
    this.tileRows = kernels.tileRows();
    this.tileColumns = kernels.tileColumns();
    this.edge = new double[tileRows * tileColumns];
  }

  /** c = a b, where c is stored row by row and overlaps neither operand. */
  public static void multiply(DoubleBlock a, DoubleBlock b, DoubleBlock c, int threads) {
    for (int row = 0; row < c.rows(); row++) {
      Arrays.fill(c.data(), c.index(row, 0), c.index(row, c.columns()), 0);
    }
    multiplyAdd(a, b, c, threads);
  }

  /** c += a b, where c is stored row by row and overlaps neither operand. */
  public static void multiplyAdd(DoubleBlock a, DoubleBlock b, DoubleBlock c, int threads) {
    if (a.columns() != b.rows()
        || a.rows() != c.rows()
        || b.columns() != c.columns()
        || c.columnStep() != 1) {
      throw new IllegalArgumentException(
          "cannot multiply %d x %d by %d x %d into %d x %d with column step %d"
              .formatted(
                  a.rows(),
                  a.columns(),
                  b.rows(),
                  b.columns(),
                  c.rows(),
                  c.columns(),
                  c.columnStep()));
    }
    long work = (long) c.rows() * c.columns() * a.columns();
    int parts = (int) Math.min(threads, 1 + work / LEAST_WORK_TO_SHARE);
    if (parts == 1) {
      PER_THREAD.get().accumulate(a, b, c);
      return;
    }
    boolean byRows = c.rows() > c.columns();
    int length = byRows ? c.rows() : c.columns();
    int unit = byRows ? DoubleKernels.BEST.tileRows() : DoubleKernels.BEST.tileColumns();
    int share = (length + parts * unit - 1) / (parts * unit) * unit;
    Parallel.forEach(
        threads,
        (length + share - 1) / share,
        part -> {
          int from = part * share;
          int count = Math.min(share, length - from);
          if (byRows) {
            PER_THREAD.get().accumulate(a.rowRange(from, count), b, c.rowRange(from, count));
          } else {
            PER_THREAD.get().accumulate(a, b.columnRange(from, count), c.columnRange(from, count));
          }
        });
  }

  void accumulate(DoubleBlock a, DoubleBlock b, DoubleBlock c) {
    for (int column = 0; column < c.columns(); column += PANEL_COLUMNS) {
      int columns = Math.min(PANEL_COLUMNS, c.columns() - column);
      for (int k = 0; k < a.columns(); k += PANEL_DEPTH) {
        int depth = Math.min(PANEL_DEPTH, a.columns() - k);
        pack(
            b.data(),
            b.index(k, column),
            b.columnStep(),
            b.rowStep(),
            columns,
            depth,
            tileColumns,
            packedB);
        for (int row = 0; row < c.rows(); row += PANEL_ROWS) {
          int rows = Math.min(PANEL_ROWS, c.rows() - row);
          pack(
              a.data(),
              a.index(row, k),
              a.rowStep(),
              a.columnStep(),
              rows,
              depth,
              tileRows,
              packedA);
          multiplyPanels(c.data(), c.index(row, column), c.rowStep(), rows, columns, depth);
        }
      }
    }
  }

  private void multiplyPanels(
      double[] c, int cFrom, int cStride, int rows, int columns, int depth) {
    for (int j = 0; j < columns; j += tileColumns) {
      int width = Math.min(tileColumns, columns - j);
      for (int i = 0; i < rows; i += tileRows) {
        int height = Math.min(tileRows, rows - i);
        int corner = cFrom + i * cStride + j;
        if (height == tileRows && width == tileColumns) {
          kernels.tile(packedA, i * depth, packedB, j * depth, depth, c, corner, cStride);
          continue;
        }
        for (int row = 0; row < height; row++) {
          System.arraycopy(c, corner + row * cStride, edge, row * tileColumns, width);
        }
        kernels.tile(packedA, i * depth, packedB, j * depth, depth, edge, 0, tileColumns);
        for (int row = 0; row < height; row++) {
          System.arraycopy(edge, row * tileColumns, c, corner + row * cStride, width);
        }
      }
    }
  }

  /** Copies lines of the given depth into strips of {@code width} lines, interleaved by k. */
  private static void pack(
      double[] source,
      int from,
      int lineStep,
      int depthStep,
      int lines,
      int depth,
      int width,
      double[] packed) {
    for (int line = 0; line < lines; line += width) {
      int present = Math.min(width, lines - line);
      int strip = line * depth;
      int start = from + line * lineStep;
      if (present < width) {
        Arrays.fill(packed, strip, strip + width * depth, 0);
      }
      if (lineStep == 1) {
        for (int k = 0; k < depth; k++) {
          System.arraycopy(source, start + k * depthStep, packed, strip + k * width, present);
        }
      } else {
        for (int i = 0; i < present; i++) {
          for (int k = 0; k < depth; k++) {
            packed[strip + k * width + i] = source[start + i * lineStep + k * depthStep];
          }
        }
      }
    }
  }
}
