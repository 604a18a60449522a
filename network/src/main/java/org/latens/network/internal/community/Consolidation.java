package org.latens.network.internal.community;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;

/**
 * Revises the main communities by the strength of edges. The block model counts edges, and on real
 * data with many rows it finds weak ones everywhere: it then cuts broad communities into parts, and
 * cannot see the parts of a block that is already full. This step maximises weighted modularity.
 */
final class Consolidation {
  /** What may become of the number of communities. */
  enum Count {
    KEEP,
    LOWER,
    /** For dense graphs. In a sparse one, modularity would split blocks where chance left a gap. */
    FREE
  }

  private static final int FRESH_STARTS = 6;

  /** Blocks are joined if their tie is this many times what chance would give. */
  private static final double BROAD_RESOLUTION = 1.25;

  /** Two communities of average strength merge only on at least this many typical edges. */
  private static final double LEAST_EDGES_TO_MERGE = 3;

  /** A fresh start with this many times too many groups is not worth merging down. */
  private static final int MOST_EXCESS = 8;

  private final Affinity graph;
  private final Count rule;
  private final double leastResolution;
  private final double[] strength;
  private final double total;
  private final int count;
  private final Rng rng;

  private Consolidation(Affinity edges, int count, Count rule, Rng rng) {
    this.graph = rule == Count.FREE ? edges.withSharedNeighbours() : edges;
    this.leastResolution = leastResolution(edges, count);
    this.rule = rule;
    this.count = count;
    this.rng = rng;
    strength = graph.strengths();
    total = Arrays.stream(strength).sum();
  }

  /** The revised main community of each node, numbered from 0; NONE stays NONE. */
  static int[] of(Affinity whole, int[] main, Count rule, Rng rng) {
    int[] members = IntStream.range(0, main.length).filter(a -> main[a] != Blocks.NONE).toArray();
    int[] revised = new int[main.length];
    Arrays.setAll(revised, a -> Math.max(Blocks.NONE, Arrays.binarySearch(members, a)));
    int[] start = Arrays.stream(members).map(a -> main[a]).toArray();
    int count = Louvain.renumber(start);
    int[] best =
        count < 2
            ? start
            : new Consolidation(whole.contract(revised, members.length), count, rule, rng)
                .revise(start);
    Arrays.setAll(revised, a -> revised[a] == Blocks.NONE ? Blocks.NONE : best[revised[a]]);
    return revised;
  }

  private int[] revise(int[] start) {
    boolean keepCount = rule == Count.KEEP;
    double fitted = fittedResolution(start);
    if (!(fitted > 0)) {
      return start;
    }
    // The fitted resolution would keep every block apart.
    double resolution =
        keepCount ? fitted : Math.min(fitted, Math.max(BROAD_RESOLUTION, leastResolution));
    int[] best = start;
    for (int attempt = 0; attempt <= FRESH_STARTS; attempt++) {
      int[] group = attempt == 0 ? start.clone() : Louvain.partition(graph, resolution, rng);
      if (Louvain.renumber(group) <= MOST_EXCESS * count) {
        Louvain.moveNodes(graph, group, resolution, rng);
        mergeDown(group, resolution);
        if (rule == Count.FREE) {
          dissolveSmall(group, start);
        }
        Louvain.moveNodes(graph, group, resolution, rng);
        boolean allowed = Louvain.renumber(group) == count || !keepCount;
        if (allowed && modularity(group, resolution) > modularity(best, resolution) + 1e-9) {
          best = group;
        }
      }
    }
    return best;
  }

  /**
   * The resolution at which modularity is the likelihood of a planted partition like this one
   * (Newman, 2016): the logarithmic mean of strength over chance, inside and outside.
   */
  private double fittedResolution(int[] group) {
    double inside = modularity(group, 0);
    double chance = inside - modularity(group, 1);
    double ratioInside = inside / chance;
    double ratioOutside = Math.max(1e-3, (1 - inside) / (1 - chance));
    return (ratioInside - ratioOutside) / Math.log(ratioInside / ratioOutside);
  }

  private static double leastResolution(Affinity edges, int count) {
    double total = Arrays.stream(edges.strengths()).sum();
    double squares =
        Arrays.stream(edges.weights).flatMapToDouble(Arrays::stream).map(w -> w * w).sum();
    return LEAST_EDGES_TO_MERGE * (squares / total) * count * count / total;
  }

  private double modularity(int[] group, double resolution) {
    double[] groupStrength = new double[group.length];
    double inside = 0;
    for (int a = 0; a < group.length; a++) {
      groupStrength[group[a]] += strength[a] / total;
      for (int i = 0; i < graph.neighbours[a].length; i++) {
        inside += group[graph.neighbours[a][i]] == group[a] ? graph.weights[a][i] : 0;
      }
    }
    return inside / total - resolution * Arrays.stream(groupStrength).map(s -> s * s).sum();
  }

  /** Merges the best pair while there are too many groups, or, if allowed, while that gains. */
  private void mergeDown(int[] group, double resolution) {
    int groups = Louvain.renumber(group);
    Affinity contracted = graph.contract(group, groups);
    double[] strengths = contracted.strengths();
    double[][] gain = new double[groups][groups];
    for (int g = 0; g < groups; g++) {
      for (int h = 0; h < groups; h++) {
        gain[g][h] =
            g == h ? Double.NEGATIVE_INFINITY : -resolution * strengths[g] * strengths[h] / total;
      }
      for (int i = 0; i < contracted.neighbours[g].length; i++) {
        gain[g][contracted.neighbours[g][i]] += contracted.weights[g][i];
      }
    }
    for (int left = groups; left > (rule == Count.KEEP ? count : 1); left--) {
      int[] pair = largest(gain);
      if ((left <= count || rule == Count.FREE) && gain[pair[0]][pair[1]] <= 0) {
        return;
      }
      for (int h = 0; h < groups; h++) {
        gain[pair[0]][h] += gain[pair[1]][h];
        gain[h][pair[0]] = gain[pair[0]][h];
        gain[h][pair[1]] = Double.NEGATIVE_INFINITY;
      }
      Arrays.fill(gain[pair[1]], Double.NEGATIVE_INFINITY);
      Arrays.setAll(group, a -> group[a] == pair[1] ? pair[0] : group[a]);
    }
  }

  /** Nodes of a group too small for a community go where most of their block went. */
  private void dissolveSmall(int[] group, int[] block) {
    int[] size = new int[Louvain.renumber(group)];
    Arrays.stream(group).forEach(g -> size[g]++);
    int[] successor = Blocks.successors(block, group, count, size.length);
    Arrays.setAll(
        group, a -> size[group[a]] < Search.LEAST_MEMBERS ? successor[block[a]] : group[a]);
  }

  private static int[] largest(double[][] gain) {
    int[] pair = {0, 0};
    for (int g = 0; g < gain.length; g++) {
      for (int h = 0; h < g; h++) {
        if (gain[g][h] > gain[pair[0]][pair[1]]) {
          pair = new int[] {g, h};
        }
      }
    }
    return pair;
  }
}
