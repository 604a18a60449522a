package org.latens.labels;

import org.latens.labels.internal.posterior.Interval;
import org.latens.labels.internal.posterior.Judgement;

/** A label's share of false tags, with its range. */
record LabelFalseRate(String label, int given, double rate, double lower, double upper)
    implements Cleaning.FalseRate {
  private static final double PINNED_WIDTH = 0.2;

  static Cleaning.FalseRate of(String label, Judgement.LabelErrors errors) {
    Interval share = errors.falseShare();
    return new LabelFalseRate(label, errors.tags(), share.estimate(), share.low(), share.high());
  }

  @Override
  public boolean isPinnedDown() {
    return upper - lower <= PINNED_WIDTH;
  }
}
