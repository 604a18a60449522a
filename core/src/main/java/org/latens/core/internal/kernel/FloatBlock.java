package org.latens.core.internal.kernel;

/**
 * A mutable matrix over part of an array: entry (i, j) is data[offset + i rowStep + j columnStep].
 */
public record FloatBlock(
    float[] data, int offset, int rows, int columns, int rowStep, int columnStep) {
  /** A new matrix of zeros, stored row by row. */
  public static FloatBlock zeros(int rows, int columns) {
    return of(new float[Math.multiplyExact(rows, columns)], rows, columns);
  }

  /** The start of an array, read row by row. */
  public static FloatBlock of(float[] data, int rows, int columns) {
    return new FloatBlock(data, 0, rows, columns, columns, 1);
  }

  public float get(int row, int column) {
    return data[index(row, column)];
  }

  public void set(int row, int column, float value) {
    data[index(row, column)] = value;
  }

  public int index(int row, int column) {
    return offset + row * rowStep + column * columnStep;
  }

  /** A view of the transpose. */
  public FloatBlock transposed() {
    return new FloatBlock(data, offset, columns, rows, columnStep, rowStep);
  }

  /** A view of some rows. */
  public FloatBlock rowRange(int from, int count) {
    return new FloatBlock(data, index(from, 0), count, columns, rowStep, columnStep);
  }

  /** A view of some columns. */
  public FloatBlock columnRange(int from, int count) {
    return new FloatBlock(data, index(0, from), rows, count, rowStep, columnStep);
  }
}
