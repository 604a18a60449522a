package org.latens.network.internal.differ;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** From permuted statistics to p-values. In each list of draws, the first is the observed one. */
public final class PValues {
  /** With fewer draws beyond it than this, an edge's own draws give too coarse a p-value. */
  private static final int LEAST_OWN_DRAWS = 10;

  /** Values that differ by rounding alone are ties, which count against a difference. */
  private static final double TIE = 1e-6;

  private PValues() {}

  /** The share of the draws that are at least as large as the first. */
  static double ofFirst(double[] draws) {
    return (double) Arrays.stream(draws).filter(x -> x >= draws[0] - TIE).count() / draws.length;
  }

  /** Two-sided about the draws' mean, which unequal groups move away from 0. */
  static double twoSided(double[] draws) {
    double mean = Arrays.stream(draws).average().orElse(0);
    return ofFirst(Arrays.stream(draws).map(x -> Math.abs(x - mean)).toArray());
  }

  /**
   * Turns each edge's draws into their distances from its mean, in its standard deviations. The
   * observed draw is treated as any other, which keeps the tests exact.
   *
   * @param signed false for an edge whose statistic is a size, so that only large values count
   */
  static void standardise(List<float[]> draws, boolean[] signed) {
    double[] means = new double[signed.length];
    double[] variances = new double[signed.length];
    for (float[] draw : draws) {
      for (int e = 0; e < draw.length; e++) {
        means[e] += (double) draw[e] / draws.size();
      }
    }
    for (float[] draw : draws) {
      for (int e = 0; e < draw.length; e++) {
        variances[e] += (draw[e] - means[e]) * (draw[e] - means[e]) / draws.size();
      }
    }
    for (float[] draw : draws) {
      for (int e = 0; e < draw.length; e++) {
        double score = (draw[e] - means[e]) / Math.sqrt(variances[e] + TIE * TIE);
        draw[e] = (float) (signed[e] ? Math.abs(score) : score);
      }
    }
  }

  /**
   * One test of all edges, from standardised draws. The largest score finds one changed edge and
   * the sum of squares many slight changes; the lesser of their p-values is itself permuted.
   */
  static double ofStructure(List<float[]> draws) {
    double[] largest = new double[draws.size()];
    double[] squares = new double[draws.size()];
    for (int b = 0; b < largest.length; b++) {
      for (float score : draws.get(b)) {
        double size = Math.max(0, score);
        largest[b] = Math.max(largest[b], size);
        squares[b] += size * size;
      }
    }
    double[] sortedLargest = Arrays.stream(largest).sorted().toArray();
    double[] sortedSquares = Arrays.stream(squares).sorted().toArray();
    double[] evidence = new double[largest.length];
    for (int b = 0; b < evidence.length; b++) {
      int one = countBelow(sortedLargest, largest[b] - TIE);
      int other = countBelow(sortedSquares, squares[b] - TIE);
      // The weaker of the two breaks ties.
      evidence[b] = (double) Math.max(one, other) * evidence.length + Math.min(one, other);
    }
    return ofFirst(evidence);
  }

  /**
   * Each edge's p-value, from standardised draws. Far in the tail it is the share among all edges'
   * draws, which is finer by the number of edges. False discovery control needs no more than that:
   * the expected number of edges beyond a score.
   */
  static double[] ofEdges(List<float[]> draws) {
    float[] observed = draws.get(0);
    double[] limits = new double[observed.length];
    Arrays.setAll(limits, e -> observed[e] - TIE);
    double[] sorted = Arrays.stream(limits).sorted().toArray();
    int[] own = new int[limits.length];
    long[] beyond = new long[limits.length + 1];
    for (float[] draw : draws) {
      for (int e = 0; e < draw.length; e++) {
        own[e] += draw[e] > limits[e] ? 1 : 0;
        beyond[countBelow(sorted, draw[e])]++;
      }
    }
    for (int rank = limits.length - 1; rank >= 0; rank--) {
      beyond[rank] += beyond[rank + 1];
    }
    double[] p = new double[limits.length];
    for (int e = 0; e < p.length; e++) {
      double mean = (double) beyond[countBelow(sorted, limits[e]) + 1] / limits.length;
      p[e] = (own[e] >= LEAST_OWN_DRAWS ? own[e] : Math.min(LEAST_OWN_DRAWS, mean)) / draws.size();
    }
    return p;
  }

  private static int countBelow(double[] sorted, double value) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Benjamini and Hochberg's q-values. The least is Simes's p-value for no difference at all. */
  public static double[] adjusted(double[] p) {
    List<Integer> order =
        IntStream.range(0, p.length).boxed().sorted(Comparator.comparingDouble(i -> p[i])).toList();
    double[] q = new double[p.length];
    double least = 1;
    for (int rank = p.length; rank > 0; rank--) {
      int test = order.get(rank - 1);
      least = Math.min(least, p[test] * ((double) p.length / rank));
      q[test] = least;
    }
    return q;
  }
}
