package org.latens.core.internal.kernel;

/**
 * A mutable matrix over part of an array: entry (i, j) is data[offset + i rowStep + j columnStep].
 */
public record DoubleBlock(
    double[] data, int offset, int rows, int columns, int rowStep, int columnStep) {
  /** A new matrix of zeros, stored row by row. */
  public static DoubleBlock zeros(int rows, int columns) {
    return of(new double[Math.multiplyExact(rows, columns)], rows, columns);
  }

  /** The start of an array, read row by row. */
  public static DoubleBlock of(double[] data, int rows, int columns) {
    return new DoubleBlock(data, 0, rows, columns, columns, 1);
  }

  public double get(int row, int column) {
    return data[index(row, column)];
  }

  public void set(int row, int column, double value) {
    data[index(row, column)] = value;
  }

  public int index(int row, int column) {
    return offset + row * rowStep + column * columnStep;
  }

  /** A view of the transpose. */
  public DoubleBlock transposed() {
    return new DoubleBlock(data, offset, columns, rows, columnStep, rowStep);
  }

  /** A view of some rows. */
  public DoubleBlock rowRange(int from, int count) {
    return new DoubleBlock(data, index(from, 0), count, columns, rowStep, columnStep);
  }

  /** A view of some columns. */
  public DoubleBlock columnRange(int from, int count) {
    return new DoubleBlock(data, index(0, from), rows, count, rowStep, columnStep);
  }
}
