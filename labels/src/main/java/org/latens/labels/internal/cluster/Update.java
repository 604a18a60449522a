package org.latens.labels.internal.cluster;

import java.io.Serializable;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.labels.internal.data.Rows;

/** How some shards changed a state in one round, each weighted by its rows. */
final class Update implements Serializable {
  private static final long serialVersionUID = 1;

  /** Beyond 2, a step along a direction in which every shard has converged would diverge. */
  private static final double MOST_STRETCH = 2;

  private final float[][] changes;

  /** For each array, the sum over shards of rows times the squared length of the change. */
  private final double[] squares;

  private long rows;

  /** One shard's update. */
  Update(float[][] before, float[][] after, int rows) {
    this.rows = rows;
    this.changes = new float[before.length][];
    this.squares = new double[before.length];
    for (int k = 0; k < before.length; k++) {
      changes[k] = new float[before[k].length];
      for (int i = 0; i < changes[k].length; i++) {
        changes[k][i] = rows * (after[k][i] - before[k][i]);
      }
      squares[k] = Rows.squaredLength(changes[k]) / Math.max(1, rows);
    }
  }

  Update merge(Update other) {
    rows += other.rows;
    for (int k = 0; k < changes.length; k++) {
      squares[k] += other.squares[k];
      FloatKernels.BEST.axpy(1, other.changes[k], 0, changes[k], 0, changes[k].length);
    }
    return this;
  }

  /**
   * Adds the mean change to a state. Shards that move the weights in different directions dilute
   * each other, so that mean is stretched by mean |d|^2 / |mean d|^2, which is 1 if they agree.
   */
  void applyTo(float[][] state, int weightArrays) {
    for (int k = 0; k < state.length && rows > 0; k++) {
      double agreement = Rows.squaredLength(changes[k]) / (double) rows;
      double stretch =
          k < weightArrays && agreement > 0 ? Math.min(MOST_STRETCH, squares[k] / agreement) : 1;
      float step = (float) (stretch / (double) rows);
      FloatKernels.BEST.axpy(step, changes[k], 0, state[k], 0, state[k].length);
    }
  }
}
