package org.latens.network.internal.em;

import java.util.Arrays;
import org.latens.network.internal.lasso.PairWeights;
import org.latens.network.internal.selection.Pairs;

/**
 * The M step's penalties: a pair's expected 1 / r, where r is beta_k if both act in block k and
 * epsilon otherwise. They are scaled to be about 1 inside a typical block.
 */
final class BlockPenalties implements PairWeights {
  private static final long serialVersionUID = 1;

  private final long[] edges;
  private final double[] ofEdges;
  private final double[][] apart;
  private final double[] inside;
  private final double across;
  private final double least;

  BlockPenalties(BlockState state) {
    double scale = state.prior.inside();
    edges = state.graph.edges;
    apart = state.apart;
    across = scale / state.prior.across();
    inside =
        Arrays.stream(state.betas)
            .mapToDouble(beta -> scale * (beta[0] + beta[1] - 1) / (beta[0] - 1))
            .toArray();
    least = Math.min(across, Arrays.stream(inside).min().orElse(across));
    ofEdges = new double[edges.length];
    double[] together = new double[inside.length];
    for (int i = 0; i < edges.length; i++) {
      state.together(Pairs.first(edges[i]), Pairs.second(edges[i]), together);
      ofEdges[i] = across;
      for (int k = 0; k < inside.length; k++) {
        ofEdges[i] += together[k] * (inside[k] - across);
      }
    }
  }

  @Override
  public double of(int a, int b) {
    int edge = Arrays.binarySearch(edges, Pairs.code(a, b));
    if (edge >= 0) {
      return ofEdges[edge];
    }
    double weight = across;
    for (int k = 0; k < inside.length; k++) {
      weight += apart[a][k] * apart[b][k] * (inside[k] - across);
    }
    return weight;
  }

  @Override
  public double least() {
    return least;
  }
}
