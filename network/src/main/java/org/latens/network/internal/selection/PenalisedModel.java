package org.latens.network.internal.selection;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.latens.network.internal.Link;
import org.latens.network.internal.data.Design;

/**
 * A penalised likelihood on some data. Penalties are on the scale of a correlation. A model keeps
 * no state between calls: a warm start is an earlier fit.
 */
public interface PenalisedModel<F extends Fit> {
  /** A model of all but some rows, and the loss of its fits on those rows. */
  record Fold<F extends Fit>(
      PenalisedModel<F> training, Effort effort, ToDoubleFunction<F> heldOutLoss) {}

  /** How exactly to solve, and whether the fits will be asked for their EBIC. */
  enum Effort {
    /** Enough to tell the graphs along a path apart. */
    GRAPH,
    /** The same, with each fit's EBIC. */
    SCORED,
    /** For the fit that is reported, with its EBIC. */
    FINAL;

    /** The largest gap at which a solver may stop. */
    public double tolerance(double penalty) {
      double loosest = this == FINAL ? 1e-7 : 1e-4;
      return Math.max(1e-9, Math.min(loosest, penalty / 200));
    }
  }

  Design design();

  /** The least penalty that is known to give no edge. */
  double largestPenalty();

  /** One fit for each penalty, each starting from the one before. */
  List<F> path(double[] penalties, @Nullable F start, Effort effort);

  List<Link> links(F fit);

  /** The edges without their weights, as {@link Pairs#codes}. */
  default long[] pairs(F fit) {
    return Pairs.codes(links(fit));
  }

  /** Lower is better; infinite if the fit has too many parameters to be judged. */
  double ebic(F fit);

  /** More figures about the reported fit, for the summary. */
  default Map<String, Double> figures(F fit) {
    return Map.of();
  }

  /** The node at a gap's position. */
  default int nodeOf(Fit.Gap gap) {
    return gap.position();
  }

  /** The same model of these rows alone, on this machine. */
  PenalisedModel<F> onRows(int[] rows);

  Fold<F> split(int[] trainingRows, int[] heldOutRows);
}
