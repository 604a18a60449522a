package org.latens.network.internal.community;

import java.util.Arrays;

/** Degree correction: how much more or less than others each node tends to have edges. */
final class Activities {
  private static final double LEAST = 0.1;

  private Activities() {}

  /**
   * Estimates from rates without communities or activities. A node's surplus of edges has variance
   * I + v I^2, where I is its information and v the variance of activities; the surplus is shrunk
   * accordingly, to nothing unless v is above its standard error.
   */
  static double[] of(Rates rates) {
    PairEvidence evidence = rates.evidence;
    double odds = rates.blocks.outside;
    double prior = odds / (1 + odds);
    double unlisted = rates.outside.unlistedProbability(odds);
    double[] surplus = new double[evidence.nodes];
    double information = 0;
    for (int node = 0; node < evidence.nodes; node++) {
      int others = evidence.nodes - 1 - (evidence.start[node + 1] - evidence.start[node]);
      surplus[node] = others * (unlisted - prior);
      information += others * (prior * (1 - prior) - unlisted * (1 - unlisted));
      for (int at = evidence.start[node]; at < evidence.start[node + 1]; at++) {
        double probability = Math.min(1, rates.probability(evidence.pair[at]));
        surplus[node] += probability - prior;
        information += prior * (1 - prior) - probability * (1 - probability);
      }
    }
    information /= evidence.nodes;
    double mean = Arrays.stream(surplus).average().orElse(0);
    double spread = Arrays.stream(surplus).map(s -> (s - mean) * (s - mean)).average().orElse(0);
    double noise = information * (1 + Math.sqrt((2 + 1 / information) / evidence.nodes));
    double slope = information > 0 && spread > noise ? (1 - noise / spread) / information : 0;
    double[] activity =
        Arrays.stream(surplus).map(s -> Math.max(LEAST, 1 + slope * (s - mean))).toArray();
    double scale = Arrays.stream(activity).average().orElse(1);
    return Arrays.stream(activity).map(a -> a / scale).toArray();
  }
}
