package org.latens.network.internal.em;

import java.util.Arrays;
import org.latens.network.internal.lasso.PairWeights;

/**
 * The M step's penalties. A pair's expected density is r = epsilon + sum_k pi_ak pi_bk (beta_k -
 * epsilon), and its penalty goes with sqrt(log(1 + 1 / r)): the size that noise reaches once among
 * 1 / r pairs. The paper's 1 / r lets a denser block lower its own penalty until it is complete.
 * The scale is 1 inside a typical block.
 */
final class BlockPenalties implements PairWeights {
  private static final long serialVersionUID = 1;

  private final double[][] shares;
  private final double[] inside;
  private final double across;
  private final double typical;
  private final double mean;

  BlockPenalties(BlockState state) {
    shares = state.shares();
    across = state.prior.across();
    mean = (state.graph.size() + 1) / (state.graph.pairs() + 2);
    typical = Math.log1p(1 / state.prior.inside());
    inside =
        Arrays.stream(state.betas)
            .mapToDouble(beta -> Math.max(across, beta[0] / (beta[0] + beta[1])))
            .toArray();
  }

  @Override
  public double of(int a, int b) {
    return at(density(a, b));
  }

  @Override
  public double logLift(int a, int b) {
    return Math.log(density(a, b) / mean);
  }

  private double density(int a, int b) {
    double density = across;
    for (int k = 0; k < inside.length; k++) {
      density += shares[a][k] * shares[b][k] * (inside[k] - across);
    }
    return density;
  }

  @Override
  public double least() {
    return at(Arrays.stream(inside).max().orElse(across));
  }

  double most() {
    return at(across);
  }

  private double at(double density) {
    return Math.sqrt(Math.log1p(1 / density) / typical);
  }
}
