package org.latens.network.internal.em;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.latens.network.internal.community.Cover;
import org.latens.network.internal.community.Support;
import org.latens.network.internal.selection.Pairs;

/** Fits the block model to a graph by coordinate ascent, and reads communities from it. */
final class EStep {
  private static final int MOST_ITERATIONS = 200;
  private static final double TOLERANCE_PER_NODE = 1e-6;

  /** A share near 0 never recovers, so each fit starts with this much spread over all blocks. */
  private static final double SPREAD = 0.3;

  private static final double STRIDE_GROWTH = 1.6;

  /** The paper calls a node overlapping when two of its shares reach this. */
  private static final double SECOND_SHARE = 0.4;

  private EStep() {}

  /**
   * Most of a node's pairs are non-edges, which only echo its shares, so plain updates creep. The
   * stride therefore grows for as long as the ELBO rises, and a plain update follows if it does not
   * (Salakhutdinov and Roweis, 2003).
   */
  static BlockState fit(Graph graph, Prior prior, Cover start, DoubleConsumer trace) {
    BlockState state = initial(graph, prior, start);
    trace.accept(state.elbo);
    double stride = 1;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      BlockState next = advance(state, stride);
      boolean overshot = stride > 1 && !(next.elbo >= state.elbo);
      next = overshot ? advance(state, 1) : next;
      trace.accept(next.elbo);
      if (next.elbo - state.elbo < TOLERANCE_PER_NODE * graph.nodes()) {
        return next;
      }
      stride = overshot ? Math.max(1, stride / 4) : stride * STRIDE_GROWTH;
      state = next;
    }
    return state;
  }

  private static BlockState initial(Graph graph, Prior prior, Cover start) {
    int blocks = start.count();
    double[][] shares = new double[graph.nodes()][blocks];
    double[][] dirichlets = new double[graph.nodes()][blocks];
    for (int a = 0; a < graph.nodes(); a++) {
      Arrays.fill(shares[a], SPREAD / blocks);
      for (int k : start.of(a)) {
        shares[a][k] += (1 - SPREAD) / start.of(a).length;
      }
      BlockState.normalise(shares[a]);
      for (int k = 0; k < blocks; k++) {
        dirichlets[a][k] = prior.concentration() + (graph.nodes() - 1) * shares[a][k];
      }
    }
    double[][] betas = new double[blocks][];
    Arrays.setAll(betas, k -> new double[] {prior.edges(), prior.gaps()});
    return new BlockState(graph, prior, dirichlets, betas, shares);
  }

  private static BlockState advance(BlockState state, double stride) {
    double[][] dirichlets = state.nextDirichlets;
    if (stride > 1) {
      dirichlets = new double[dirichlets.length][];
      Arrays.setAll(dirichlets, a -> extrapolate(state, a, stride));
    }
    return new BlockState(state.graph, state.prior, dirichlets, state.nextBetas, state.apart);
  }

  /** Multiplies the update of a node's shares, in their logarithms, and keeps their total. */
  private static double[] extrapolate(BlockState state, int node, double stride) {
    double[] from = state.dirichlets[node];
    double[] to = state.nextDirichlets[node];
    double alpha = state.prior.concentration();
    double[] counts = new double[from.length];
    for (int k = 0; k < counts.length; k++) {
      double growth = Math.min(1, Math.max(-1, (stride - 1) * Math.log(to[k] / from[k])));
      counts[k] = (to[k] - alpha) * Math.exp(growth);
    }
    BlockState.normalise(counts);
    Arrays.setAll(counts, k -> alpha + (state.graph.nodes() - 1) * counts[k]);
    return counts;
  }

  /** Shares always sum to 1, so a membership also needs an edge that acts in that block. */
  static Cover cover(BlockState state, SortedMap<Integer, Support> evidence) {
    int nodes = state.graph.nodes();
    double[][] edgesInto = new double[nodes][state.betas.length];
    double[] together = new double[state.betas.length];
    for (int edge = 0; edge < state.graph.edges.length; edge++) {
      state.together(edge, together);
      for (int k = 0; k < together.length; k++) {
        edgesInto[Pairs.first(state.graph.edges[edge])][k] += together[k];
        edgesInto[Pairs.second(state.graph.edges[edge])][k] += together[k];
      }
    }
    double[][] shares = state.shares();
    int[][] memberships = new int[nodes][];
    for (int a = 0; a < nodes; a++) {
      memberships[a] = memberships(shares[a], edgesInto[a]);
    }
    return new Cover(memberships, shares, evidence);
  }

  private static int[] memberships(double[] shares, double[] edgesInto) {
    int[] joined =
        IntStream.range(0, shares.length)
            .filter(k -> edgesInto[k] >= 0.5)
            .boxed()
            .sorted(Comparator.comparingDouble(k -> -shares[k]))
            .mapToInt(Integer::intValue)
            .toArray();
    boolean two = joined.length > 1 && shares[joined[1]] >= SECOND_SHARE;
    return Arrays.copyOf(joined, Math.min(joined.length, two ? 2 : 1));
  }
}
