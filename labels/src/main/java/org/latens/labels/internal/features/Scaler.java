package org.latens.labels.internal.features;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.internal.Arguments;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/**
 * A fitted scaling. Each value becomes (clip(x, low, high) - shift) factor; for {@link
 * Scale#UNIT_LENGTH}, logarithms are then taken and the row is normalised. Only columns that are
 * mostly non-zero are shifted, so sparse rows stay sparse.
 */
public final class Scaler {
  private static final String KIND = "scaler";

  private final float[] low;
  private final float[] high;
  private final float[] shift;
  private final float[] factor;
  private final boolean unitLength;

  /** The columns in which a zero does not stay zero. */
  private final int[] filled;

  Scaler(float[] low, float[] high, float[] shift, float[] factor, boolean unitLength) {
    for (float[] values : new float[][] {high, shift, factor}) {
      Arguments.sameCount("scaled columns", values.length, low.length);
    }
    this.low = low;
    this.high = high;
    this.shift = shift;
    this.factor = factor;
    this.unitLength = unitLength;
    this.filled = IntStream.range(0, low.length).filter(j -> scale(j, 0) != 0).toArray();
  }

  /** Fits the first {@code numericColumns} columns. The others pass unchanged. */
  public static Scaler fit(Rows rows, int numericColumns, Scale scaling) {
    return fit(rows, numericColumns, ColumnRoles.PLAIN, scaling);
  }

  public static Scaler fit(Rows rows, int numericColumns, ColumnRoles roles, Scale scaling) {
    return new ScalerFit(rows, numericColumns).fit(scaling, roles.weights());
  }

  public static Scaler read(Part part) {
    part.require(KIND, 1);
    return new Scaler(
        part.floats("low"),
        part.floats("high"),
        part.floats("shift"),
        part.floats("factor"),
        part.integer("unit_length") != 0);
  }

  public Part toPart() {
    return Part.of(KIND, 1)
        .with("low", low)
        .with("high", high)
        .with("shift", shift)
        .with("factor", factor)
        .with("unit_length", unitLength ? 1 : 0);
  }

  public Rows apply(Rows rows) {
    Arguments.sameCount("columns to scale", rows.columns(), low.length);
    int[][] indices = new int[rows.count()][];
    float[][] values = new float[rows.count()][];
    for (int row = 0; row < rows.count(); row++) {
      int[] stored = rows.indices(row);
      indices[row] = rows.isSparse() ? withFilled(stored) : stored;
      float[] scaled = scaleRow(stored, rows.values(row), indices[row]);
      values[row] = Arrays.equals(scaled, rows.values(row)) ? rows.values(row) : scaled;
    }
    return rows.isSparse()
        ? Rows.sparse(low.length, indices, values)
        : Rows.dense(low.length, values);
  }

  private float[] scaleRow(int[] stored, float[] values, int[] wanted) {
    float[] scaled = new float[wanted.length];
    for (int k = 0, next = 0; k < wanted.length; k++) {
      boolean present = next < stored.length && stored[next] == wanted[k];
      scaled[k] = scale(wanted[k], present ? values[next++] : 0);
    }
    if (unitLength) {
      normalise(scaled);
    }
    return scaled;
  }

  private float scale(int column, float value) {
    float clipped = value < low[column] ? low[column] : value > high[column] ? high[column] : value;
    return (clipped - shift[column]) * factor[column];
  }

  private static void normalise(float[] values) {
    double squares = 0;
    for (int k = 0; k < values.length; k++) {
      values[k] = Math.copySign((float) StrictMath.log1p(Math.abs(values[k])), values[k]);
      squares += (double) values[k] * values[k];
    }
    double length = Math.sqrt(squares);
    for (int k = 0; k < values.length && length > 0; k++) {
      values[k] = (float) (values[k] / length);
    }
  }

  /** The union of two ascending lists. */
  private int[] withFilled(int[] stored) {
    if (filled.length == 0) {
      return stored;
    }
    int[] union = new int[stored.length + filled.length];
    int size = 0;
    for (int s = 0, f = 0; s < stored.length || f < filled.length; ) {
      int fromStored = s < stored.length ? stored[s] : Integer.MAX_VALUE;
      int fromFilled = f < filled.length ? filled[f] : Integer.MAX_VALUE;
      union[size++] = Math.min(fromStored, fromFilled);
      s += fromStored <= fromFilled ? 1 : 0;
      f += fromFilled <= fromStored ? 1 : 0;
    }
    return size == stored.length ? stored : Arrays.copyOf(union, size);
  }
}
