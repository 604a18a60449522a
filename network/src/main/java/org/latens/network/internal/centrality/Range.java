package org.latens.network.internal.centrality;

import java.util.Arrays;
import org.latens.network.Edge;

/** An interval from resamples. */
public record Range(double lower, double upper) implements Edge.Interval {
  private static final double TAIL = 0.025;

  /** The central 95% of some values. */
  public static Range central(double[] values) {
    return new Range(quantile(values, TAIL), quantile(values, 1 - TAIL));
  }

  /**
   * The central 95%, moved so that the values' median falls on the estimate. A bootstrap sample has
   * more weak edges than the data, which raises every sum of absolute weights.
   */
  public static Range about(double estimate, double[] values) {
    Range central = central(values);
    double median = quantile(values, 0.5);
    return new Range(estimate + (central.lower - median), estimate + (central.upper - median));
  }

  public Range notNegative() {
    return new Range(Math.max(0, lower), Math.max(0, upper));
  }

  static double quantile(double[] values, double level) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double position = level * (sorted.length - 1);
    double below = sorted[(int) Math.floor(position)];
    double above = sorted[(int) Math.ceil(position)];
    return below + (position - Math.floor(position)) * (above - below);
  }
}
