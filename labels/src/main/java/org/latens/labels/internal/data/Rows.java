package org.latens.labels.internal.data;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.core.internal.kernel.NeuralKernels;

/**
 * Finite floats, rows by features, dense or sparse. Each row has its own arrays, which nobody may
 * change, so a batch or a fold shares them. Products give the same bits in either form.
 */
public final class Rows {
  private static final int ROWS_PER_TASK = 384;

  private final int columns;
  private final float[][] values;
  private final int @Nullable [][] indices;
  private final int[] everyColumn;

  private Rows(int columns, float[][] values, int @Nullable [][] indices, int[] everyColumn) {
    this.columns = columns;
    this.values = values;
    this.indices = indices;
    this.everyColumn = everyColumn;
  }

  public static Rows dense(int columns, float[][] values) {
    return new Rows(columns, values, null, IntStream.range(0, columns).toArray());
  }

  /** Each row's indices ascend. */
  public static Rows sparse(int columns, int[][] indices, float[][] values) {
    return new Rows(columns, values, indices, new int[0]);
  }

  /** Copies a block. */
  public static Rows of(FloatBlock block) {
    float[][] values = new float[block.rows()][block.columns()];
    for (int row = 0; row < values.length; row++) {
      for (int column = 0; column < block.columns(); column++) {
        values[row][column] = block.get(row, column);
      }
    }
    return dense(block.columns(), values);
  }

  public int count() {
    return values.length;
  }

  public int columns() {
    return columns;
  }

  public boolean isSparse() {
    return indices != null;
  }

  /** The columns of a row's stored values: all of them, if it is dense. */
  public int[] indices(int row) {
    return indices == null ? everyColumn : indices[row];
  }

  /** A row's stored values. */
  public float[] values(int row) {
    return values[row];
  }

  /** The number of stored values. */
  public long entries() {
    return Arrays.stream(values).mapToLong(row -> row.length).sum();
  }

  /** About how much memory the rows take. */
  public double bytes() {
    return (isSparse() ? 2 : 1) * (4.0 * entries() + 24.0 * count());
  }

  /** The given rows, in the given order. */
  public Rows select(int[] rows) {
    float[][] someValues = new float[rows.length][];
    Arrays.setAll(someValues, i -> values[rows[i]]);
    if (indices == null) {
      return new Rows(columns, someValues, null, everyColumn);
    }
    int[][] someIndices = new int[rows.length][];
    Arrays.setAll(someIndices, i -> Objects.requireNonNull(indices)[rows[i]]);
    return new Rows(columns, someValues, someIndices, everyColumn);
  }

  /** The rows from {@code from} up to but not including {@code to}. */
  public Rows range(int from, int to) {
    return select(IntStream.range(from, to).toArray());
  }

  /** These rows with a last column of ones. */
  public Rows withConstant() {
    int[][] at = new int[count()][];
    float[][] longer = new float[count()][];
    for (int row = 0; row < longer.length; row++) {
      int size = values(row).length;
      longer[row] = Arrays.copyOf(values(row), size + 1);
      longer[row][size] = 1;
      if (isSparse()) {
        at[row] = Arrays.copyOf(indices(row), size + 1);
        at[row][size] = columns();
      }
    }
    return isSparse() ? sparse(columns() + 1, at, longer) : dense(columns() + 1, longer);
  }

  /** A dense copy. */
  public FloatBlock toBlock() {
    FloatBlock block = FloatBlock.zeros(count(), columns);
    for (int row = 0; row < count(); row++) {
      if (indices == null) {
        System.arraycopy(values[row], 0, block.data(), row * columns, columns);
      } else {
        for (int k = 0; k < indices[row].length; k++) {
          block.set(row, indices[row][k], values[row][k]);
        }
      }
    }
    return block;
  }

  /** out += X weights. Both blocks are stored row by row. */
  public void multiplyAdd(FloatBlock weights, FloatBlock out, int threads) {
    if (weights.rows() != columns || out.rows() != count() || out.columns() != weights.columns()) {
      throw new IllegalArgumentException(
          "rows of " + columns + " features do not fit weights for " + weights.rows());
    }
    Parallel.forEach(
        threads,
        (count() + ROWS_PER_TASK - 1) / ROWS_PER_TASK,
        task -> {
          int from = task * ROWS_PER_TASK;
          int to = Math.min(count(), from + ROWS_PER_TASK);
          if (isSparse()) {
            for (int row = from; row < to; row++) {
              addWeightedRows(row, weights, out);
            }
          } else {
            FloatBlock batch = range(from, to).toBlock();
            FloatProducts.multiplyAdd(batch, weights, out.rowRange(from, to - from), threads);
          }
        });
  }

  /** X times a matrix that may be sparse too, on the caller's thread. */
  public FloatBlock times(Rows right) {
    Arguments.sameCount("features", columns, right.count());
    FloatBlock out = FloatBlock.zeros(count(), right.columns);
    for (int row = 0; row < count(); row++) {
      int[] at = indices(row);
      for (int k = 0; k < at.length; k++) {
        right.addRow(at[k], values[row][k], out.data(), out.index(row, 0));
      }
    }
    return out;
  }

  private void addRow(int row, float scale, float[] out, int from) {
    if (indices == null) {
      FloatKernels.BEST.axpy(scale, values[row], 0, out, from, columns);
    } else {
      for (int k = 0; k < indices[row].length; k++) {
        out[from + indices[row][k]] += scale * values[row][k];
      }
    }
  }

