package org.latens.network.internal.centrality;

import java.util.Arrays;
import org.latens.network.Edge;

/** An interval from resamples. */
public record Range(double lower, double upper) implements Edge.Interval {
  private static final double TAIL = 0.025;
  private static final double NORMAL_QUANTILE = 1.96;

  /** The central 95% of some values. */
  public static Range central(double[] values) {
    return new Range(quantile(values, TAIL), quantile(values, 1 - TAIL));
  }

  /**
   * The estimate, give or take 1.96 standard errors of the delete-d jackknife (Shao and Wu, 1989).
   *
   * @param values the estimates from subsamples
   * @param share the share of the rows that each has
   */
  public static Range about(double estimate, double[] values, double share) {
    double square = 0;
    for (double value : values) {
      square += (value - estimate) * (value - estimate) / values.length;
    }
    double reach = NORMAL_QUANTILE * Math.sqrt(square * share / (1 - share));
    return new Range(estimate - reach, estimate + reach);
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
