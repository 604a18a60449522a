package org.latens.labels.internal.methods.neural;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.NeuralKernels;
import org.latens.core.internal.math.Optimiser;
import org.latens.core.internal.math.Weights;
import org.latens.labels.internal.data.Rows;

/** Sparse rows. Only the weights of the features that occur in them are read or updated. */
final class SparseInput implements Input {
  private static final int FEATURES_PER_TASK = 256;

  private final Rows rows;
  private @Nullable ByFeature byFeature;

  SparseInput(Rows rows) {
    this.rows = rows;
  }

  @Override
  public void multiplyAdd(FloatBlock weights, FloatBlock out, int from, int count) {
    for (int row = from; row < from + count; row++) {
      int[] features = rows.indices(row);
      NeuralKernels.BEST.addRows(
          weights, features, rows.values(row), 0, features.length, out.data(), out.index(row, 0));
    }
  }

  @Override
  public void addUpdates(
      Weights weights,
      FloatBlock deltas,
      ActiveUnits above,
      Optimiser optimiser,
      List<Runnable> tasks) {
    if (byFeature == null) {
      byFeature = new ByFeature(rows);
    }
    ByFeature entries = byFeature;
    for (int next = 0; next < entries.touched; next += FEATURES_PER_TASK) {
      int from = next;
      int to = Math.min(entries.touched, from + FEATURES_PER_TASK);
      tasks.add(() -> entries.update(from, to, weights, deltas, optimiser));
    }
  }

  /** The entries regrouped by feature, by a counting sort. */
  private static final class ByFeature {
    private final int[] features;
    private final int[] starts;
    private final int[] rowOf;
    private final float[] values;
    private int touched;

    ByFeature(Rows rows) {
      int entries = Math.toIntExact(rows.entries());
      int[] next = new int[rows.columns()];
      for (int row = 0; row < rows.count(); row++) {
        for (int feature : rows.indices(row)) {
          next[feature]++;
        }
      }
      features = new int[Math.min(entries, next.length)];
      starts = new int[features.length + 1];
      for (int feature = 0; feature < next.length; feature++) {
        if (next[feature] > 0) {
          features[touched] = feature;
          starts[touched + 1] = starts[touched] + next[feature];
          next[feature] = starts[touched++];
        }
      }
      rowOf = new int[entries];
      values = new float[entries];
      for (int row = 0; row < rows.count(); row++) {
        int[] indices = rows.indices(row);
        for (int k = 0; k < indices.length; k++) {
          int place = next[indices[k]]++;
          rowOf[place] = row;
          values[place] = rows.values(row)[k];
        }
      }
    }

    void update(int from, int to, Weights weights, FloatBlock deltas, Optimiser optimiser) {
      float[] gradient = new float[deltas.columns()];
      for (int k = from; k < to; k++) {
        Arrays.fill(gradient, 0);
        NeuralKernels.BEST.addRows(deltas, rowOf, values, starts[k], starts[k + 1], gradient, 0);
        optimiser.update(weights, features[k], 1, gradient);
      }
    }
  }
}
