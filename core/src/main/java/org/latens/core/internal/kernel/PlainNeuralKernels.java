package org.latens.core.internal.kernel;

/** The neural kernels in plain Java. */
final class PlainNeuralKernels implements NeuralKernels {
  /** Adding and then subtracting this rounds anything below 2^-55 to zero, without a branch. */
  static final float FLUSH = 0x1p-30f;

  /** Keeps a second moment normal, and is far below the square of Adam's epsilon. */
  static final float FLOOR = 1e-30f;

  private static final PlainFloatKernels FLOATS = new PlainFloatKernels();

  @Override
  public void adam(
      AdamStep step,
      float[] gradient,
      float[] weights,
      float[] means,
      float[] squares,
      int from,
      int length) {
    adam(step, gradient, 0, weights, means, squares, from, length);
  }

  /** The same for i from {@code first} on. */
  static void adam(
      AdamStep step,
      float[] gradient,
      int first,
      float[] weights,
      float[] means,
      float[] squares,
      int from,
      int length) {
    for (int i = first; i < length; i++) {
      float weight = weights[from + i];
      float slope = weight * step.decay() + gradient[i];
      float mean = means[from + i] * BETA_1 + slope * (1 - BETA_1) + FLUSH - FLUSH;
      float square = squares[from + i] * BETA_2 + FLOOR + slope * slope * (1 - BETA_2);
      float change = mean * step.rate() / ((float) Math.sqrt(square) + step.epsilon());
      means[from + i] = mean;
      squares[from + i] = square;
      weights[from + i] = weight - change + FLUSH - FLUSH;
    }
  }

  @Override
  public void rectify(float[] values, int from, int length) {
    for (int i = from; i < from + length; i++) {
      values[i] = Math.max(values[i], 0);
    }
  }

  @Override
  public void gate(float[] outputs, float[] deltas, int from, int length, float scale) {
    for (int i = from; i < from + length; i++) {
      deltas[i] = outputs[i] > 0 ? deltas[i] * scale : 0;
    }
  }

  @Override
  public void addRows(
      FloatBlock matrix,
      int[] rows,
      float[] factors,
      int first,
      int last,
      float[] out,
      int outFrom) {
    for (int k = first; k < last; k++) {
      FLOATS.axpy(
          factors[k], matrix.data(), matrix.index(rows[k], 0), out, outFrom, matrix.columns());
    }
  }
}
