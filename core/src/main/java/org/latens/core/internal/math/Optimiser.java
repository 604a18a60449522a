package org.latens.core.internal.math;

/**
 * Takes a gradient piece by piece as it is found, so that the whole is never stored. Calls for
 * different rows may come from different threads.
 */
@FunctionalInterface
public interface Optimiser {
  /** {@code gradient} starts with the gradient of {@code rows} rows, from {@code firstRow} on. */
  void update(Weights weights, int firstRow, int rows, float[] gradient);

  /** Gradient descent with momentum 0.9 and an L2 penalty. */
  static Optimiser momentum(float rate, float decay) {
    // Adding this and taking it away again flushes subnormal numbers, which are slow, to 0.
    float flush = 1e-20f;
    return (weights, firstRow, rows, gradient) -> {
      float[] values = weights.values().data();
      float[] velocity = weights.means;
      int columns = weights.values().columns();
      for (int k = 0, i = firstRow * columns; k < rows * columns; k++, i++) {
        velocity[i] = 0.9f * velocity[i] + gradient[k] + decay * values[i] + flush - flush;
        values[i] -= rate * velocity[i];
      }
    };
  }
}
