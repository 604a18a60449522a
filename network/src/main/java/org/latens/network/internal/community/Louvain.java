package org.latens.network.internal.community;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;

/** A partition of high modularity (Blondel and others, 2008). */
final class Louvain {
  private static final int MOST_PASSES = 20;

  private Louvain() {}

  /** Each node's group, numbered from 0. A higher resolution gives smaller groups. */
  static int[] partition(Affinity graph, double resolution, Rng rng) {
    int[] group = IntStream.range(0, graph.nodes()).toArray();
    moveNodes(graph, group, resolution, rng);
    int groups = renumber(group);
    if (groups < graph.nodes()) {
      int[] coarser = partition(graph.contract(group, groups), resolution, rng);
      Arrays.setAll(group, node -> coarser[group[node]]);
    }
    return group;
  }

  /** Moves single nodes to the neighbouring group that gains most, until none gains. */
  static void moveNodes(Affinity graph, int[] group, double resolution, Rng rng) {
    double[] strength = graph.strengths();
    double[] groupStrength = new double[graph.nodes()];
    for (int node = 0; node < group.length; node++) {
      groupStrength[group[node]] += strength[node];
    }
    double scale = resolution / Math.max(1e-100, Arrays.stream(strength).sum());
    Affinity.Tally tally = new Affinity.Tally(graph.nodes());
    boolean moved = true;
    for (int pass = 0; pass < MOST_PASSES && moved; pass++) {
      moved = false;
      for (int node : rng.permutation(graph.nodes())) {
        int old = group[node];
        group[node] = Blocks.NONE;
        groupStrength[old] -= strength[node];
        tally.clear();
        tally.addNeighbours(graph, node, group);
        int best = old;
        double bestGain = tally.weight[old] - scale * strength[node] * groupStrength[old];
        for (int i = 0; i < tally.count; i++) {
          int g = tally.groups[i];
          double gain = tally.weight[g] - scale * strength[node] * groupStrength[g];
          if (gain > bestGain) {
            best = g;
            bestGain = gain;
          }
        }
        group[node] = best;
        groupStrength[best] += strength[node];
        moved |= best != old;
      }
    }
  }

  /** Numbers the groups from 0 in order of appearance, and returns how many there are. */
  static int renumber(int[] group) {
    int[] number = new int[Arrays.stream(group).max().orElse(0) + 1];
    int groups = 0;
    for (int node = 0; node < group.length; node++) {
      if (number[group[node]] == 0) {
        number[group[node]] = ++groups;
      }
      group[node] = number[group[node]] - 1;
    }
    return groups;
  }
}
