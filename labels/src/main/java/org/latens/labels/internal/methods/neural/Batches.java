package org.latens.labels.internal.methods.neural;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;

/** Row numbers in batches without end, shuffled afresh for each epoch. */
public final class Batches {
  private final int[] order;
  private final int size;
  private final Rng rng;
  private List<int[]> epoch;
  private int next;

  public Batches(int rows, int size, long seed) {
    this.rng = Rng.of(seed, "batches");
    this.order = rng.permutation(rows);
    this.size = size;
    this.epoch = deal(order, size);
  }

  /** Batches that differ by one row at most, so that none gives a much noisier step. */
  public static List<int[]> deal(int[] order, int size) {
    int count = (order.length + size - 1) / size;
    IntUnaryOperator start = batch -> (int) ((long) batch * order.length / count);
    return IntStream.range(0, count)
        .mapToObj(k -> Arrays.copyOfRange(order, start.applyAsInt(k), start.applyAsInt(k + 1)))
        .toList();
  }

  public int perEpoch() {
    return epoch.size();
  }

  public int[] next() {
    if (next == epoch.size()) {
      rng.shuffle(order);
      epoch = deal(order, size);
      next = 0;
    }
    return epoch.get(next++);
  }
}
