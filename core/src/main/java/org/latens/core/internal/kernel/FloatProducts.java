package org.latens.core.internal.kernel;

import java.util.Arrays;
import org.latens.core.internal.Parallel;

/**
 * Matrix products on floats. The right operand is packed, a strip at a time, into a buffer that
 * stays in the first-level cache; the left is read where it lies. Each entry is summed in the order
 * of k, so threads and tiles change no bit.
 */
public final class FloatProducts {
  private static final int TILE_ROWS = FloatKernels.TILE_ROWS;
  private static final int WIDEST_TILE = 64;
  private static final int PANEL_DEPTH = 256;
  private static final int PANEL_ROWS = 512;
  private static final long LEAST_WORK_TO_SHARE = 1 << 21;
  private static final ThreadLocal<FloatProducts> PER_THREAD =
      ThreadLocal.withInitial(() -> new FloatProducts(FloatKernels.BEST));

  private final FloatKernels kernels;
  private final float[] strip = new float[WIDEST_TILE * PANEL_DEPTH];
  private final float[] edge = new float[TILE_ROWS * WIDEST_TILE];
  private final float[] lastRows = new float[TILE_ROWS * PANEL_DEPTH];

  FloatProducts(FloatKernels kernels) {
    this.kernels = kernels;
  }

  /** c = a b, where c is stored row by row and overlaps neither operand. */
  public static void multiply(FloatBlock a, FloatBlock b, FloatBlock c, int threads) {
    for (int row = 0; row < c.rows(); row++) {
      Arrays.fill(c.data(), c.index(row, 0), c.index(row, c.columns()), 0);
    }
    multiplyAdd(a, b, c, threads);
  }

  /** A B, in a new block. */
  public static FloatBlock of(FloatBlock a, FloatBlock b, int threads) {
    FloatBlock product = FloatBlock.zeros(a.rows(), b.columns());
    multiplyAdd(a, b, product, threads);
    return product;
  }

  /** c += a b, where c is stored row by row and overlaps neither operand. */
  public static void multiplyAdd(FloatBlock a, FloatBlock b, FloatBlock c, int threads) {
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
    int unit = byRows ? TILE_ROWS : WIDEST_TILE;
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

  void accumulate(FloatBlock a, FloatBlock b, FloatBlock c) {
    for (int row = 0; row < c.rows(); row += PANEL_ROWS) {
      int rows = Math.min(PANEL_ROWS, c.rows() - row);
      for (int k = 0; k < a.columns(); k += PANEL_DEPTH) {
        int depth = Math.min(PANEL_DEPTH, a.columns() - k);
        multiplyPanel(
            a.rowRange(row, rows).columnRange(k, depth),
            b.rowRange(k, depth),
            c.rowRange(row, rows));
      }
    }
  }

  private void multiplyPanel(FloatBlock a, FloatBlock b, FloatBlock c) {
    int whole = a.rows() - a.rows() % TILE_ROWS;
    FloatBlock rest = FloatBlock.of(lastRows, TILE_ROWS, a.columns());
    for (int row = whole; row < a.rows(); row++) {
      for (int k = 0; k < a.columns(); k++) {
        rest.set(row - whole, k, a.get(row, k));
      }
    }
    for (int column = 0, width; column < c.columns(); column += width) {
      width = kernels.tileColumns(c.columns() - column);
      int present = Math.min(width, c.columns() - column);
      pack(b.columnRange(column, present), width);
      for (int row = 0; row < whole; row += TILE_ROWS) {
        if (present == width) {
          kernels.tile(a, row, strip, width, c.data(), c.index(row, column), c.rowStep());
        } else {
          partialTile(a, row, width, c.rowRange(row, TILE_ROWS).columnRange(column, present));
        }
      }
      if (whole < a.rows()) {
        partialTile(
            rest, 0, width, c.rowRange(whole, a.rows() - whole).columnRange(column, present));
      }
    }
  }

  /** Works on a whole tile in a buffer, and keeps the part that lies within c. */
  private void partialTile(FloatBlock a, int row, int width, FloatBlock c) {
    for (int i = 0; i < c.rows(); i++) {
      System.arraycopy(c.data(), c.index(i, 0), edge, i * width, c.columns());
    }
    kernels.tile(a, row, strip, width, edge, 0, width);
    for (int i = 0; i < c.rows(); i++) {
      System.arraycopy(edge, i * width, c.data(), c.index(i, 0), c.columns());
    }
  }

  /** Copies b into the strip, as rows of the given width. */
  private void pack(FloatBlock b, int width) {
    if (b.columns() < width) {
      Arrays.fill(strip, 0, b.rows() * width, 0);
    }
    if (b.columnStep() == 1) {
      for (int k = 0; k < b.rows(); k++) {
        System.arraycopy(b.data(), b.index(k, 0), strip, k * width, b.columns());
      }
      return;
    }
    int column = 0;
    for (; b.rowStep() == 1 && column <= b.columns() - 4; column += 4) {
      packFourColumns(b, column, width);
    }
    for (; column < b.columns(); column++) {
      for (int k = 0; k < b.rows(); k++) {
        strip[k * width + column] = b.get(k, column);
      }
    }
  }

  /** For a transposed b, whose columns are contiguous. */
  private void packFourColumns(FloatBlock b, int column, int width) {
    float[] source = b.data();
    float[] target = strip;
    int first = b.index(0, column);
    int second = first + b.columnStep();
    int third = second + b.columnStep();
    int fourth = third + b.columnStep();
    for (int k = 0, at = column, depth = b.rows(); k < depth; k++, at += width) {
      target[at] = source[first + k];
      target[at + 1] = source[second + k];
      target[at + 2] = source[third + k];
      target[at + 3] = source[fourth + k];
    }
  }
}
