package org.latens.network.internal.em;

import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import org.latens.network.internal.community.Cover;
import org.latens.network.internal.lasso.LassoFit;
import org.latens.network.internal.lasso.LassoModel;
import org.latens.network.internal.lasso.PairWeights;
import org.latens.network.internal.selection.Pairs;
import org.latens.network.internal.selection.PenalisedModel.Effort;
import org.latens.network.internal.selection.TwoStep;

/** What the block model sees of the data: edges, each present to a degree y above 0 and up to 1. */
final class Graph {
  /** As {@link Pairs#codes}. */
  final long[] edges;

  final double[] presence;
  final int[][] neighbours;

  Graph(int nodes, SortedMap<Long, Double> presenceByPair) {
    edges = presenceByPair.keySet().stream().mapToLong(Long::longValue).toArray();
    presence = presenceByPair.values().stream().mapToDouble(Double::doubleValue).toArray();
    int[] degrees = new int[nodes];
    for (long edge : edges) {
      degrees[Pairs.first(edge)]++;
      degrees[Pairs.second(edge)]++;
    }
    neighbours = Arrays.stream(degrees).mapToObj(int[]::new).toArray(int[][]::new);
    for (long edge : edges) {
      neighbours[Pairs.first(edge)][--degrees[Pairs.first(edge)]] = Pairs.second(edge);
      neighbours[Pairs.second(edge)][--degrees[Pairs.second(edge)]] = Pairs.first(edge);
    }
  }

  /**
   * Grades each pair by the largest penalty of its own that it withstands: 0 at the start's, and 1
   * from twice that. Had it only to be in the M step's graph, a pair inside a block would get in
   * more easily, and the blocks would confirm themselves.
   */
  static Graph of(LassoModel model, PairWeights weights, double mostWeight, TwoStep start) {
    double floor = start.penalty();
    SortedMap<Long, Double> presence = new TreeMap<>();
    LassoFit fit = null;
    for (double level = 2 * floor / weights.least();
        level > floor / mostWeight;
        level *= TwoStep.STEP) {
      fit = model.path(new double[] {level}, fit, Effort.GRAPH).get(0);
      for (long pair : model.pairs(fit)) {
        double withstood = level * weights.of(Pairs.first(pair), Pairs.second(pair));
        presence.putIfAbsent(pair, Math.min(1, withstood / floor - 1));
      }
    }
    presence.values().removeIf(degree -> degree <= 0);
    Cover cover = start.cover();
    presence
        .keySet()
        .removeIf(
            pair -> Math.min(cover.main(Pairs.first(pair)), cover.main(Pairs.second(pair))) < 0);
    return new Graph(model.design().nodes().size(), presence);
  }

  int nodes() {
    return neighbours.length;
  }

  double pairs() {
    return nodes() * (nodes() - 1.0) / 2;
  }

  /** The number of edges, each counted for its presence. */
  double size() {
    return Arrays.stream(presence).sum();
  }
}
