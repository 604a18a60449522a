package org.latens.labels.internal.features;

import java.util.Arrays;

/** Collects the non-zero entries of one row, in any order. */
final class RowBuffer {
  /** The column in the high half and the value's bits in the low half. */
  private long[] entries = new long[64];

  private int size;

  void clear() {
    size = 0;
  }

  void add(int column, float value) {
    if (value == 0) {
      return;
    }
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * size);
    }
    entries[size++] = (long) column << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits(value));
  }

  /** Sorts the entries, and gives their columns. */
  int[] sortedIndices() {
    Arrays.sort(entries, 0, size);
    int[] indices = new int[size];
    Arrays.setAll(indices, k -> (int) (entries[k] >> 32));
    return indices;
  }

  float[] values() {
    float[] values = new float[size];
    for (int k = 0; k < size; k++) {
      values[k] = Float.intBitsToFloat((int) entries[k]);
    }
    return values;
  }

  float[] dense(int columns) {
    float[] values = new float[columns];
    for (int k = 0; k < size; k++) {
      values[(int) (entries[k] >> 32)] = Float.intBitsToFloat((int) entries[k]);
    }
    return values;
  }
}
