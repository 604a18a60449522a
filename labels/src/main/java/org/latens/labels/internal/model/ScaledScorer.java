package org.latens.labels.internal.model;

import org.latens.labels.internal.features.Scaler;
import org.latens.labels.internal.store.Part;

/** Scales rows, then scores them. */
public record ScaledScorer(Scaler scaler, Scorer inner) implements FormulaScorer {
  public static final String KIND = "scaled";

  public static ScaledScorer read(Part part) {
    part.require(KIND, 1);
    return new ScaledScorer(Scaler.read(part.part("scaler")), Scorers.read(part.part("inner")));
  }

  @Override
  public int labels() {
    return inner.labels();
  }

  @Override
  public <R, T> T formula(Algebra<R, T> algebra, R rows) {
    return inner.formula(algebra, algebra.scale(rows, scaler));
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1).with("scaler", scaler.toPart()).with("inner", inner.toPart());
  }
}
