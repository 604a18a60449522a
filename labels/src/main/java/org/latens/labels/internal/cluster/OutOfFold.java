package org.latens.labels.internal.cluster;

import java.io.Serializable;
import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.model.MeanScorer;
import org.latens.labels.internal.model.Scorer;

/** Scores each row with the model that did not train on it. */
final class OutOfFold implements Serializable {
  private static final long serialVersionUID = 1;

  private final Folds folds;
  private final List<Packed<Scorer>> scorers;

  OutOfFold(Folds folds, List<Scorer> scorers) {
    this.folds = folds;
    this.scorers = scorers.stream().map(scorer -> Packed.of(scorer)).toList();
  }

  /** Every row of the block must be in a fold. */
  float[][] scores(Block block) {
    Rows rows = block.rows();
    float[][] scores = new float[block.size()][];
    for (int fold = 0; fold < folds.count(); fold++) {
      int[] heldOut = block.positionsIn(folds, fold);
      FloatBlock some = scorers.get(fold).get().score(rows.select(heldOut), 1);
      for (int i = 0; i < heldOut.length; i++) {
        scores[heldOut[i]] = Holdout.row(some, i);
      }
    }
    return scores;
  }

  /** The mean of the models, for new rows. */
  Scorer mean() {
    return MeanScorer.of(scorers.stream().map(Packed::get).toList());
  }
}
