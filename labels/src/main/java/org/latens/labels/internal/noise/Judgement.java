package org.latens.labels.internal.noise;

import java.util.List;
import org.latens.core.Run;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;

/** The probability that each candidate is true, from held-out scores, candidates and verdicts. */
public final class Judgement {
  private static final String STAGE = "judging tags";

  private final Likeness likeness;
  private final Correction correction;
  private final Targets posterior;
  private final long seed;

  /**
   * Judges every tag.
   *
   * @param scores for each of some models, its scores for the rows, none of which it trained on
   * @param features the rows, scaled so that distances between them mean something
   */
  public Judgement(List<float[][]> scores, Tags tags, Rows features, Run run) {
    run.monitor().progress(STAGE, 0, 3);
    float[][] estimates =
        new BlendFit(scores, Targets.candidates(tags), run.threads()).heldOutEstimates();
    run.monitor().progress(STAGE, 1, 3);
    double[][] logOdds = NoiseSearch.logOdds(tags, estimates, run);
    run.monitor().progress(STAGE, 2, 3);
    seed = run.seed();
    likeness = new Likeness(features, estimates, tags, seed);
    correction = new Correction(tags, logOdds, likeness, run);
    posterior = correction.posterior();
    run.monitor().progress(STAGE, 3, 3);
  }

  public Targets posterior() {
    return posterior;
  }

  public List<ReviewOrder.Pick> reviewOrder() {
    return ReviewOrder.of(correction, likeness, posterior, seed);
  }
}
