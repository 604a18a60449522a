package org.latens.labels.internal.methods.auto;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.latens.labels.internal.model.Curve;
import org.latens.labels.internal.model.Scorer;

/**
 * One fitted model of the blend, and its scores for the held-out rows.
 *
 * @param scorer may hold training rows
 * @param stored makes the form that goes into a tagger, which holds none
 */
record Member(
    String name,
    Scorer scorer,
    Supplier<Scorer> stored,
    float[][] heldOut,
    Map<String, Object> choices,
    List<Curve> curves) {
  Member(
      String name,
      Scorer scorer,
      float[][] heldOut,
      Map<String, Object> choices,
      List<Curve> curves) {
    this(name, scorer, () -> scorer, heldOut, choices, curves);
  }

  Member withScorer(Scorer other) {
    return new Member(name, other, heldOut, choices, curves);
  }
}
