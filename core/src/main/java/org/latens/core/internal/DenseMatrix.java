package org.latens.core.internal;

import java.util.Arrays;
import org.latens.core.Matrix;

/** A matrix over row arrays that it does not copy: their maker must leave them unchanged. */
public final class DenseMatrix implements Matrix {
  private final double[][] values;
  private final int columns;

  public DenseMatrix(double[][] values, int columns) {
    for (int row = 0; row < values.length; row++) {
      if (values[row].length != columns) {
        Arguments.sameCount("values in row " + row, values[row].length, columns);
      }
    }
    this.values = values;
    this.columns = columns;
  }

  @Override
  public int rows() {
    return values.length;
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public double get(int row, int column) {
    return values[row][column];
  }

  @Override
  public boolean isSparse() {
    return false;
  }

  @Override
  public void forEachNonZero(int row, EntryConsumer action) {
    double[] entries = values[row];
    for (int column = 0; column < entries.length; column++) {
      if (entries[column] != 0) {
        action.accept(column, entries[column]);
      }
    }
  }

  @Override
  public double[] row(int row) {
    return values[row].clone();
  }

  @Override
  public Matrix selectRows(int[] rows) {
    return new DenseMatrix(
        Arrays.stream(rows).mapToObj(row -> values[row]).toArray(double[][]::new), columns);
  }
}
