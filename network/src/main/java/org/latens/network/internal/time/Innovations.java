package org.latens.network.internal.time;

import java.util.Arrays;
import org.latens.core.internal.Rng;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Vectors;

/** What the earlier row leaves unexplained of each row: the data of the contemporaneous network. */
public final class Innovations extends Layer {
  private static final long serialVersionUID = 1;

  final Panel panel;
  final Jackknife jackknife;
  private final int threads;

  private Innovations(Panel panel, Jackknife jackknife, int threads) {
    super(
        panel.nodes,
        residuals(panel, jackknife.whole),
        units(panel),
        jackknife.whole.innovations,
        worth(panel, jackknife));
    this.panel = panel;
    this.jackknife = jackknife;
    this.threads = threads;
  }

  public static Innovations of(Panel panel, int threads) {
    return new Innovations(panel, new Jackknife(panel, threads), threads);
  }

  private static double[][] residuals(Panel panel, Autoregression fit) {
    int size = panel.size();
    double[][] residuals = new double[size][panel.units.length];
    for (int j = 0; j < size; j++) {
      if (fit.hasNoise(j)) {
        Vectors.add(1, panel.pairs.values()[size + j], residuals[j]);
        for (int k = 0; k < size; k++) {
          Vectors.add(-fit.slopes[j][k], panel.pairs.values()[k], residuals[j]);
        }
      }
    }
    return residuals;
  }

  private static int[] units(Panel panel) {
    int[] distinct = panel.distinctUnits();
    return Arrays.stream(panel.units).map(unit -> Arrays.binarySearch(distinct, unit)).toArray();
  }

  /**
   * From n independent rows, a partial correlation's Fisher transform has the variance 1 / (n - p).
   */
  private static double[][] worth(Panel panel, Jackknife jackknife) {
    int size = panel.size();
    int free = panel.units.length - 2 * size;
    double[][] inflation =
        jackknife.inflation(
            jackknife.variances(
                jackknife.whole.partialScores(), g -> jackknife.parts.get(g).partialScores()),
            Squares.of(
                size,
                (i, j) ->
                    i != j && jackknife.whole.hasNoise(i) && jackknife.whole.hasNoise(j)
                        ? 1.0 / free
                        : 0));
    return Squares.of(
        size,
        (i, j) ->
            (size + free / inflation[i][j])
                / Jackknife.costOfMissing(panel.pairs.presence()[size + i][size + j]));
  }

  public boolean isWithinSubjects() {
    return panel.plan.separates();
  }

  @Override
  public Design subsample(double share, Rng rng) {
    return part(share, rng);
  }

  /** A random share of the units. However few they are, one is left out. */
  Innovations part(double share, Rng rng) {
    int[] all =
        panel.plan.inBlocks()
            ? panel.distinctUnits()
            : panel.series.stream().mapToInt(Panel.Series::subject).distinct().sorted().toArray();
    int[] order = rng.permutation(all.length);
    long kept = Math.max(1, Math.min(all.length - 1, Math.round(share * all.length)));
    return of(panel.select(unit -> order[Arrays.binarySearch(all, unit)] < kept), threads);
  }
}
