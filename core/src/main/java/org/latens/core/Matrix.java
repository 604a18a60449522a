package org.latens.core;

import java.util.Arrays;
import org.latens.core.internal.DenseMatrix;
import org.latens.core.internal.SparseMatrix;

/**
 * An immutable matrix, dense or sparse, in which NaN means missing. Latens supplies the
 * implementations; do not write another.
 */
public interface Matrix {
  /** Receives the entries of a row. */
  @FunctionalInterface
  interface EntryConsumer {
    void accept(int column, double value);
  }

  /** Copies rows of equal length. */
  static Matrix of(double[][] rows) {
    return new DenseMatrix(
        Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new),
        rows.length == 0 ? 0 : rows[0].length);
  }

  /** Copies sparse rows: row i holds {@code values[i][k]} in column {@code indices[i][k]}. */
  static Matrix sparse(int columns, int[][] indices, double[][] values) {
    if (indices.length != values.length) {
      throw new InputException(
          "indices has " + indices.length + " rows, but values has " + values.length);
    }
    SparseMatrix.Builder builder = new SparseMatrix.Builder();
    for (int row = 0; row < indices.length; row++) {
      if (indices[row].length != values[row].length) {
        throw new InputException(
            "row %d has %d indices but %d values"
                .formatted(row, indices[row].length, values[row].length));
      }
      for (int k = 0; k < indices[row].length; k++) {
        builder.add(indices[row][k], values[row][k]);
      }
      builder.endRow();
    }
    return builder.build(columns);
  }

  int rows();

  int columns();

  double get(int row, int column);

  boolean isSparse();

  /** Visits a row's entries other than zero, missing ones included, from left to right. */
  void forEachNonZero(int row, EntryConsumer action);

  /** The given rows, in the given order. */
  Matrix selectRows(int[] rows);

  /** A dense copy of one row. */
  default double[] row(int row) {
    double[] values = new double[columns()];
    forEachNonZero(row, (column, value) -> values[column] = value);
    return values;
  }
}
