package org.latens.labels.internal.methods.neural;

import java.util.Arrays;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;

/** Zeroes a random share of values, and scales up the others so that the mean is unchanged. */
public record Dropout(double rate, long seed) {
  public static final Dropout NONE = new Dropout(0, 0);

  /** A copy of the rows, thinned. */
  public Rows apply(Rows rows) {
    if (rate == 0) {
      return rows;
    }
    float[][] values = new float[rows.count()][];
    for (int row = 0; row < values.length; row++) {
      values[row] = rows.values(row).clone();
      thin(values[row], 0, values[row].length, Rng.of(seed, "input dropout", row));
    }
    if (!rows.isSparse()) {
      return Rows.dense(rows.columns(), values);
    }
    int[][] indices = new int[rows.count()][];
    Arrays.setAll(indices, rows::indices);
    return Rows.sparse(rows.columns(), indices, values);
  }

  /** Thins a range of a layer's rows in place. Each row has its own random stream. */
  void apply(FloatBlock outputs, int layer, int from, int count) {
    for (int row = from; row < from + count && rate > 0; row++) {
      Rng rng = Rng.of(seed, "dropout", layer, row);
      thin(outputs.data(), outputs.index(row, 0), outputs.columns(), rng);
    }
  }

  float scale() {
    return (float) (1 / (1 - rate));
  }

  private void thin(float[] values, int from, int length, Rng rng) {
    long limit = Math.round(rate * 0x10000);
    float scale = scale();
    long bits = 0;
    for (int i = 0; i < length; i++) {
      // One draw serves four values, and the sign bit stands in for an unpredictable branch.
      bits = i % 4 == 0 ? rng.nextLong() : bits >>> 16;
      values[from + i] *= scale * (int) ((limit - 1 - (bits & 0xffff)) >>> 63);
    }
  }
}
