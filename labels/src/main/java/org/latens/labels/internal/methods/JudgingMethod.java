package org.latens.labels.internal.methods;

import org.latens.core.Run;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.noise.Judgement;
import org.latens.labels.internal.noise.Testimony;

/** A method that judges the tags as part of its training, so that cleaning costs nothing more. */
public interface JudgingMethod extends Method {
  /** A fit for unscaled rows, and the judgement of the {@link Tags#of tags} of every row. */
  record Judged(Fit fit, Judgement judgement) {}

  Judged fitAndJudge(Training unscaled, Testimony testimony, Settings settings, Run run);
}
