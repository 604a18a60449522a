package org.latens.network.internal.community;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatKernels;

/** The expected counts of edges by community and by kind, and the rates that they imply. */
final class Census {
  /** How many edges the uniform distribution of kinds counts for. */
  private static final double UNIFORM_PSEUDO_EDGES = 2;

  /** How many edges the pooled distribution of kinds counts for, inside and outside. */
  private static final double POOLED_PSEUDO_EDGES = 6;

  /** How many edges the pooled density counts for in each community. */
  private static final double DENSITY_PSEUDO_EDGES = 20;

  /** One for each community, and a last one for the pairs that share none. */
  final Density[] densities;

  double score;

  private final PairEvidence evidence;
  private final int count;

  // For each kind, the expected number of its edges divided by its prior share.
  private final double[] insideSupport;
  private final double[] outsideSupport;

  Census(int communities, PairEvidence evidence) {
    this.evidence = evidence;
    count = communities;
    densities = new Density[communities + 1];
    Arrays.setAll(densities, k -> new Density());
    insideSupport = new double[evidence.kinds()];
    outsideSupport = new double[evidence.kinds()];
  }

  void addKinds(float[] insideWeight, float[] outsideWeight, int first, int length) {
    for (int kind = 0; kind < insideSupport.length; kind++) {
      float[] present = evidence.present[kind];
      if (count > 0) {
        insideSupport[kind] += FloatKernels.BEST.dot(insideWeight, first, present, first, length);
      }
      outsideSupport[kind] += FloatKernels.BEST.dot(outsideWeight, first, present, first, length);
    }
  }

  void add(Census other) {
    score += other.score;
    for (int k = 0; k <= count; k++) {
      densities[k].add(other.densities[k]);
    }
    for (int kind = 0; kind < insideSupport.length; kind++) {
      insideSupport[kind] += other.insideSupport[kind];
      outsideSupport[kind] += other.outsideSupport[kind];
    }
  }

  /** Completes class k with its unlisted pairs. */
  void addUnlisted(int k, double totalMass, double odds, Mixture mixture) {
    double mass = densities[k].addUnlisted(totalMass, odds, mixture);
    score -= mass * mixture.unlistedCost(odds) + densities[k].cost();
    double[] support = k < count ? insideSupport : outsideSupport;
    for (int kind = 0; kind < support.length; kind++) {
      support[kind] += mass * odds / (1 + odds * mixture.missed) * evidence.missed[kind];
    }
  }

  void updateKinds(Blocks blocks) {
    double[] in = new double[insideSupport.length];
    double[] out = new double[in.length];
    Arrays.setAll(in, kind -> blocks.insideKinds[kind] * insideSupport[kind]);
    Arrays.setAll(out, kind -> blocks.outsideKinds[kind] * outsideSupport[kind]);
    double inTotal = Arrays.stream(in).sum();
    double outTotal = Arrays.stream(out).sum();
    for (int kind = 0; kind < in.length; kind++) {
      double pooled =
          (in[kind] + out[kind] + UNIFORM_PSEUDO_EDGES / in.length)
              / (inTotal + outTotal + UNIFORM_PSEUDO_EDGES);
      double pseudo = POOLED_PSEUDO_EDGES * pooled;
      blocks.insideKinds[kind] = (in[kind] + pseudo) / (inTotal + POOLED_PSEUDO_EDGES);
      blocks.outsideKinds[kind] = (out[kind] + pseudo) / (outTotal + POOLED_PSEUDO_EDGES);
    }
  }

  void updateDensities(Blocks blocks) {
    blocks.outside = densities[count].nextOdds(blocks.outside, 0.5, 1 + blocks.nodes() / 2.0);
    double edges = 1;
    double pairs = 2;
    for (int k = 0; k < count; k++) {
      edges += densities[k].edges;
      pairs += Math.max(densities[k].pairs, densities[k].edges);
    }
    double pooled = edges / pairs;
    for (int k = 0; k < count; k++) {
      // The prior counts for no more pairs than the community has, so a small one can be dense.
      double pseudoPairs = Math.min(DENSITY_PSEUDO_EDGES / pooled, 1 + densities[k].pairs);
      double odds =
          densities[k].nextOdds(blocks.inside[k], pseudoPairs * pooled, pseudoPairs * (1 - pooled));
      blocks.inside[k] = Math.max(blocks.outside, odds);
    }
  }
}
