package org.latens.labels.internal.cluster;

import java.io.Serializable;
import java.util.List;
import org.latens.core.Run;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.job.Methods;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.model.Scorer;
import org.latens.labels.internal.noise.Judgement;

/** A learning method that trains on a cluster. It has one line in {@link ClusterLearner}. */
interface ClusterMethod extends Serializable {
  /** As many folds as the plain tool makes. */
  Folds EVERY_ROW = new Folds(5, 1, true);

  /**
   * A fit to scaled rows.
   *
   * @param foldScorers for each of the folds, a scorer that did not train on it; empty unless
   *     cross-fitting was asked for
   */
  record Trained(Fit fit, Folds folds, List<Scorer> foldScorers) {}

  /** The scaling that suits a sample, if the user has set none. */
  default Scale scaling(Training unscaled, Choice choice) {
    return Methods.named(choice.method()).scaling();
  }

  Trained train(Corpus corpus, Choice choice, boolean crossFit, Run run);

  /** Judges a block's tags, given its out-of-fold scores. */
  default Judgement judge(Block block, float[][] heldOut, Run run) {
    return Judgement.of(List.<float[][]>of(heldOut), block.rows(), block.testimony(), run);
  }

  /** One fold to choose settings on, which lies inside the sample. */
  static Folds forChoosing(Layout layout) {
    return new Folds(1, Math.min(0.15, layout.sampleShare()), layout.sampleShare() == 1);
  }
}
