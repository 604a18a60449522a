package org.latens.labels.internal.noise;

import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;

/** A share with its 95% range. The estimate is empty where nothing pins it down. */
public record Interval(OptionalDouble estimate, double low, double high) {
  private static final double NORMAL_QUANTILE = 1.96;

  static Interval exactly(double value) {
    return new Interval(OptionalDouble.of(value), value, value);
  }

  static Interval between(double low, double high) {
    return low >= high ? exactly(high) : new Interval(OptionalDouble.empty(), low, high);
  }

  /** Wilson's interval for a share of this many independent trials. */
  public static Interval wilson(double share, double trials) {
    double z = NORMAL_QUANTILE;
    double middle = (trials * share + z * z / 2) / (trials + z * z);
    double reach = z * Math.sqrt(trials * share * (1 - share) + z * z / 4) / (trials + z * z);
    return new Interval(
        OptionalDouble.of(share), share == 0 ? 0 : middle - reach, share == 1 ? 1 : middle + reach);
  }

  public double width() {
    return high - low;
  }

  /** This share, moved into limits that are certain. */
  Interval within(Interval limits) {
    DoubleUnaryOperator clip = value -> Math.max(limits.low, Math.min(limits.high, value));
    return limits.width() == 0
        ? limits
        : new Interval(
            estimate.stream().map(clip).findAny(),
            clip.applyAsDouble(low),
            clip.applyAsDouble(high));
  }
}
