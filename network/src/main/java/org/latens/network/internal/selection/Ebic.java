package org.latens.network.internal.selection;

import java.util.List;
import org.latens.network.internal.selection.PenalisedModel.Effort;

/** The extended Bayesian information criterion, as each model defines it. */
record Ebic<F extends Fit>(PenalisedModel<F> model) implements Criterion<F> {
  @Override
  public double[] scores(double[] penalties, List<F> fits) {
    return fits.stream().mapToDouble(model::ebic).toArray();
  }

  @Override
  public boolean settled(List<Double> scores) {
    return scores.get(scores.size() - 1).isInfinite();
  }

  @Override
  public Effort effort() {
    return Effort.SCORED;
  }
}
