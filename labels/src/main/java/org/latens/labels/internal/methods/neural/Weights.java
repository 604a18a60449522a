package org.latens.labels.internal.methods.neural;

import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;

/** A matrix that is being trained, with the state that Adam keeps for it. */
public final class Weights {
  private final FloatBlock values;
  private final boolean isBias;
  final float[] means;
  final float[] squares;

  /** For each row, the step that last changed it. */
  final int[] lastStep;

  /** Uniform between -bound and bound. */
  Weights(int rows, int columns, boolean isBias, double bound, Rng rng) {
    this.values = FloatBlock.zeros(rows, columns);
    this.isBias = isBias;
    this.means = new float[rows * columns];
    this.squares = new float[rows * columns];
    this.lastStep = new int[rows];
    for (int i = 0; i < means.length && bound > 0; i++) {
      values.data()[i] = (float) (bound * (2 * rng.nextDouble() - 1));
    }
  }

  /** The live values, stored row by row. */
  public FloatBlock values() {
    return values;
  }

  public boolean isBias() {
    return isBias;
  }
}
