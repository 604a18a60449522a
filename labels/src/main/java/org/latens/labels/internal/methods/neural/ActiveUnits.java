package org.latens.labels.internal.methods.neural;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatBlock;

/**
 * The columns of a batch that are not all zero. Up to two thirds of a rectified layer are silent
 * for a whole batch. They add nothing to a product, so leaving them out changes no sum.
 */
final class ActiveUnits {
  private final int[] units;
  private final int width;

  /** For a block that is stored row by row, as all the others here must be. */
  ActiveUnits(FloatBlock batch) {
    width = batch.columns();
    float[] values = batch.data();
    int[] bits = new int[width];
    for (int row = 0; row < batch.rows(); row++) {
      int start = batch.index(row, 0);
      for (int unit = 0; unit < bits.length; unit++) {
        bits[unit] |= Float.floatToRawIntBits(values[start + unit]);
      }
    }
    int count = 0;
    for (int unit = 0; unit < width; unit++) {
      // The shift drops the sign, which is all that -0 has.
      if (bits[unit] << 1 != 0) {
        bits[count++] = unit;
      }
    }
    units = Arrays.copyOf(bits, count);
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
    for (int place = 0, step = kept.columnStep(); place < units.length; place++, from += step) {
      out[outFrom + units[place]] = values[from];
    }
  }
}
