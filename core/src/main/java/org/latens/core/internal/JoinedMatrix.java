package org.latens.core.internal;

import org.latens.core.Matrix;

/** Two matrices side by side, neither of them copied. */
public record JoinedMatrix(Matrix left, Matrix right) implements Matrix {
  @Override
  public int rows() {
    return left.rows();
  }

  @Override
  public int columns() {
    return left.columns() + right.columns();
  }

  @Override
  public double get(int row, int column) {
    return column < left.columns()
        ? left.get(row, column)
        : right.get(row, column - left.columns());
  }

  @Override
  public boolean isSparse() {
    return left.isSparse() && left.columns() > 0;
  }

  @Override
  public void forEachNonZero(int row, EntryConsumer action) {
    left.forEachNonZero(row, action);
    right.forEachNonZero(row, (column, value) -> action.accept(left.columns() + column, value));
  }

  @Override
  public Matrix selectRows(int[] rows) {
    return new JoinedMatrix(left.selectRows(rows), right.selectRows(rows));
  }
}