  /** X', as sparse rows. */
  public Rows transposed() {
    int[] sizes = new int[columns];
    Arrays.stream(allIndices()).forEach(column -> sizes[column]++);
    int[][] at = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    float[][] moved = Arrays.stream(sizes).mapToObj(float[]::new).toArray(float[][]::new);
    for (int row = count() - 1; row >= 0; row--) {
      int[] own = indices(row);
      for (int k = 0; k < own.length; k++) {
        at[own[k]][--sizes[own[k]]] = row;
        moved[own[k]][sizes[own[k]]] = values[row][k];
      }
    }
    return sparse(count(), at, moved);
  }

  /** out += X' right, summed in the order of the rows. Both blocks are stored row by row. */
  public void transposeMultiplyAdd(FloatBlock right, FloatBlock out, int threads) {
    if (!isSparse()) {
      for (int from = 0; from < count(); from += ROWS_PER_TASK) {
        int to = Math.min(count(), from + ROWS_PER_TASK);
        FloatBlock batch = range(from, to).toBlock().transposed();
        FloatProducts.multiplyAdd(batch, right.rowRange(from, to - from), out, threads);
      }
      return;
    }
    // Each thread owns some rows of the result, so the order of every sum is fixed.
    int parts = count() < ROWS_PER_TASK ? 1 : threads;
    Parallel.forEach(threads, parts, part -> scatter(right, out, part, parts));
  }

  private void addWeightedRows(int row, FloatBlock weights, FloatBlock out) {
    int[] at = indices(row);
    NeuralKernels.BEST.addRows(
        weights, at, values[row], 0, at.length, out.data(), out.index(row, 0));
  }

  private void scatter(FloatBlock right, FloatBlock out, int part, int parts) {
    for (int row = 0; row < count(); row++) {
      int[] at = indices(row);
      for (int k = 0; k < at.length; k++) {
        if (parts == 1 || (at[k] >> 4) % parts == part) {
          FloatKernels.BEST.axpy(
              values[row][k],
              right.data(),
              right.index(row, 0),
              out.data(),
              out.index(at[k], 0),
              out.columns());
        }
      }
    }
  }

  /** The mean of the rows' squared lengths, or 1 if all are zero. */
  public double meanSquaredLength() {
    double sum = Arrays.stream(values).mapToDouble(Rows::squaredLength).sum();
    return sum > 0 ? sum / count() : 1;
  }

  /** The stored values of all rows, end to end. */
  public float[] allValues() {
    FloatBuffer all = FloatBuffer.allocate(Math.toIntExact(entries()));
    Arrays.stream(values).forEach(all::put);
    return all.array();
  }

  /** The columns of {@link #allValues()}. */
  public int[] allIndices() {
    return IntStream.range(0, count()).flatMap(row -> Arrays.stream(indices(row))).toArray();
  }

  /** How many values each row stores. */
  public int[] sizes() {
    return Arrays.stream(values).mapToInt(row -> row.length).toArray();
  }

  /** Rows from those three arrays, which are checked. Dense rows have no indices. */
  public static Rows split(
      int columns, int[] sizes, int @Nullable [] allIndices, float[] allValues) {
    Arguments.between("features", columns, 0, 1 << 28);
    float[][] values = new float[sizes.length][];
    int[][] indices = new int[sizes.length][];
    for (int row = 0, at = 0; row < sizes.length; at += sizes[row++]) {
      Objects.checkFromIndexSize(at, sizes[row], allValues.length);
      values[row] = Arrays.copyOfRange(allValues, at, at + sizes[row]);
      if (allIndices == null) {
        Arguments.sameCount("values in a row", sizes[row], columns);
      } else {
        Arguments.sameCount("indices", allIndices.length, allValues.length);
        indices[row] = Arrays.copyOfRange(allIndices, at, at + sizes[row]);
        Arrays.stream(indices[row]).forEach(index -> Objects.checkIndex(index, columns));
      }
    }
    return allIndices == null ? dense(columns, values) : sparse(columns, indices, values);
  }

  public static double squaredLength(float[] values) {
    double sum = 0;
    for (float value : values) {
      sum += (double) value * value;
    }
    return sum;
  }

  /**
   * The columns from {@code from} up to but not including {@code to}, as sparse rows without zeros.
   */
  public Rows columnRange(int from, int to) {
    return moved(to - from, j -> j >= from && j < to ? j - from : -1);
  }

  /** The other columns than such a range. They are dense if most of their values are not zero. */
  public Rows without(int from, int to) {
    if (from == to) {
      return this;
    }
    Rows rest = moved(columns - (to - from), j -> j < from ? j : j >= to ? j - (to - from) : -1);
    return 2 * rest.entries() > (long) rest.count() * rest.columns ? of(rest.toBlock()) : rest;
  }

  private Rows moved(int width, IntUnaryOperator placeOrNone) {
    int[][] someIndices = new int[count()][];
    float[][] someValues = new float[count()][];
    for (int row = 0; row < count(); row++) {
      int[] places = new int[values[row].length];
      float[] kept = new float[places.length];
      int size = 0;
      for (int k = 0; k < places.length; k++) {
        places[size] = placeOrNone.applyAsInt(indices(row)[k]);
        kept[size] = values[row][k];
        size += places[size] >= 0 && kept[size] != 0 ? 1 : 0;
      }
      someIndices[row] = Arrays.copyOf(places, size);
      someValues[row] = Arrays.copyOf(kept, size);
    }
    return sparse(width, someIndices, someValues);
  }
}
