package org.latens.network.internal.community;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Matches the communities of two fits on the same nodes. */
public final class Counterparts {
  private Counterparts() {}

  /**
   * Pairs communities one to one, those with most members in common first. The arguments give each
   * node's community from 0, or -1; the result gives each of the first's counterpart, or -1.
   */
  public static int[] of(int[] first, int[] second) {
    int height = Arrays.stream(first).max().orElse(-1) + 1;
    int width = Arrays.stream(second).max().orElse(-1) + 1;
    int[] common = new int[height * width];
    for (int node = 0; node < first.length; node++) {
      if (first[node] >= 0 && second[node] >= 0) {
        common[first[node] * width + second[node]]++;
      }
    }
    int[] counterpart = new int[height];
    Arrays.fill(counterpart, -1);
    boolean[] taken = new boolean[width];
    IntStream.range(0, common.length)
        .filter(cell -> common[cell] > 0)
        .boxed()
        .sorted((x, y) -> Integer.compare(common[y], common[x]))
        .forEachOrdered(
            cell -> {
              if (counterpart[cell / width] < 0 && !taken[cell % width]) {
                counterpart[cell / width] = cell % width;
                taken[cell % width] = true;
              }
            });
    return counterpart;
  }
}
