package org.latens.network.internal.selection;

import java.util.List;
import org.latens.network.internal.selection.PenalisedModel.Effort;

/** Scores the fits along one path, which it is shown in order, a few at a time. */
interface Criterion<F extends Fit> {
  double[] scores(double[] penalties, List<F> fits);

  /** The position of the best of all the scores so far; the earliest of those that tie. */
  default int best(List<Double> scores) {
    int best = 0;
    for (int i = 1; i < scores.size(); i++) {
      // Fits with the same graph differ only by the solver's tolerance.
      if (scores.get(i) + 1e-9 * Math.abs(scores.get(i)) < scores.get(best)) {
        best = i;
      }
    }
    return best;
  }

  /** Whether no smaller penalty can change the choice. */
  default boolean settled(List<Double> scores) {
    return false;
  }

  default Effort effort() {
    return Effort.GRAPH;
  }
}
