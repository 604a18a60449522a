package org.latens.labels.internal.methods.auto;

import java.util.List;
import java.util.Map;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.model.Curve;
import org.latens.labels.internal.model.Scorer;

/** One fitted model of the blend, and its scores for the held-out rows. */
record Member(
    String name,
    Scorer scorer,
    float[][] heldOut,
    Map<String, Object> choices,
    List<Curve> curves) {
  /** A scorer that has learnt from no row, so that all its scores are held-out ones. */
  static Member untrained(String name, Scorer scorer, Rows heldOut, Run run) {
    List<float[]> scores =
        Parallel.map(
            run.threads(),
            heldOut.count(),
            row -> scorer.score(heldOut.range(row, row + 1), 1).data());
    return new Member(name, scorer, scores.toArray(float[][]::new), Map.of(), List.of());
  }

  Member withScorer(Scorer other) {
    return new Member(name, other, heldOut, choices, curves);
  }
}
