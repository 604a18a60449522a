package org.latens.labels.internal.methods.auto;

import java.util.List;
import java.util.Map;
import org.latens.labels.internal.model.Curve;
import org.latens.labels.internal.model.Scorer;

/** One fitted model of the blend, and its scores for the held-out rows. */
record Member(
    String name,
    Scorer scorer,
    float[][] heldOut,
    Map<String, Object> choices,
    List<Curve> curves) {
  Member withScorer(Scorer other) {
    return new Member(name, other, heldOut, choices, curves);
  }
}
