package org.latens.network.internal.selection;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Rng;

/** The mean loss on held-out rows over five folds. Only each fold's last fit is kept. */
final class CrossValidation<F extends Fit> implements Criterion<F> {
  private static final int FOLDS = 5;

  private final PenalisedModel<F> model;
  private final int threads;
  private final int[] places;
  private final AtomicReferenceArray<F> starts = new AtomicReferenceArray<>(FOLDS);

  CrossValidation(PenalisedModel<F> model, Run run) {
    this.model = model;
    this.threads = run.threads();
    this.places = Rng.of(run.seed(), "penalty folds").permutation(model.design().rows());
  }

  @Override
  public double[] scores(double[] penalties, List<F> fits) {
    double[] means = new double[penalties.length];
    for (double[] losses : Parallel.map(threads, FOLDS, fold -> losses(fold, penalties))) {
      Arrays.setAll(means, i -> means[i] + losses[i] / FOLDS);
    }
    return means;
  }

  private double[] losses(int fold, double[] penalties) {
    PenalisedModel.Fold<F> split = model.split(rows(fold, false), rows(fold, true));
    List<F> fits = split.training().path(penalties, starts.get(fold), split.effort());
    starts.set(fold, fits.get(fits.size() - 1));
    return fits.stream().mapToDouble(split.heldOutLoss()).toArray();
  }

  private int[] rows(int fold, boolean heldOut) {
    return IntStream.range(0, places.length)
        .filter(row -> (places[row] % FOLDS == fold) == heldOut)
        .toArray();
  }
}
