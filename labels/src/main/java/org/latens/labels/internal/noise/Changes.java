package org.latens.labels.internal.noise;

import java.util.BitSet;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Tags;

/**
 * Which cells the corrected table has. A tag raises the expected F1 if its probability is above
 * half that F1. A change must pass this cut by the deviation that the checks leave in its log odds,
 * so the given tags stand where the evidence is weak. Rows that several people rated have no one
 * set of tags to fall back on, and need no margin.
 */
final class Changes {
  private static final int ROUNDS = 4;

  /** No absent tag below this is added, however poor the tags are. */
  private static final float LEAST_TO_ADD = 0.1f;

  /** Slips show without any check, and omissions do not, so the margin for dropping has a limit. */
  private static final double WIDEST_MARGIN_TO_DROP = 1.25;

  private final Scored scored;
  private final float[] probabilities;
  private final Calibration.Doubt doubt;

  Changes(Scored scored, float[] probabilities, Calibration.Doubt doubt) {
    this.scored = scored;
    this.probabilities = probabilities;
    this.doubt = doubt;
  }

  BitSet forBestF1() {
    float[] cautious = new float[probabilities.length];
    double due = 0;
    for (int row = 0; row < scored.rows(); row++) {
      for (int cell = scored.starts[row]; cell < scored.starts[row + 1]; cell++) {
        cautious[cell] = cautious(row, cell);
        due += probabilities[cell];
      }
    }
    BitSet taken = above(cautious, 0.5);
    for (int round = 0; round < ROUNDS && due > 0; round++) {
      double hits = taken.stream().mapToDouble(cell -> probabilities[cell]).sum();
      taken = above(cautious, hits / (taken.cardinality() + due));
    }
    return taken;
  }

  /** Replaces a row's one tag by its likeliest other label, if that is likelier by the margin. */
  BitSet oneForEachRow(Testimony testimony) {
    BitSet taken = new BitSet();
    for (int row = 0; row < scored.rows(); row++) {
      int own = scored.starts[row];
      int best = own;
      for (int cell = own; cell < scored.starts[row + 1]; cell++) {
        best = probabilities[cell] > probabilities[best] ? cell : best;
        taken.set(cell, testimony.answer(row, scored.labels[cell]) == Tags.YES);
      }
      if (testimony.answered(row, Tags.YES).length == 0 && probabilities[best] > 0) {
        boolean firm = probabilities[best] > probabilities[own] * Math.exp(margin(row, own));
        taken.set(firm ? best : own);
      }
    }
    return taken;
  }

  /** A cell's probability, moved by the margin towards leaving it as it is. */
  private float cautious(int row, int cell) {
    float probability = probabilities[cell];
    boolean given = cell < scored.firstAbsent(row);
    if (probability == 0 || probability == 1 || scored.grounds[row] == Scored.RATINGS) {
      return probability;
    }
    if (!scored.hasEvidence(row, scored.labels[cell])
        || (given ? probability > 0.5 : probability < LEAST_TO_ADD)) {
      return given ? 1 : 0;
    }
    double margin = margin(row, cell);
    return (float) Odds.sigmoid(Odds.logit(probability) + (given ? margin : -margin));
  }

  private double margin(int row, int cell) {
    double deviation = doubt.of(row, cell);
    return cell < scored.firstAbsent(row) ? Math.min(WIDEST_MARGIN_TO_DROP, deviation) : deviation;
  }

  private static BitSet above(float[] values, double cut) {
    BitSet taken = new BitSet(values.length);
    for (int cell = 0; cell < values.length; cell++) {
      if (values[cell] > cut) {
        taken.set(cell);
      }
    }
    return taken;
  }
}
