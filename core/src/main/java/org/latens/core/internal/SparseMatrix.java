package org.latens.core.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.latens.core.InputException;
import org.latens.core.Matrix;

/**
 * A sparse matrix with a pair of arrays for each row, so that a subset of rows shares their storage
 * and the number of entries is not bound by the length of one array.
 */
public final class SparseMatrix implements Matrix {
  private final int[][] indices;
  private final double[][] values;
  private final int columns;

  private SparseMatrix(int[][] indices, double[][] values, int columns) {
    this.indices = indices;
    this.values = values;
    this.columns = columns;
  }

  /** A row's ascending column indices, to read only. */
  public int[] sharedIndices(int row) {
    return indices[row];
  }

  /** The values that go with {@link #sharedIndices}, to read only. */
  public double[] sharedValues(int row) {
    return values[row];
  }

  @Override
  public int rows() {
    return indices.length;
  }

  @Override
  public int columns() {
    return columns;
  }

  @Override
  public double get(int row, int column) {
    int position = Arrays.binarySearch(indices[row], Objects.checkIndex(column, columns));
    return position < 0 ? 0 : values[row][position];
  }

  @Override
  public boolean isSparse() {
    return true;
  }

  @Override
  public void forEachNonZero(int row, EntryConsumer action) {
    for (int k = 0; k < indices[row].length; k++) {
      action.accept(indices[row][k], values[row][k]);
    }
  }

  @Override
  public Matrix selectRows(int[] rows) {
    return new SparseMatrix(
        Arrays.stream(rows).mapToObj(row -> indices[row]).toArray(int[][]::new),
        Arrays.stream(rows).mapToObj(row -> values[row]).toArray(double[][]::new),
        columns);
  }

  /** Builds a matrix row by row. Zeros are dropped, and a row's entries may come in any order. */
  public static final class Builder {
    private final List<int[]> indices = new ArrayList<>();
    private final List<double[]> values = new ArrayList<>();
    private int[] rowIndices = new int[16];
    private double[] rowValues = new double[16];
    private int size;
    private boolean ascending = true;
    private int largestColumn = -1;

    public void add(int column, double value) {
      largestColumn = Math.max(largestColumn, Arguments.atLeast("a column index", column, 0));
      if (value == 0) {
        return;
      }
      if (size == rowIndices.length) {
        rowIndices = Arrays.copyOf(rowIndices, 2 * size);
        rowValues = Arrays.copyOf(rowValues, 2 * size);
      }
      ascending &= size == 0 || rowIndices[size - 1] < column;
      rowIndices[size] = column;
      rowValues[size++] = value;
    }

    public void endRow() {
      int[] columns = Arrays.copyOf(rowIndices, size);
      double[] entries = Arrays.copyOf(rowValues, size);
      if (!ascending) {
        sortInto(columns, entries);
      }
      indices.add(columns);
      values.add(entries);
      size = 0;
      ascending = true;
    }

    public int rows() {
      return indices.size();
    }

    public SparseMatrix build(int columns) {
      if (largestColumn >= columns) {
        throw new InputException(
            "column index %d is too large for %d columns, numbered from 0"
                .formatted(largestColumn, columns));
      }
      return new SparseMatrix(
          indices.toArray(int[][]::new), values.toArray(double[][]::new), columns);
    }

    private void sortInto(int[] columns, double[] entries) {
      long[] keys = new long[size];
      Arrays.setAll(keys, k -> ((long) rowIndices[k] << 32) | k);
      Arrays.sort(keys);
      for (int k = 0; k < size; k++) {
        columns[k] = (int) (keys[k] >> 32);
        entries[k] = rowValues[(int) keys[k]];
        if (k > 0 && columns[k] == columns[k - 1]) {
          throw new InputException("row " + rows() + " gives column " + columns[k] + " twice");
        }
      }
    }
  }
}
