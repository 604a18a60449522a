package org.latens.network.internal.selection;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Rng;
import org.latens.network.internal.selection.PenalisedModel.Effort;

/**
 * StARS (Liu, Roeder and Wasserman, 2010): the smallest penalty before the graphs of two subsamples
 * disagree on more than a twentieth of the pairs.
 */
final class Stars<F extends Fit> implements Criterion<F> {
  private static final int SUBSAMPLES = 20;
  private static final double MOST_INSTABILITY = 0.05;

  private final PenalisedModel<F> model;
  private final Run run;
  private final AtomicReferenceArray<F> starts = new AtomicReferenceArray<>(SUBSAMPLES);

  Stars(PenalisedModel<F> model, Run run) {
    this.model = model;
    this.run = run;
  }

  @Override
  public double[] scores(double[] penalties, List<F> fits) {
    List<long[][]> graphs = Parallel.map(run.threads(), SUBSAMPLES, s -> graphs(s, penalties));
    double[] scores = new double[penalties.length];
    Arrays.setAll(
        scores,
        i -> instability(graphs.stream().flatMapToLong(g -> Arrays.stream(g[i])).toArray()));
    return scores;
  }

  @Override
  public int best(List<Double> scores) {
    int best = 0;
    while (best + 1 < scores.size()
        && Math.max(scores.get(best), scores.get(best + 1)) <= MOST_INSTABILITY) {
      best++;
    }
    return best;
  }

  @Override
  public boolean settled(List<Double> scores) {
    return best(scores) < scores.size() - 1;
  }

  private long[][] graphs(int subsample, double[] penalties) {
    int all = model.design().rows();
    int size = (int) Math.min(0.8 * all, 10 * Math.sqrt(all));
    int[] rows = Arrays.copyOf(Rng.of(run.seed(), "StARS", subsample).permutation(all), size);
    Arrays.sort(rows);
    PenalisedModel<F> part = model.onRows(rows);
    List<F> fits = part.path(penalties, starts.get(subsample), Effort.GRAPH);
    starts.set(subsample, fits.get(fits.size() - 1));
    return fits.stream().map(part::pairs).toArray(long[][]::new);
  }

  /** The mean over pairs of 2 t (1 - t), where t is the share of subsamples with that edge. */
  private double instability(long[] edges) {
    Arrays.sort(edges);
    double sum = 0;
    int first = 0;
    for (int i = 1; i <= edges.length; i++) {
      if (i == edges.length || edges[i] != edges[first]) {
        double share = (double) (i - first) / SUBSAMPLES;
        sum += 2 * share * (1 - share);
        first = i;
      }
    }
    double nodes = model.design().nodes().size();
    return sum / (nodes * (nodes - 1) / 2);
  }
}
