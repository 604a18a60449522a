package org.latens.network.internal.community;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.SortedMap;
import java.util.stream.IntStream;

/** Decides memberships from how often they were drawn, and from the edges that bear them out. */
final class Verdict {
  /** The expected edges into a community that make a node its member, and a second-home member. */
  private static final double LEAST_EDGES = 0.5;

  private static final double LEAST_EDGES_FOR_ANOTHER = 1.5;

  private final PairEvidence evidence;
  private final double[] probabilities;
  private final double[] weights;

  Verdict(PairEvidence evidence, double[] probabilities, double[] weights) {
    this.evidence = evidence;
    this.probabilities = probabilities;
    this.weights = weights;
  }

  Cover cover(float[][] drawn, int wanted, SortedMap<Integer, Double> scores) {
    boolean anyEdge = Arrays.stream(probabilities).anyMatch(probability -> probability >= 0.5);
    if (wanted == 0 || !anyEdge) {
      return new Cover(new int[evidence.nodes][0], new double[evidence.nodes][0], scores);
    }
    float[][] frequencies = drawn[0].length == 0 ? connectedBulk() : drawn;
    int[][] memberships = new int[evidence.nodes][];
    double[][] shares = new double[evidence.nodes][frequencies[0].length];
    for (int node = 0; node < evidence.nodes; node++) {
      memberships[node] = decide(node, frequencies, shares[node]);
    }
    return new Cover(memberships, shares, scores);
  }

  /** Writes the node's shares: each community's frequency times the node's strength into it. */
  private int[] decide(int node, float[][] frequencies, double[] shares) {
    float[] own = frequencies[node];
    int[] drawn = IntStream.range(0, own.length).filter(k -> own[k] > 0).toArray();
    double[] edges = new double[own.length];
    double held = 0;
    int likeliest = 0;
    for (int k : drawn) {
      for (int at = evidence.start[node]; at < evidence.start[node + 1]; at++) {
        double edge = probabilities[evidence.pair[at]] * frequencies[evidence.neighbour[at]][k];
        edges[k] += edge;
        shares[k] += own[k] * edge * Math.abs(weights[evidence.pair[at]]);
      }
      held += own[k];
      likeliest = own[k] > own[likeliest] ? k : likeliest;
    }
    if (held < 0.5) {
      return new int[0];
    }
    int fallback = likeliest;
    int[] ranked =
        Arrays.stream(drawn)
            .filter(k -> (own[k] >= 0.5 || k == fallback) && edges[k] >= LEAST_EDGES)
            .boxed()
            .sorted(Comparator.comparingDouble(k -> -shares[k]))
            .mapToInt(Integer::intValue)
            .toArray();
    return Arrays.stream(ranked)
        .filter(k -> k == ranked[0] || edges[k] >= LEAST_EDGES_FOR_ANOTHER)
        .toArray();
  }

  /** Without block structure, the one community is a component that holds most of the nodes. */
  private float[][] connectedBulk() {
    int[] component = new int[evidence.nodes];
    Arrays.fill(component, Blocks.NONE);
    for (int root = 0; root < evidence.nodes; root++) {
      if (component[root] == Blocks.NONE && 2 * flood(root, component) > evidence.nodes) {
        int bulk = root;
        return Arrays.stream(component)
            .mapToObj(label -> new float[] {label == bulk ? 1 : 0})
            .toArray(float[][]::new);
      }
    }
    return new float[evidence.nodes][0];
  }

  private int flood(int root, int[] component) {
    Deque<Integer> pending = new ArrayDeque<>();
    pending.add(root);
    component[root] = root;
    int size = 0;
    while (!pending.isEmpty()) {
      int node = pending.remove();
      size++;
      for (int at = evidence.start[node]; at < evidence.start[node + 1]; at++) {
        int other = evidence.neighbour[at];
        if (probabilities[evidence.pair[at]] >= 0.5 && component[other] == Blocks.NONE) {
          component[other] = root;
          pending.add(other);
        }
      }
    }
    return size;
  }
}
