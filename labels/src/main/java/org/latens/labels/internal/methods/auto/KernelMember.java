package org.latens.labels.internal.methods.auto;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.latens.core.Run;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Landmarks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.model.KernelScorer;
import org.latens.labels.internal.model.Link;

/**
 * Kernel ridge on a bounded number of rows, so that its cost stops growing with the data. Those
 * rows get leave-one-out scores, and it has never seen the others.
 */
final class KernelMember {
  static final String NAME = "kernel";
  static final int MOST_LANDMARKS = 6400;

  /** Bounds the model's size when rows are long. */
  private static final double MOST_STORED_VALUES = 1.5e7;

  private KernelMember() {}

  /** A seeded sample of at most {@code limit} rows, in ascending order. */
  static int[] sample(Rows rows, int limit, long seed) {
    int count = count(rows, limit);
    return Arrays.stream(Rng.of(seed, NAME).permutation(rows.count()), 0, count).sorted().toArray();
  }

  /** The size of that sample. */
  static int count(Rows rows, int limit) {
    double affordable = MOST_STORED_VALUES * rows.count() / Math.max(1, rows.entries());
    return (int) Math.max(1, Math.min(Math.min(limit, rows.count()), affordable));
  }

  static Member fit(Rows rows, Targets targets, Holdout holdout, KernelChoice choice, Run run) {
    int[] chosen = sample(rows, MOST_LANDMARKS, run.seed());
    Landmarks landmarks = new Landmarks(rows.select(chosen));
    double sharpness = choice.sharpness() / landmarks.spread();
    InverseFactor factor =
        new InverseFactor(
            chosen.length,
            (from, count) -> {
              run.monitor().progress("fitting kernel ridge", from + count, chosen.length);
              Rows band = landmarks.rows().range(from, from + count);
              return landmarks.similarities(band, sharpness, run.threads());
            },
            choice.ridge(),
            run.threads());
    KernelRidge ridge = KernelRidge.fit(factor, targets.selectRows(chosen));
    KernelScorer scorer = new KernelScorer(landmarks, sharpness, ridge.weights(), ridge.means());

    int[] unseen =
        Arrays.stream(holdout.rows()).filter(row -> Arrays.binarySearch(chosen, row) < 0).toArray();
    FloatBlock unseenScores = scorer.score(rows.select(unseen), run.threads());
    float[][] heldOut = new float[holdout.rows().length][];
    for (int i = 0, next = 0; i < heldOut.length; i++) {
      int row = holdout.rows()[i];
      int place = Arrays.binarySearch(chosen, row);
      heldOut[i] =
          place < 0 ? Holdout.row(unseenScores, next++) : leftOut(ridge, place, targets.dense(row));
    }
    Map<String, Object> choices = new TreeMap<>();
    choices.put("rows", chosen.length);
    choices.put("sharpness", choice.sharpness());
    choices.put("ridge", choice.ridge());
    return new Member(NAME, scorer, heldOut, choices, List.of());
  }

  private static float[] leftOut(KernelRidge ridge, int place, float[] targets) {
    for (int label = 0; label < targets.length; label++) {
      targets[label] -= ridge.leftOutErrors().get(place, label);
    }
    Link.SOFT_CLIP.apply(targets, targets.length);
    return targets;
  }
}
