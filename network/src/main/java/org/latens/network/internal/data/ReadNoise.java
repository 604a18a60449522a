package org.latens.network.internal.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/** How much of a count's variation is the luck of the reads, and not its abundance. */
final class ReadNoise {
  private static final int MOST_ROWS = 2000;
  private static final int ROUNDS = 25;
  private static final double LEAST_VARIANCE = 0.01;

  private ReadNoise() {}

  /**
   * The counts are Poisson with mean e^(log depth + x), for a normal x. This is the share of x's
   * variance that a row's count leaves unknown. The law of x is fitted by EM, with a normal
   * approximation at each row's mode.
   */
  static double share(double[] counts, double[] logDepths) {
    int stride = 1 + counts.length / MOST_ROWS;
    int[] rows =
        IntStream.range(0, counts.length)
            .filter(row -> row % stride == 0 && !Double.isNaN(counts[row]))
            .toArray();
    double[] modes =
        Arrays.stream(rows)
            .mapToDouble(row -> Math.log(counts[row] + 0.5) - logDepths[row])
            .toArray();
    double unknown = 1;
    double variance = 1;
    for (int round = 0; round < ROUNDS && rows.length > 0; round++) {
      double mean = Vectors.mean(modes);
      double spread = Arrays.stream(modes).map(x -> (x - mean) * (x - mean)).sum() / rows.length;
      variance = Math.max(LEAST_VARIANCE, spread + unknown);
      unknown = 0;
      for (int i = 0; i < rows.length; i++) {
        double rate = Math.exp(logDepths[rows[i]] + modes[i]);
        double doubt = 1 / (rate + 1 / variance);
        modes[i] += Math.min(1, doubt * (counts[rows[i]] - rate - (modes[i] - mean) / variance));
        unknown += doubt / rows.length;
      }
    }
    return unknown / variance;
  }
}
