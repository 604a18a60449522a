package org.latens.network.internal.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Rng;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.internal.Link;
import org.latens.network.internal.community.Cover;
import org.latens.network.internal.posterior.Slab;

/** The temporal network: the autoregression's slopes and their errors, under the edges' prior. */
final class Lags {
  /** The sampler draws about this many weights, in 150 to 1,000 sweeps. */
  private static final int DRAWS = 150_000;

  private Lags() {}

  /** A link for each ordered pair that has data, from the earlier variable to the later. */
  static List<Link> of(Innovations data, Cover cover, Run run) {
    Panel panel = data.panel;
    Autoregression fit = data.jackknife.whole;
    int size = panel.size();
    int[][] classes = new int[size][size];
    for (int j = 0; j < size; j++) {
      int to = j;
      Arrays.setAll(
          classes[j], from -> fit.hasNoise(to) ? classOf(panel, cover, to, from) : LagSampler.NONE);
    }
    // Least squares gives target j's slopes the covariance noise[j] x precision.
    double[] noise = new double[size];
    Arrays.setAll(
        noise,
        j -> (Math.max(0, fit.innovations[j][j]) + Squares.RIDGE) / (panel.units.length - size));
    double[][] usual =
        Squares.of(
            size, (j, k) -> classes[j][k] == LagSampler.NONE ? 0 : noise[j] * fit.precision[k][k]);
    double[][] inflation =
        data.jackknife.inflation(
            data.jackknife.variances(fit.slopes, g -> data.jackknife.parts.get(g).slopes), usual);
    double[][] excess =
        Squares.of(
            size,
            (j, k) ->
                usual[j][k]
                    * (inflation[j][k]
                            * Jackknife.costOfMissing(panel.pairs.presence()[size + j][k])
                        - 1));
    // What exceeds it is independent from slope to slope, as random slopes are.
    double[][][] precisions =
        Parallel.map(
                run.threads(),
                size,
                j ->
                    Cholesky.of(
                            Squares.of(
                                size,
                                (k, l) ->
                                    fit.scale(j, k)
                                        * fit.scale(j, l)
                                        * (noise[j] * fit.precision[k][l]
                                            + (k == l ? excess[j][k] : 0))))
                        .inverse())
            .toArray(double[][][]::new);
    double[] known =
        IntStream.range(0, size * size)
            .filter(e -> classes[e / size][e % size] != LagSampler.NONE)
            .mapToDouble(e -> precisions[e / size][e % size][e % size])
            .sorted()
            .toArray();
    if (known.length == 0) {
      return List.of();
    }
    LagSampler sampler =
        new LagSampler(fit.weights(), precisions, classes, new Slab(known[known.length / 2]));
    sampler.run(Math.max(150, Math.min(1000, DRAWS / known.length)), Rng.of(run.seed(), "lags"));
    List<Link> links = new ArrayList<>();
    for (int j = 0; j < size; j++) {
      for (int k = 0; k < size; k++) {
        if (classes[j][k] != LagSampler.NONE) {
          double probability = sampler.probabilities[j][k];
          links.add(new Link(k, j, sampler.means[j][k], probability > 1 - 1e-9 ? 1 : probability));
        }
      }
    }
    return links;
  }

  private static int classOf(Panel panel, Cover cover, int to, int from) {
    double seen = panel.pairs.presence()[panel.size() + to][from] * panel.units.length;
    if (!panel.varies(from) || seen < Panel.LEAST_PAIRS_OF_EDGE) {
      return LagSampler.NONE;
    }
    if (to == from) {
      return LagSampler.OWN;
    }
    boolean shared =
        Arrays.stream(cover.of(to))
            .anyMatch(k -> Arrays.stream(cover.of(from)).anyMatch(l -> k == l));
    return shared ? LagSampler.INSIDE : LagSampler.OUTSIDE;
  }
}
