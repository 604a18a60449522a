package org.latens.io.internal.matrix;

import org.latens.core.Matrix;
import org.latens.core.internal.Memory;
import org.latens.io.internal.Matrices;
import org.latens.io.internal.MatrixBuilder;

/** Gathers a matrix that arrives column by column, without ever holding its zeros. */
final class ColumnStore {
  private final String job;
  private final int rows;
  private final int width;
  private final MatrixBuilder columns = new MatrixBuilder();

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

  void add(int row, double value) {
    columns.add(row, value);
  }

  void endColumn() {
    columns.endRow();
    // The columns and the finished matrix exist side by side for a moment.
    double bytes = 2.0 * (double) columns.bytes();
    if (!Memory.fits(bytes)) {
      Memory.require(job, bytes * width / columns.rows());
    }
  }

  Matrix toMatrix(boolean transposed, boolean storedSparse) {
    Matrix byColumns = columns.build(rows, 0, storedSparse);
    return transposed ? byColumns : Matrices.transposed(byColumns);
  }
}
