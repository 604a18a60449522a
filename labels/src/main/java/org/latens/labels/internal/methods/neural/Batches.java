package org.latens.labels.internal.methods.neural;

import java.util.Arrays;
import org.latens.core.internal.Rng;

/** Row numbers in batches without end, shuffled afresh for each epoch. */
public final class Batches {
  private final int[] order;
  private final int size;
  private final Rng rng;
  private int next;

  public Batches(int rows, int size, long seed) {
    this.rng = Rng.of(seed, "batches");
    this.order = rng.permutation(rows);
    this.size = size;
  }

  public int perEpoch() {
    return (order.length + size - 1) / size;
  }

  /** The batches of an epoch differ by one row at most, so none gives a much noisier step. */
  public int[] next() {
    int count = perEpoch();
    if (next == count) {
      rng.shuffle(order);
      next = 0;
    }
    int from = (int) ((long) next * order.length / count);
    next++;
    return Arrays.copyOfRange(order, from, (int) ((long) next * order.length / count));
  }
}
