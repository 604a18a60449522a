package org.latens.network.internal.community;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;

/** Decides memberships from how often they were drawn, and from the edges that bear them out. */
final class Verdict {
  /** The expected number of edges into a community that a member needs. */
  private static final double LEAST_EDGES = 0.5;

  /** What a further membership needs: edges, and a share of the strength into the main one. */
  private static final double LEAST_EDGES_FOR_ANOTHER = 1.5;

  private static final double LEAST_SHARE_FOR_ANOTHER = 0.25;

  /**
   * The best cut of a random block of mean degree d keeps about 1 - 1.5 / sqrt(d) of the weight
   * that chance would give (Reichardt and Bornholdt, 2006). From here on, that is too much to split
   * on.
   */
  private static final double DENSE_DEGREE = 10;

  private final PairEvidence evidence;
  private final double[] probabilities;
  private final double[] strengths;

  Verdict(PairEvidence evidence, double[] probabilities, double[] strengths) {
    this.evidence = evidence;
    this.probabilities = probabilities;
    this.strengths = strengths;
  }

  /** The cover, from each node's frequency in each community. */
  Cover cover(float[][] drawn, int wanted, SortedMap<Integer, Double> scores, Rng rng) {
    int nodes = evidence.nodes;
    boolean anyEdge = Arrays.stream(probabilities).anyMatch(probability -> probability >= 0.5);
    if (wanted == 0 || !anyEdge) {
      return new Cover(new int[nodes][0], new double[nodes][0], scores);
    }
    float[][] frequencies = drawn[0].length == 0 ? connectedBulk() : drawn;
    int[] blocks = IntStream.range(0, nodes).map(node -> mainBlock(node, frequencies)).toArray();
    int[] main = Consolidation.of(graph(), blocks, countRule(wanted), rng);
    int count = Arrays.stream(main).max().orElse(0) + 1;
    int[] successor = Blocks.successors(blocks, main, frequencies[0].length, count);
    float[][] revised = new float[nodes][];
    Arrays.setAll(
        revised, node -> revise(frequencies[node], successor, blocks[node], main[node], count));
    int[][] memberships = new int[nodes][];
    double[][] shares = new double[nodes][count];
    for (int node = 0; node < nodes; node++) {
      memberships[node] =
          main[node] == Blocks.NONE ? new int[0] : decide(node, main[node], revised, shares[node]);
    }
    return new Cover(memberships, shares, scores);
  }

  /** Of the blocks that the node is likely in and has edges into, the one with most strength. */
  private int mainBlock(int node, float[][] frequencies) {
    float[] own = frequencies[node];
    double held = 0;
    float highest = 0;
    for (float frequency : own) {
      held += frequency;
      highest = Math.max(highest, frequency);
    }
    int best = Blocks.NONE;
    double bestShare = -1;
    for (int k = 0; k < own.length && held >= 0.5; k++) {
      if (own[k] >= Math.min(0.5, highest) && into(node, k, frequencies, false) >= LEAST_EDGES) {
        double share = own[k] * into(node, k, frequencies, true);
        best = share > bestShare ? k : best;
        bestShare = Math.max(bestShare, share);
      }
    }
    return best;
  }

  private Consolidation.Count countRule(int wanted) {
    if (wanted != Search.ANY_COUNT) {
      return Consolidation.Count.KEEP;
    }
    double degree = 2 * Arrays.stream(probabilities).sum() / evidence.nodes;
    return degree >= DENSE_DEGREE ? Consolidation.Count.FREE : Consolidation.Count.LOWER;
  }

  /** A node's frequencies by community. One that changed its main community has swapped the two. */
  private static float[] revise(float[] own, int[] successor, int block, int main, int count) {
    float[] revised = new float[count];
    if (main == Blocks.NONE) {
      return revised;
    }
    for (int k = 0; k < own.length; k++) {
      if (successor[k] != Blocks.NONE) {
        revised[successor[k]] = Math.min(1, revised[successor[k]] + own[k]);
      }
    }
    float former = revised[successor[block]];
    revised[successor[block]] = revised[main];
    revised[main] = former;
    return revised;
  }

  /** Writes the node's shares: each community's frequency times the node's strength into it. */
  private int[] decide(int node, int main, float[][] frequencies, double[] shares) {
    float[] own = frequencies[node];
    Arrays.setAll(shares, k -> own[k] > 0 ? own[k] * into(node, k, frequencies, true) : 0);
    int[] others =
        IntStream.range(0, own.length)
            .filter(k -> k != main && own[k] >= 0.5)
            .filter(k -> shares[k] >= LEAST_SHARE_FOR_ANOTHER * shares[main])
            .filter(k -> into(node, k, frequencies, false) >= LEAST_EDGES_FOR_ANOTHER)
            .toArray();
    // A larger community can offer more strength by chance, but the main one has the largest share.
    shares[main] = Arrays.stream(shares).reduce(Double.MIN_NORMAL, Math::max);
    return IntStream.concat(IntStream.of(main), Arrays.stream(others)).toArray();
  }

  /** The node's expected number, or strength, of edges into a community. */
  private double into(int node, int community, float[][] frequencies, boolean weighted) {
    double sum = 0;
    for (int at = evidence.start[node]; at < evidence.start[node + 1]; at++) {
      int pair = evidence.pair[at];
      sum +=
          (weighted ? strengths : probabilities)[pair]
              * frequencies[evidence.neighbour[at]][community];
    }
    return sum;
  }

  private Affinity graph() {
    return Affinity.of(evidence, pair -> strengths[pair]);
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
