package org.latens.labels.internal.methods;

import java.util.List;
import org.latens.core.Run;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.model.Fit;

/**
 * A method that supplies held-out scores and fits targets, and leaves the judging to its caller.
 */
public interface TargetMethod extends Method {
  /** Learns the targets of unscaled rows. */
  Learnt learn(Training training, Targets targets, Holdout holdout, Settings settings, Run run);

  /** What was learnt from some targets. */
  interface Learnt {
    /** For each of some models, its scores for the holdout's rows, none of which it trained on. */
    List<float[][]> heldOut();

    /** The same models' scores for unscaled rows that they never saw. */
    List<FloatBlock> scores(Rows rows);

    /** The rows that were learnt, scaled so that distances between them mean something. */
    Rows scaled();

    /** Other rows, scaled likewise. */
    Rows scaled(Rows rows);

    /** Learns better targets for the same rows, and says whether it could. */
    boolean relearn(Targets targets);

    /** A scorer of unscaled rows, given the probabilities of the held-out rows' true labels. */
    Fit fit(Targets judged);
  }
}
