package org.latens.io.internal.matrix;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.Matrix;
import org.latens.core.internal.DenseMatrix;
import org.latens.core.internal.Memory;
import org.latens.core.internal.SparseMatrix;
import org.latens.io.internal.Density;

/** Gathers a matrix that arrives column by column, without ever holding its zeros. */
final class ColumnStore {
  /** The values at the given rows, or at every row if there are no indices. */
  private record Stored(int @Nullable [] indices, double[] values) {}

  private static final Stored EMPTY = new Stored(new int[0], new double[0]);

  private final String job;
  private final int rows;
  private final int width;
  private final List<Stored> columns = new ArrayList<>();
  private int[] indices = new int[16];
  private double[] values = new double[16];
  private int size;
  private long entries;
  private double bytes;

  ColumnStore(String job, int rows, int width) {
    this.job = job;
    this.rows = rows;
    this.width = width;
    Memory.require(job, 48.0 * rows + 8.0 * width);
  }

  int rows() {
    return rows;
  }

  int columns() {
    return width;
  }

  /** Adds to the current column. Rows must ascend. */
  void add(int row, double value) {
    if (value != 0) {
      if (size == indices.length) {
        indices = Arrays.copyOf(indices, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
      }
      indices[size] = row;
      values[size++] = value;
    }
  }

  void endColumn() {
    if (size == 0) {
      columns.add(EMPTY);
    } else if (size > Density.BREAK_EVEN * rows) {
      double[] full = new double[rows];
      for (int k = 0; k < size; k++) {
        full[indices[k]] = values[k];
      }
      columns.add(new Stored(null, full));
    } else {
      columns.add(new Stored(Arrays.copyOf(indices, size), Arrays.copyOf(values, size)));
    }
    entries += size;
    bytes += size == 0 ? 0 : 56 + Math.min(12.0 * size, 8.0 * rows);
    size = 0;
    // The columns and the finished matrix exist side by side for a moment.
    if (!Memory.fits(2 * bytes)) {
      Memory.require(job, 2 * bytes * width / columns.size());
    }
  }

  /** Visits a column's entries other than zero. */
  void forEachNonZero(int column, Matrix.EntryConsumer action) {
    Stored stored = columns.get(column);
    int[] at = stored.indices();
    for (int k = 0; k < stored.values().length; k++) {
      if (stored.values()[k] != 0) {
        action.accept(at == null ? k : at[k], stored.values()[k]);
      }
    }
  }

  Matrix toMatrix(boolean transposed, boolean storedSparse) {
    if (Density.prefersSparse(entries, rows, width, storedSparse)) {
      return transposed ? sparseTransposed() : sparse();
    }
    Memory.require(job, bytes + 8.0 * rows * width);
    double[][] dense = transposed ? new double[width][rows] : new double[rows][width];
    for (int j = 0; j < width; j++) {
      int column = j;
      forEachNonZero(
          j,
          transposed
              ? (row, value) -> dense[column][row] = value
              : (row, value) -> dense[row][column] = value);
    }
    return new DenseMatrix(dense, transposed ? rows : width);
  }

  private Matrix sparseTransposed() {
    SparseMatrix.Builder builder = new SparseMatrix.Builder();
    for (int column = 0; column < width; column++) {
      forEachNonZero(column, builder::add);
      builder.endRow();
    }
    return builder.build(rows);
  }

  private Matrix sparse() {
    Memory.require(job, bytes + 24.0 * (double) entries + 96.0 * rows);
    int[] counts = new int[rows];
    for (int column = 0; column < width; column++) {
      forEachNonZero(column, (row, value) -> counts[row]++);
    }
    int[][] rowIndices = new int[rows][];
    double[][] rowValues = new double[rows][];
    Arrays.setAll(rowIndices, row -> new int[counts[row]]);
    Arrays.setAll(rowValues, row -> new double[counts[row]]);
    Arrays.fill(counts, 0);
    for (int j = 0; j < width; j++) {
      int column = j;
      forEachNonZero(
          j,
          (row, value) -> {
            rowIndices[row][counts[row]] = column;
            rowValues[row][counts[row]++] = value;
          });
    }
    return Matrix.sparse(width, rowIndices, rowValues);
  }
}
