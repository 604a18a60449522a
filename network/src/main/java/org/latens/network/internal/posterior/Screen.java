package org.latens.network.internal.posterior;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.latens.core.internal.Parallel;
import org.latens.network.internal.data.Design;

/** Chooses the pairs that are followed one by one, and a first guess at the edges among them. */
final class Screen {
  /** Every pair is followed while there are no more than this. */
  private static final double PAIRS_ALWAYS_AFFORDED = 60_000;

  /** Beyond that, a node keeps about this many partners that only chance put forward. */
  private static final double CHANCE_PARTNERS = 40;

  /** The most correlated partners are kept too, in case the greedy choice took a stand-in. */
  private static final int CLOSEST_PARTNERS = 10;

  private static final int NODES_PER_TASK = 64;

  // Pairs of positions among the live nodes, with from < to, in rising order.
  final int[] from;
  final int[] to;
  final boolean[] guessed;

  /** The z-score that a pair has to reach in either regression; 0 if all pairs are followed. */
  private final double threshold;

  private final Design design;
  private final int[] live;
  private final int[] position;
  private final float[] usable;
  private final int mostPartners;

  Screen(Design design, int[] live, int threads) {
    this.design = design;
    this.live = live;
    position = new int[design.nodes().size()];
    usable = new float[design.columns()];
    for (int i = 0; i < live.length; i++) {
      position[live[i]] = i;
      Arrays.fill(usable, design.firstColumn(live[i]), design.firstColumn(live[i] + 1), 1);
    }
    double partners = Math.max(CHANCE_PARTNERS, 2 * PAIRS_ALWAYS_AFFORDED / live.length);
    threshold =
        partners >= live.length - 1
            ? 0
            : Math.sqrt(2) * InverseErfc.value(partners / (live.length - 1));
    mostPartners = (int) (2.5 * partners);
    long[] keys =
        Parallel.map(threads, (live.length + NODES_PER_TASK - 1) / NODES_PER_TASK, this::keys)
            .stream()
            .flatMapToLong(Arrays::stream)
            .sorted()
            .toArray();
    int[] last =
        IntStream.range(0, keys.length)
            .filter(i -> i + 1 == keys.length || keys[i] >> 1 != keys[i + 1] >> 1)
            .toArray();
    from = Arrays.stream(last).map(i -> (int) (keys[i] >> 32)).toArray();
    to = Arrays.stream(last).map(i -> (int) keys[i] >> 1).toArray();
    guessed = new boolean[last.length];
    for (int e = 0; e < last.length; e++) {
      guessed[e] = (keys[last[e]] & 1) == 1;
    }
  }

  /** The one threshold on a pair's z-score that would have let as many pairs through by chance. */
  double effectiveThreshold() {
    double all = live.length * (live.length - 1.0) / 2;
    long guesses = IntStream.range(0, guessed.length).filter(e -> guessed[e]).count();
    double share = (from.length - (double) guesses + 1) / (all - (double) guesses + 1);
    return Math.sqrt(2) * InverseErfc.value(share);
  }

  private long[] keys(int task) {
    ForwardSelection selection =
        new ForwardSelection(design.compactCorrelations(), design.effectiveSamples());
    LongStream.Builder keys = LongStream.builder();
    for (int a = task * NODES_PER_TASK;
        a < Math.min(live.length, (task + 1) * NODES_PER_TASK);
        a++) {
      for (int b = 0; b < a && threshold == 0; b++) {
        keys.add(key(a, b, false));
      }
      for (int column = design.firstColumn(live[a]);
          column < design.firstColumn(live[a] + 1);
          column++) {
        selection.start(column, usable);
        if (threshold > 0) {
          add(keys, a, selection.above(threshold, CLOSEST_PARTNERS), false);
        }
        add(keys, a, selection.grow(ForwardSelection.guessingBar(live.length)), true);
        if (threshold > 0) {
          add(keys, a, selection.above(threshold, mostPartners), false);
        }
      }
    }
    return keys.build().toArray();
  }

  private void add(LongStream.Builder keys, int a, int[] columns, boolean guess) {
    for (int column : columns) {
      int b = position[design.nodeOf(column)];
      if (b != a) {
        keys.add(key(a, b, guess));
      }
    }
  }

  private static long key(int a, int b, boolean guess) {
    return (long) Math.min(a, b) << 32 | (long) Math.max(a, b) << 1 | (guess ? 1 : 0);
  }
}
