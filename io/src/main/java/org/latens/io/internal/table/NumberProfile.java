package org.latens.io.internal.table;

import java.util.HashSet;
import java.util.Set;

/** What the numbers of a column are like, in constant space. */
final class NumberProfile {
  /** More distinct values than this are a quantity or an id, not a few codes. */
  static final int FEW = 12;

  private static final int MOST_TRACKED = 10_000;

  private final double[] few = new double[FEW + 1];
  private final Set<Double> tracked;
  private final boolean tracksRepeats;
  private int distinct;
  private double previous;
  private double highestNegative = Double.NEGATIVE_INFINITY;

  long count;
  double min = Double.POSITIVE_INFINITY;
  double max = Double.NEGATIVE_INFINITY;
  boolean whole = true;
  boolean ascending = true;

  /** Known only if asked for, and only from the first rows. */
  boolean repeats;

  NumberProfile(boolean tracksRepeats) {
    this.tracksRepeats = tracksRepeats;
    this.tracked = tracksRepeats ? new HashSet<>() : Set.of();
  }

  void add(double value) {
    ascending &= count == 0 || value > previous;
    previous = value;
    count++;
    if (value < min) {
      min = value;
    }
    if (value > max) {
      max = value;
    }
    if (whole) {
      whole = value == Math.rint(value);
    }
    if (value > highestNegative && value < 0) {
      highestNegative = value;
    }
    if (distinct <= FEW) {
      addDistinct(value);
    }
    if (tracksRepeats && count <= MOST_TRACKED) {
      repeats |= !tracked.add(value);
    }
  }

  /** The number of distinct values, counted up to one more than {@link #FEW}. */
  int distinct() {
    return distinct;
  }

  /** Whether the values count up by one. */
  boolean isCounter() {
    return count > 0 && whole && ascending && max - min == (double) (count - 1);
  }

  boolean within(double low, double high) {
    return count > 0 && min >= low && max <= high;
  }

  boolean isBinary() {
    return count == 0 || (whole && min >= -1 && max <= 1);
  }

  /** Whether the only negative value is one that surveys use for "no answer". */
  boolean hasMissingCode() {
    return highestNegative == min && (min == -99 || min == -999 || min == -9999);
  }

  private void addDistinct(double value) {
    for (int k = 0; k < distinct; k++) {
      if (few[k] == value) {
        return;
      }
    }
    few[distinct++] = value;
  }
}
