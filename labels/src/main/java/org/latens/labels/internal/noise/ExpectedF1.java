package org.latens.labels.internal.noise;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A tag raises the expected F1 of a set of tags if its probability is above half that F1. */
public final class ExpectedF1 {
  private static final int ROUNDS = 4;

  private ExpectedF1() {}

  /** The probability above which to take the cells, for the best expected F1. */
  public static double cut(int cells, IntToDoubleFunction probability) {
    double[] all = IntStream.range(0, cells).mapToDouble(probability).toArray();
    double due = Arrays.stream(all).sum();
    double cut = 0.5;
    for (int round = 0; round < ROUNDS && due > 0; round++) {
      double hits = 0;
      double taken = 0;
      for (double chance : all) {
        hits += chance > cut ? chance : 0;
        taken += chance > cut ? 1 : 0;
      }
      cut = hits / (taken + due);
    }
    return cut;
  }
}
