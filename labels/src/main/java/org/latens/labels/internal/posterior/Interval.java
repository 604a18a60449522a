package org.latens.labels.internal.posterior;

import java.io.Serializable;

/** An estimate with its 95% range. */
public record Interval(double estimate, double low, double high) implements Serializable {
  static Interval exactly(double value) {
    return new Interval(value, value, value);
  }

  /** The sum of two numbers that err together. */
  Interval plus(Interval other) {
    return new Interval(estimate + other.estimate, low + other.low, high + other.high);
  }

  /** As a share of a total, and 0 if that is. */
  Interval over(double total) {
    return total > 0 ? new Interval(estimate / total, low / total, high / total) : exactly(0);
  }
}
