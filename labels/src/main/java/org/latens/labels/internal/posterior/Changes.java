package org.latens.labels.internal.posterior;

import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.noise.ExpectedF1;
import org.latens.labels.internal.noise.Scored;

/**
 * Which cells the corrected table has. Changes share the error in the level of the log odds, so
 * they could all be wrong together. A tag therefore stays as it stands unless even the posterior
 * mean of the odds for that, which lies a {@link Beliefs#margin} above the most probable, fails.
 */
final class Changes {
  private final Beliefs beliefs;
  private final Posterior posterior;
  private final Scored scored;

  Changes(Beliefs beliefs) {
    this.beliefs = beliefs;
    posterior = beliefs.posterior;
    scored = posterior.scored;
  }

  /** The tags with the best expected F1. */
  BitSet forBestF1() {
    double cut = Odds.logit(ExpectedF1.cut(scored.cells(), cell -> beliefs.probabilities[cell]));
    double toDrop = beliefs.margin(Design.STANDING);
    double toAdd =
        beliefs.mayBeComplete() ? Double.POSITIVE_INFINITY : beliefs.margin(Design.OTHER);
    BitSet taken = new BitSet();
    for (int row = 0; row < scored.rows(); row++) {
      for (int cell = scored.first(row); cell < scored.end(row); cell++) {
        if (posterior.answers[cell] != Tags.UNCHECKED) {
          taken.set(cell, posterior.answers[cell] == Tags.YES);
        } else if (!scored.hasEvidence(row, cell)) {
          taken.set(cell, scored.stands(cell));
        } else {
          taken.set(cell, beliefs.logOdds(cell) + (scored.stands(cell) ? toDrop : -toAdd) > cut);
        }
      }
    }
    return taken;
  }

  /** Each row's standing class, or its likeliest other one. */
  BitSet oneForEachRow(Checks checks) {
    double margin = beliefs.margin(Design.STANDING);
    BitSet taken = new BitSet();
    for (int row = 0; row < scored.rows(); row++) {
      int standing = likeliest(row, scored::stands);
      int rival = likeliest(row, cell -> !scored.stands(cell));
      int choice = lead(row, standing, rival) + margin > 0 ? standing : rival;
      if (checks.answered(row, Tags.YES).length > 0) {
        IntStream.range(scored.first(row), scored.end(row))
            .filter(cell -> posterior.answers[cell] == Tags.YES)
            .forEach(taken::set);
      } else if (choice >= 0) {
        taken.set(choice);
      }
    }
    return taken;
  }

  /** The log odds of a row's standing class against its rival. Either may be lacking. */
  private double lead(int row, int standing, int rival) {
    if (standing < 0) {
      return Double.NEGATIVE_INFINITY;
    }
    if (rival < 0 || !scored.hasEvidence(row, standing)) {
      return Double.POSITIVE_INFINITY;
    }
    double others =
        IntStream.range(scored.first(row), scored.end(row))
            .filter(cell -> cell != standing)
            .mapToDouble(cell -> beliefs.probabilities[cell])
            .sum();
    return beliefs.logOdds(standing) - Math.log(beliefs.probabilities[rival] / others);
  }

  /** Among a row's cells that pass a test and can be true; -1 if there is none. */
  private int likeliest(int row, IntPredicate counts) {
    int best = -1;
    for (int cell = scored.first(row); cell < scored.end(row); cell++) {
      if (counts.test(cell)
          && beliefs.probabilities[cell] > (best < 0 ? 0 : beliefs.probabilities[best])) {
        best = cell;
      }
    }
    return best;
  }
}
