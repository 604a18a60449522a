package org.latens.labels.internal.noise;

import java.util.Arrays;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Tags;

/**
 * Which tags the corrected table has. A tag raises the expected F1 if its probability is above half
 * that F1. A change must pass this cut by the deviation that the checks leave in its log odds, so
 * the given tags stand where the evidence is weak. Rows that several people rated have no one set
 * of tags to fall back on, and need no margin.
 */
final class Changes {
  /** Slips show without checks, so the margin for dropping a tag is at most this. */
  private static final double WIDEST_MARGIN_TO_DROP = 1;

  private static final int ROUNDS = 4;

  private final Scored scored;
  private final Testimony testimony;
  private final float[] probabilities;
  private final double[] toDrop;
  private final double[] toAdd;

  /** {@code deviations} are those of {@link Calibration#deviations}. */
  Changes(Scored scored, Testimony testimony, float[] probabilities, double[][] deviations) {
    this.scored = scored;
    this.testimony = testimony;
    this.probabilities = probabilities;
    toDrop =
        Arrays.stream(deviations[Calibration.GIVEN])
            .map(deviation -> Math.min(WIDEST_MARGIN_TO_DROP, deviation))
            .toArray();
    toAdd = deviations[Calibration.ABSENT];
  }

  Judgement.Choice forBestF1() {
    Judgement.Choice choice = at(0.5);
    for (int round = 0; round < ROUNDS; round++) {
      choice = at(expectedF1(choice) / 2);
    }
    return choice;
  }

  /** Replaces a row's tag by its likeliest other label, if that is likelier by the margin. */
  Judgement.Choice oneForEachRow() {
    int[] chosen = new int[scored.rows()];
    for (int row = 0; row < chosen.length; row++) {
      int own = scored.starts[row];
      chosen[row] = scored.labels[own];
      if (testimony.answered(row, Tags.YES).length > 0) {
        chosen[row] = -1;
      } else if (probabilities[own] == 0 || scored.hasEvidence(row, chosen[row])) {
        double best = probabilities[own] * Math.exp(toDrop[chosen[row]]);
        chosen[row] = probabilities[own] == 0 ? -1 : chosen[row];
        for (int cell = own + 1; cell < scored.starts[row + 1]; cell++) {
          if (probabilities[cell] > best) {
            best = probabilities[cell];
            chosen[row] = scored.labels[cell];
          }
        }
      }
    }
    return (row, label, given, p) ->
        chosen[row] < 0 ? testimony.answer(row, label) == Tags.YES : label == chosen[row];
  }

  private Judgement.Choice at(double cut) {
    double logit = Odds.logit(cut);
    double[] keepFrom = Arrays.stream(toDrop).map(margin -> Odds.sigmoid(logit - margin)).toArray();
    double[] addAbove = Arrays.stream(toAdd).map(margin -> Odds.sigmoid(logit + margin)).toArray();
    return (row, label, given, p) -> {
      if (scored.grounds[row] == Scored.RATINGS) {
        return p > cut;
      }
      if (given) {
        return p > keepFrom[label];
      }
      return p > addAbove[label]
          && (scored.hasEvidence(row, label) || testimony.answer(row, label) == Tags.YES);
    };
  }

  private double expectedF1(Judgement.Choice choice) {
    double hits = 0;
    double sizes = 0;
    for (int row = 0; row < scored.rows(); row++) {
      int firstAbsent = scored.firstAbsent(row);
      for (int cell = scored.starts[row]; cell < scored.starts[row + 1]; cell++) {
        float probability = probabilities[cell];
        boolean taken = choice.takes(row, scored.labels[cell], cell < firstAbsent, probability);
        hits += taken ? probability : 0;
        sizes += taken ? 1 + probability : probability;
      }
    }
    return sizes > 0 ? 2 * hits / sizes : 1;
  }
}
