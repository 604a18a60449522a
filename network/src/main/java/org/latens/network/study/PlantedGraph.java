package org.latens.network.study;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.latens.core.internal.Rng;
import org.latens.core.internal.math.Spectrum;

/** Communities and signed edges drawn at random, in time proportional to the edges. */
final class PlantedGraph {
  private static final double DIAGONAL_MARGIN = 0.2;
  private static final int NONE = -1;

  private final int[][] communities;
  private final int[][] neighbours;
  private final double[][] signs;

  private PlantedGraph(int[][] communities, long[] edges, double negativeShare, Rng rng) {
    this.communities = communities;
    int[] degrees = new int[communities.length];
    for (long edge : edges) {
      degrees[(int) (edge >> 32)]++;
      degrees[(int) edge]++;
    }
    neighbours = Arrays.stream(degrees).mapToObj(int[]::new).toArray(int[][]::new);
    signs = Arrays.stream(degrees).mapToObj(double[]::new).toArray(double[][]::new);
    int[] filled = new int[communities.length];
    for (long edge : edges) {
      int a = (int) (edge >> 32);
      int b = (int) edge;
      double sign = rng.nextDouble() < negativeShare ? -1 : 1;
      neighbours[a][filled[a]] = b;
      signs[a][filled[a]++] = sign;
      neighbours[b][filled[b]] = a;
      signs[b][filled[b]++] = sign;
    }
  }

  static PlantedGraph draw(Simulation design, boolean equalSizes, long seed) {
    int[][] communities = drawCommunities(design, equalSizes, Rng.of(seed, "planted communities"));
    Rng rng = Rng.of(seed, "planted edges");
    LongStream.Builder edges = LongStream.builder();
    for (int community = 0; community < design.communities(); community++) {
      drawEdges(communities, community, design.densityInside(), rng, edges);
    }
    drawEdges(communities, NONE, design.densityAcross(), rng, edges);
    return new PlantedGraph(
        communities, edges.build().sorted().toArray(), design.negativeShare(), rng);
  }

  private static int[][] drawCommunities(Simulation design, boolean equalSizes, Rng rng) {
    int count = design.communities();
    int[] order = rng.permutation(design.variables());
    long overlapping = Math.round(design.overlap() * order.length);
    int[][] communities = new int[order.length][];
    for (int rank = 0; rank < order.length; rank++) {
      int main = equalSizes ? rank % count : rng.nextInt(count);
      communities[order[rank]] =
          rank < overlapping
              ? new int[] {main, (main + 1 + rng.nextInt(count - 1)) % count}
              : new int[] {main};
    }
    return communities;
  }

  /** Joins pairs whose first shared community is the given one, skipping geometric gaps. */
  private static void drawEdges(
      int[][] communities, int community, double density, Rng rng, LongStream.Builder edges) {
    if (density == 0) {
      return;
    }
    int[] members =
        IntStream.range(0, communities.length)
            .filter(a -> community == NONE || contains(communities[a], community))
            .toArray();
    double logMiss = StrictMath.log1p(-density);
    int later = 1;
    double earlier = -1;
    while (true) {
      earlier += 1 + Math.floor(StrictMath.log(rng.nextDouble()) / logMiss);
      while (later < members.length && earlier >= later) {
        earlier -= later++;
      }
      if (later >= members.length) {
        return;
      }
      int a = members[(int) earlier];
      int b = members[later];
      if (firstShared(communities[a], communities[b]) == community) {
        edges.add(((long) a << 32) + b);
      }
    }
  }

  private static int firstShared(int[] one, int[] other) {
    return Arrays.stream(one).filter(community -> contains(other, community)).min().orElse(NONE);
  }

  private static boolean contains(int[] values, int wanted) {
    return Arrays.stream(values).anyMatch(value -> value == wanted);
  }

  int size() {
    return communities.length;
  }

  int[] communities(int variable) {
    return communities[variable];
  }

  /** In ascending order. */
  int[] neighbours(int variable) {
    return neighbours[variable];
  }

  /** 1 or -1 for each neighbour. */
  double[] signs(int variable) {
    return signs[variable];
  }

  /** The partial correlation under precision d I - strength A, whose least eigenvalue is 0.2. */
  double stableCoupling(double strength) {
    return strength / (strength * spectrum().largest() + DIAGONAL_MARGIN);
  }

  /** The extreme eigenvalues of the signed adjacency matrix. */
  Spectrum spectrum() {
    return Spectrum.of(
        size(),
        (vector, sum) -> {
          for (int a = 0; a < sum.length; a++) {
            int[] others = neighbours(a);
            for (int k = 0; k < others.length; k++) {
              sum[a] += signs(a)[k] * vector[others[k]];
            }
          }
        });
  }
}
