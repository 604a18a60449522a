package org.latens.network.internal.community;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A sparse weighted graph, from which starting points and moves are proposed. */
final class Affinity implements Serializable {
  private static final long serialVersionUID = 1;

  private static final double LEAST_PROBABILITY = 0.02;

  /** Dropping weights below this share of their nodes' strength keeps a widened graph sparse. */
  private static final double LEAST_SHARE = 5e-4;

  final int[][] neighbours;
  final double[][] weights;

  Affinity(int[][] neighbours, double[][] weights) {
    this.neighbours = neighbours;
    this.weights = weights;
  }

  /** Each likely pair's expected size of edge, at the last update of the rates. */
  static Affinity of(Rates rates) {
    return of(
        rates.evidence,
        pair -> rates.probability(pair) < LEAST_PROBABILITY ? 0 : expectedSize(rates, pair));
  }

  /** The graph of the listed pairs whose weight is above 0. */
  static Affinity of(PairEvidence evidence, IntToDoubleFunction weightOfPair) {
    double[] byPair = IntStream.range(0, evidence.pairs()).mapToDouble(weightOfPair).toArray();
    int[][] neighbours = new int[evidence.nodes][];
    double[][] weights = new double[evidence.nodes][];
    for (int node = 0; node < evidence.nodes; node++) {
      int[] kept =
          IntStream.range(evidence.start[node], evidence.start[node + 1])
              .filter(at -> byPair[evidence.pair[at]] > 0)
              .toArray();
      neighbours[node] = Arrays.stream(kept).map(at -> evidence.neighbour[at]).toArray();
      weights[node] = Arrays.stream(kept).mapToDouble(at -> byPair[evidence.pair[at]]).toArray();
    }
    return new Affinity(neighbours, weights);
  }

  private static double expectedSize(Rates rates, int pair) {
    double size = 0;
    for (int kind = 0; kind < rates.evidence.kinds(); kind++) {
      double prior =
          rates.insideWeight[pair] * rates.blocks.insideKinds[kind]
              + rates.outsideWeight[pair] * rates.blocks.outsideKinds[kind];
      size += prior * rates.evidence.present[kind][pair] * rates.evidence.sizes[kind];
    }
    return size;
  }

  int nodes() {
    return neighbours.length;
  }

  double[] strengths() {
    return Arrays.stream(weights).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
  }

  /**
   * Adds to each pair's weight what passes through one other node: w_ab + sum over c of w_ac w_cb /
   * s_c, for strengths s. A node then belongs where its neighbours' neighbours are, too.
   */
  Affinity withSharedNeighbours() {
    double[] strength = strengths();
    Affinity wider = new Affinity(new int[nodes()][], new double[nodes()][]);
    Tally tally = new Tally(nodes());
    for (int node = 0; node < nodes(); node++) {
      tally.clear();
      for (int i = 0; i < neighbours[node].length; i++) {
        int via = neighbours[node][i];
        tally.add(via, weights[node][i]);
        for (int j = 0; j < neighbours[via].length; j++) {
          tally.add(neighbours[via][j], weights[node][i] * weights[via][j] / strength[via]);
        }
      }
      int a = node;
      wider.neighbours[a] =
          Arrays.stream(tally.groups, 0, tally.count)
              .filter(b -> b != a)
              .filter(b -> tally.weight[b] >= LEAST_SHARE * Math.sqrt(strength[a] * strength[b]))
              .toArray();
      wider.weights[a] =
          Arrays.stream(wider.neighbours[a]).mapToDouble(b -> tally.weight[b]).toArray();
    }
    return wider;
  }

  /** The graph of groups, where group[a] may be NONE. Weight inside a group stays as a loop. */
  Affinity contract(int[] group, int groups) {
    int[][] members = new int[groups][];
    int[] size = new int[groups];
    Arrays.stream(group).filter(g -> g >= 0).forEach(g -> size[g]++);
    Arrays.setAll(members, g -> new int[size[g]]);
    for (int node = nodes() - 1; node >= 0; node--) {
      if (group[node] >= 0) {
        members[group[node]][--size[group[node]]] = node;
      }
    }
    Affinity contracted = new Affinity(new int[groups][], new double[groups][]);
    Tally tally = new Tally(groups);
    for (int g = 0; g < groups; g++) {
      tally.clear();
      for (int node : members[g]) {
        tally.addNeighbours(this, node, group);
      }
      contracted.neighbours[g] = Arrays.copyOf(tally.groups, tally.count);
      contracted.weights[g] =
          Arrays.stream(contracted.neighbours[g]).mapToDouble(h -> tally.weight[h]).toArray();
    }
    return contracted;
  }

  /** Weight by group, cleared in time proportional to the groups touched. */
  static final class Tally {
    final double[] weight;
    final int[] groups;
    int count;

    Tally(int size) {
      weight = new double[size];
      groups = new int[size];
    }

    void addNeighbours(Affinity graph, int node, int[] group) {
      for (int i = 0; i < graph.neighbours[node].length; i++) {
        int g = group[graph.neighbours[node][i]];
        if (g >= 0) {
          add(g, graph.weights[node][i]);
        }
      }
    }

    void add(int group, double amount) {
      if (amount > 0) {
        if (weight[group] == 0) {
          groups[count++] = group;
        }
        weight[group] += amount;
      }
    }

    void clear() {
      while (count > 0) {
        weight[groups[--count]] = 0;
      }
    }
  }
}
