package org.latens.labels.internal.model;

import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/** Scores rows without their columns from {@code from} up to but not including {@code to}. */
public record SkippingScorer(int from, int to, Scorer inner) implements Scorer {
  public static final String KIND = "skipping";

  public static SkippingScorer read(Part part) {
    part.require(KIND, 1);
    return new SkippingScorer(
        part.integer("from"), part.integer("to"), Scorers.read(part.part("inner")));
  }

  @Override
  public int labels() {
    return inner.labels();
  }

  @Override
  public FloatBlock score(Rows rows, int threads) {
    return inner.score(rows.without(from, to), threads);
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1).with("from", from).with("to", to).with("inner", inner.toPart());
  }
}
