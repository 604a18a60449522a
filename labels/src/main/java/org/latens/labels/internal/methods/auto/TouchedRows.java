package org.latens.labels.internal.methods.auto;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.labels.internal.data.Rows;

/** The product X' E for one batch X, kept only for the features that the batch has. */
final class TouchedRows {
  private static final FloatKernels KERNELS = FloatKernels.BEST;

  private final int width;
  private final int[] slotOfFeature;
  private final int[] features;
  private float[] values = new float[0];
  private int count;

  TouchedRows(int featureCount, int width) {
    this.width = width;
    this.slotOfFeature = new int[featureCount];
    this.features = new int[featureCount];
  }

  void set(Rows batch, FloatBlock errors) {
    if (!batch.isSparse()) {
      count = features.length;
      Arrays.setAll(features, feature -> feature);
      reserve(count);
      FloatProducts.multiply(
          batch.toBlock().transposed(), errors, FloatBlock.of(values, count, width), 1);
      return;
    }
    reserve((int) Math.min(features.length, batch.entries()));
    count = 0;
    for (int row = 0; row < batch.count(); row++) {
      int[] indices = batch.indices(row);
      float[] entries = batch.values(row);
      for (int k = 0; k < indices.length; k++) {
        int from = slot(indices[k]) * width;
        KERNELS.axpy(entries[k], errors.data(), errors.index(row, 0), values, from, width);
      }
    }
  }

  double squaredLength() {
    return KERNELS.dot(values, 0, values, 0, count * width);
  }

  void addTo(float scale, FloatBlock weights) {
    for (int slot = 0; slot < count; slot++) {
      KERNELS.axpy(scale, values, slot * width, weights.data(), features[slot] * width, width);
    }
  }

  /** A slot left over from an earlier batch fails the check, so none needs clearing. */
  private int slot(int feature) {
    int slot = slotOfFeature[feature];
    if (slot >= count || features[slot] != feature) {
      slot = count++;
      slotOfFeature[feature] = slot;
      features[slot] = feature;
      Arrays.fill(values, slot * width, count * width, 0);
    }
    return slot;
  }

  private void reserve(int slots) {
    if (values.length < slots * width) {
      values = new float[Math.min(features.length, slots + slots / 4) * width];
    }
  }
}
