package org.latens.network.internal.selection;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.LogGamma;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.internal.data.Design;

/**
 * The extended BIC of a graph, summed over its nodes' regressions. Each is refitted on its
 * neighbours without the penalty: shrunken coefficients would make a strong edge pay for many false
 * ones, and the empty graph would win.
 */
public final class RefitEbic {
  /** An exact fit would otherwise be worth an infinite likelihood. */
  private static final double LEAST_VARIANCE = 1e-8;

  private final double samples;
  private final double pairs;

  /** 2 gamma, with gamma = 1/2 or the larger one that Chen and Chen (2008) need if p > n. */
  private final double strictness;

  private double sum;
  private double edges;

  public RefitEbic(Design design) {
    samples = design.effectiveSamples();
    double others = design.nodes().size() - 1;
    pairs = design.columns() * (design.columns() - 1.0) / 2;
    strictness = Math.max(1, 2 - Math.log(samples) / Math.log(Math.max(2, others)));
  }

  /** Counts a regression for half, since each pair is in two of them. */
  public void add(double deviance, int neighbours, int parameters, int outputs) {
    // As in the corrected AIC, a regression that uses up its rows pays more for each predictor.
    double spare = samples - 1 - (double) parameters / outputs;
    double cost = parameters * Math.log(samples) * samples / spare;
    sum += spare <= 0 ? Double.POSITIVE_INFINITY : (deviance + cost) / 2;
    edges += neighbours / 2.0;
  }

  /**
   * Adds the cost of naming the edges among all pairs, log C(pairs, edges).
   *
   * @param foreseen the log of how much likelier a prior makes these edges than any others
   */
  public double total(double foreseen) {
    double named = Math.min(edges, pairs / 2);
    double logGraphs =
        LogGamma.value(pairs + 1) - LogGamma.value(named + 1) - LogGamma.value(pairs - named + 1);
    return sum + strictness * (logGraphs - foreseen);
  }

  /** n log(1 - R^2), from the predictors' correlations with each other and with the response. */
  public static double normalDeviance(
      double[][] among, double[] withResponse, int[] support, double samples) {
    double[] targets = Arrays.stream(support).mapToDouble(i -> withResponse[i]).toArray();
    double[] slopes = Cholesky.of(among, support, LEAST_VARIANCE).solve(targets);
    double unexplained = 1;
    for (int i = 0; i < support.length; i++) {
      unexplained -= slopes[i] * targets[i];
    }
    return samples * Math.log(Math.max(LEAST_VARIANCE, unexplained));
  }
}
