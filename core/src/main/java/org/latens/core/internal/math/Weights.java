package org.latens.core.internal.math;

import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;

/** A matrix that is being trained, with the state that Adam keeps for it. */
public final class Weights {
  /** The number of arrays in a {@link #state}. */
  public static final int STATE_ARRAYS = 3;

  private final FloatBlock values;
  private final boolean isBias;
  final float[] means;
  final float[] squares;

  /** For each row, the step that last changed it. */
  final int[] lastStep;

  /** Uniform between -bound and bound. */
  public Weights(int rows, int columns, boolean isBias, double bound, Rng rng) {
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

  /** The live means and squares, and for each row the steps since it last changed. */
  public List<float[]> state(int step) {
    float[] idle = new float[lastStep.length];
    for (int row = 0; row < idle.length; row++) {
      idle[row] = step - lastStep[row];
    }
    return List.of(means, squares, idle);
  }

  /** Copies in the arrays of a {@link #state}, which begin at {@code first}. */
  public void loadState(int step, float[][] arrays, int first) {
    System.arraycopy(arrays[first], 0, means, 0, means.length);
    for (int i = 0; i < squares.length; i++) {
      // Averaging by differences can round a square to just below 0.
      squares[i] = Math.max(0, arrays[first + 1][i]);
    }
    Arrays.setAll(lastStep, row -> step - Math.round(arrays[first + 2][row]));
  }
}
