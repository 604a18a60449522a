package org.latens.labels.internal.methods.neural;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Blocks;

/**
 * The units of a layer that fire for some row of a batch. Up to two thirds are silent, and add
 * nothing to a product, so leaving them out changes no sum. All blocks are stored row by row.
 */
public final class ActiveUnits {
  /** Above this share of the units, gathering them costs more than it saves. */
  private static final double MOST_TO_GATHER = 0.8;

  private final int[] units;
  private final int width;

  private ActiveUnits(int[] units, int width) {
    this.units = units;
    this.width = width;
  }

  static ActiveUnits all(int width) {
    int[] units = new int[width];
    Arrays.setAll(units, unit -> unit);
    return new ActiveUnits(units, width);
  }

  /** No output may be negative. */
  static ActiveUnits of(FloatBlock outputs) {
    float[] sums = Blocks.columnSums(outputs, outputs.rows());
    int[] units = new int[sums.length];
    int count = 0;
    for (int unit = 0; unit < sums.length; unit++) {
      units[count] = unit;
      count += sums[unit] == 0 ? 0 : 1;
    }
    return count > MOST_TO_GATHER * sums.length
        ? all(sums.length)
        : new ActiveUnits(Arrays.copyOf(units, count), sums.length);
  }

  int count() {
    return units.length;
  }

  int unit(int place) {
    return units[place];
  }

  /** The active units' rows of a matrix of weights. */
  FloatBlock rowsOf(FloatBlock block) {
    if (units.length == width) {
      return block;
    }
    FloatBlock kept = FloatBlock.zeros(units.length, block.columns());
    for (int place = 0; place < units.length; place++) {
      System.arraycopy(
          block.data(),
          block.index(units[place], 0),
          kept.data(),
          kept.index(place, 0),
          block.columns());
    }
    return kept;
  }

  FloatBlock columnsOf(FloatBlock block) {
    if (units.length == width) {
      return block;
    }
    float[] values = block.data();
    float[] kept = new float[block.rows() * units.length];
    for (int row = 0; row < block.rows(); row++) {
      int from = block.index(row, 0);
      int to = row * units.length;
      for (int place = 0; place < units.length; place++) {
        kept[to + place] = values[from + units[place]];
      }
    }
    return FloatBlock.of(kept, block.rows(), units.length);
  }

  /** Undoes {@link #columnsOf} for one row, and leaves the silent units' places as they are. */
  void spread(FloatBlock kept, int row, float[] out, int outFrom) {
    float[] values = kept.data();
    int from = kept.index(row, 0);
    if (units.length == width) {
      System.arraycopy(values, from, out, outFrom, width);
      return;
    }
    for (int place = 0; place < units.length; place++) {
      out[outFrom + units[place]] = values[from + place];
    }
  }
}
