package org.latens.network.internal.community;

/** The sums, over one class of pairs, that its odds of an edge are estimated from. */
final class Density {
  private static final double LEAST_ODDS = 1e-9;
  private static final double MOST_ODDS = 50;

  double pairs;

  /** The number of edges expected given the data, and given the prior alone. */
  double edges;

  double priorEdges;

  /** The sum of activity products over the listed pairs. */
  double listedMass;

  void addListed(double mass, double odds, double probability) {
    pairs++;
    listedMass += mass;
    edges += probability;
    priorEdges += odds / (1 + odds);
  }

  void add(Density other) {
    pairs += other.pairs;
    edges += other.edges;
    priorEdges += other.priorEdges;
    listedMass += other.listedMass;
  }

  /** Adds the pairs that make up the rest of {@code totalMass}, and returns their mass. */
  double addUnlisted(double totalMass, double odds, Mixture mixture) {
    double mass = Math.max(0, totalMass - listedMass);
    pairs += mass;
    edges += mass * mixture.unlistedProbability(odds);
    priorEdges += mass * odds / (1 + odds);
    return mass;
  }

  /** One EM step from {@code odds}, with pseudo-counts of edges and of pairs without one. */
  double nextOdds(double odds, double pseudoEdges, double pseudoGaps) {
    // Unequal activities make the pooled prior odds differ from the parameter by this factor.
    double skew = priorEdges > 0 ? odds * (pairs - priorEdges) / priorEdges : 1;
    double next = skew * (edges + pseudoEdges) / (Math.max(0, pairs - edges) + pseudoGaps);
    return Math.max(LEAST_ODDS, Math.min(MOST_ODDS, next));
  }

  /** The Occam factor for having learnt the odds, on the log scale. */
  double cost() {
    return 0.5 * Math.log1p(edges);
  }
}
