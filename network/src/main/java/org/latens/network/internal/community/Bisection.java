package org.latens.network.internal.community;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;

/** Cuts a community in two by regularised spectral clustering (Qin and Rohe, 2013). */
final class Bisection {
  private static final int POWER_STEPS = 80;

  private Bisection() {}

  /** The members, which are in rising order, in two parts of which neither is empty. */
  static int[][] of(Affinity whole, int[] members, Rng rng) {
    int[] position = new int[whole.nodes()];
    Arrays.fill(position, Blocks.NONE);
    for (int i = 0; i < members.length; i++) {
      position[members[i]] = i;
    }
    double[] vector = leadingVector(whole.contract(position, members.length), rng);
    long positive = Arrays.stream(vector).filter(x -> x > 0).count();
    if (positive == 0 || positive == members.length) {
      Arrays.setAll(vector, i -> i % 2);
    }
    return new int[][] {
      IntStream.range(0, members.length).filter(i -> vector[i] > 0).map(i -> members[i]).toArray(),
      IntStream.range(0, members.length)
          .filter(i -> !(vector[i] > 0))
          .map(i -> members[i])
          .toArray()
    };
  }

  /** Power iteration on I + (D + mean degree)^-1 (A - d d' / sum d). */
  private static double[] leadingVector(Affinity graph, Rng rng) {
    double[] strength = graph.strengths();
    double total = Math.max(Double.MIN_NORMAL, Arrays.stream(strength).sum());
    double[] vector = new double[graph.nodes()];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = rng.nextGaussian();
    }
    for (int step = 0; step < POWER_STEPS; step++) {
      double mean = 0;
      for (int i = 0; i < vector.length; i++) {
        mean += strength[i] * vector[i] / total;
      }
      double[] next = new double[vector.length];
      for (int i = 0; i < vector.length; i++) {
        double sum = -strength[i] * mean;
        for (int j = 0; j < graph.neighbours[i].length; j++) {
          sum += graph.weights[i][j] * vector[graph.neighbours[i][j]];
        }
        next[i] = vector[i] / 2 + sum / (strength[i] + total / vector.length);
      }
      vector = next;
    }
    return vector;
  }
}
