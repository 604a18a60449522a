package org.latens.labels.internal.methods.neural;

import java.util.Arrays;
import java.util.List;

/** Carries what Adam keeps for a matrix from one trainer to another. */
public final class AdamState {
  /** The number of arrays for each matrix. */
  public static final int ARRAYS = 3;

  private AdamState() {}

  /** The live means and squares, and for each row the steps since it last changed. */
  public static List<float[]> of(Weights weights, int step) {
    float[] idle = new float[weights.lastStep.length];
    for (int row = 0; row < idle.length; row++) {
      idle[row] = step - weights.lastStep[row];
    }
    return List.of(weights.means, weights.squares, idle);
  }

  /** Copies in the arrays of {@link #of}, which begin at {@code first}. */
  public static void load(Weights weights, int step, float[][] arrays, int first) {
    System.arraycopy(arrays[first], 0, weights.means, 0, weights.means.length);
    for (int i = 0; i < weights.squares.length; i++) {
      // Averaging by differences can round a square to just below 0.
      weights.squares[i] = Math.max(0, arrays[first + 1][i]);
    }
    Arrays.setAll(weights.lastStep, row -> step - Math.round(arrays[first + 2][row]));
  }
}
