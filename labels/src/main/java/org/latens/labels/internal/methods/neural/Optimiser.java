package org.latens.labels.internal.methods.neural;

/**
 * Takes a gradient piece by piece as it is found, so that the whole is never stored. Calls for
 * different rows may come from different threads.
 */
@FunctionalInterface
public interface Optimiser {
  /** {@code gradient} starts with the gradient of {@code rows} rows, from {@code firstRow} on. */
  void update(Weights weights, int firstRow, int rows, float[] gradient);
}
