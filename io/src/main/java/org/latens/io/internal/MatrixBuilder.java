package org.latens.io.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.Matrix;
import org.latens.core.internal.DenseMatrix;
import org.latens.core.internal.Memory;
import org.latens.core.internal.SparseMatrix;

/** Gathers rows, each in its smaller form, and only at the end chooses sparse or dense. */
public final class MatrixBuilder {
  /** The values at the given columns, or from column 0 on if there are no indices. */
  private record Row(int @Nullable [] indices, double[] values) {
    int column(int k) {
      return indices == null ? k : indices[k];
    }
  }

  /** Above this share of entries, 12 bytes for each is more than 8 bytes for every cell. */
  private static final double BREAK_EVEN = 2.0 / 3;

  /** Below this share, dense input is worth making sparse. */
  private static final double MOSTLY_ZERO = 0.25;

  private static final Row EMPTY = new Row(new int[0], new double[0]);
  private static final int ROW_OVERHEAD = 64;

  private final List<Row> rows = new ArrayList<>();
  private int[] indices = new int[16];
  private double[] values = new double[16];
  private int size;
  private int rowWidth;
  private long entries;
  private long bytes;

  /** Adds to the current row, in any order, but each column once. */
  public void add(int column, double value) {
    if (value != 0) {
      if (size == indices.length) {
        indices = Arrays.copyOf(indices, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
      }
      indices[size] = column;
      values[size++] = value;
      rowWidth = Math.max(rowWidth, column + 1);
    }
  }

  public void endRow() {
    if (size > BREAK_EVEN * rowWidth) {
      double[] full = new double[rowWidth];
      for (int k = 0; k < size; k++) {
        full[indices[k]] = values[k];
      }
      rows.add(new Row(null, full));
    } else {
      rows.add(
          size == 0 ? EMPTY : new Row(Arrays.copyOf(indices, size), Arrays.copyOf(values, size)));
    }
    entries += size;
    bytes += ROW_OVERHEAD + Math.min(12L * size, 8L * rowWidth);
    size = 0;
    rowWidth = 0;
  }

  public int rows() {
    return rows.size();
  }

  /** Roughly the memory in use. */
  public long bytes() {
    return bytes;
  }

  /**
   * Hands the rows over, releasing each as it goes, so that they never exist twice.
   *
   * @param base the index that was given for the first column
   */
  public Matrix build(int columns, int base, boolean storedSparse) {
    double cells = (double) rows.size() * columns;
    boolean sparse =
        cells > 0 && (double) entries <= cells * (storedSparse ? BREAK_EVEN : MOSTLY_ZERO);
    Memory.require(
        "a matrix of " + rows.size() + " rows by " + columns + " columns",
        (sparse ? 12.0 * (double) entries : 8 * cells) + (double) ROW_OVERHEAD * rows.size());
    return sparse ? sparse(columns, base) : dense(columns, base);
  }

  private Matrix sparse(int columns, int base) {
    SparseMatrix.Builder builder = new SparseMatrix.Builder();
    for (int i = 0; i < rows.size(); i++) {
      visit(rows.set(i, EMPTY), base, builder::add);
      builder.endRow();
    }
    return builder.build(columns);
  }

  private Matrix dense(int columns, int base) {
    double[][] dense = new double[rows.size()][];
    for (int i = 0; i < dense.length; i++) {
      Row row = rows.set(i, EMPTY);
      if (row.indices() == null && base == 0 && row.values().length == columns) {
        dense[i] = row.values();
      } else {
        double[] full = new double[columns];
        visit(row, base, (column, value) -> full[column] = value);
        dense[i] = full;
      }
    }
    return new DenseMatrix(dense, columns);
  }

  private static void visit(Row row, int base, Matrix.EntryConsumer action) {
    for (int k = 0; k < row.values().length; k++) {
      if (row.values()[k] != 0) {
        action.accept(row.column(k) - base, row.values()[k]);
      }
    }
  }
}
