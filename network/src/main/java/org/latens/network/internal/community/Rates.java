package org.latens.network.internal.community;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatKernels;

/** Learns a state's densities and distributions of kinds by EM, given its memberships. */
final class Rates {
  /** How many edges the uniform distribution of kinds counts for. */
  private static final double UNIFORM_PSEUDO_EDGES = 2;

  /** How many edges the pooled distribution counts for, inside and outside. */
  private static final double POOLED_PSEUDO_EDGES = 6;

  private static final double MOST_PSEUDO_EDGES = 200;

  final PairEvidence evidence;
  final Blocks blocks;
  final Mixture inside;
  final Mixture outside;

  /** For each pair, 1 / (its likelihood as an outside pair). */
  final float[] perOutside;

  // For each pair, its odds / (absent + odds present) in the array of its class, and 0 in the
  // other.
  final float[] insideWeight;
  final float[] outsideWeight;

  /** For each pair, 1 / (absent + odds present). */
  final float[] absentWeight;

  Rates(PairEvidence evidence, Blocks blocks) {
    this.evidence = evidence;
    this.blocks = blocks;
    inside = new Mixture(evidence);
    outside = new Mixture(evidence);
    perOutside = new float[evidence.pairs()];
    insideWeight = new float[evidence.pairs()];
    outsideWeight = new float[evidence.pairs()];
    absentWeight = new float[evidence.pairs()];
    inside.mix(blocks.insideKinds);
    outside.mix(blocks.outsideKinds);
    prepareOutside();
  }

  /** The pair's probability of an edge at the last update. */
  double probability(int pair) {
    return (double) insideWeight[pair] * inside.likelihood[pair]
        + (double) outsideWeight[pair] * outside.likelihood[pair];
  }

  /** One EM step. Returns the log-likelihood before it, less the cost of the densities. */
  double update(boolean withKinds) {
    int count = blocks.count();
    Density[] densities = new Density[count + 1];
    Arrays.setAll(densities, k -> new Density());
    double score = addListed(densities);
    double[] mass = pairMasses();
    double unlistedInside = 0;
    for (int k = 0; k < count; k++) {
      double unlisted = densities[k].addUnlisted(mass[k], blocks.inside[k], inside);
      score -= unlisted * inside.unlistedCost(blocks.inside[k]) + densities[k].cost();
      unlistedInside += unlisted * blocks.inside[k] / (1 + blocks.inside[k] * inside.missed);
    }
    double unlisted = densities[count].addUnlisted(mass[count], blocks.outside, outside);
    score -= unlisted * outside.unlistedCost(blocks.outside) + densities[count].cost();
    if (withKinds) {
      updateKinds(
          unlistedInside, unlisted * blocks.outside / (1 + blocks.outside * outside.missed));
    }
    updateDensities(densities);
    prepareOutside();
    return score;
  }

  private double addListed(Density[] densities) {
    LogProduct likelihood = new LogProduct();
    Density between = densities[blocks.count()];
    for (int e = 0; e < evidence.pairs(); e++) {
      int k = blocks.shared(evidence.from[e], evidence.to[e]);
      boolean shared = k != Blocks.NONE;
      double mass = blocks.activity[evidence.from[e]] * blocks.activity[evidence.to[e]];
      double odds = mass * (shared ? blocks.inside[k] : blocks.outside);
      double edge = odds * (shared ? inside : outside).likelihood[e];
      double total = evidence.absent[e] + edge;
      double weight = 1 / total;
      (shared ? densities[k] : between).addListed(mass, odds, edge * weight);
      absentWeight[e] = (float) weight;
      insideWeight[e] = shared ? (float) (odds * weight) : 0;
      outsideWeight[e] = shared ? 0 : (float) (odds * weight);
      likelihood.multiply(total / (1 + odds));
    }
    return likelihood.log();
  }

  /** The sum of activity products over the pairs of each community, and last over the rest. */
  private double[] pairMasses() {
    int count = blocks.count();
    double[] mass = new double[count + 1];
    Masses sofar = new Masses(count);
    double total = 0;
    for (int node = 0; node < blocks.nodes(); node++) {
      double activity = blocks.activity[node];
      int[] held = blocks.of(node);
      mass[count] += activity * total;
      for (int i = 0; i < held.length && held[i] != Blocks.NONE; i++) {
        double partners = sofar.of(held[i]);
        for (int earlier = 0; earlier < i; earlier++) {
          partners -= sofar.inBoth(held[earlier], held[i]);
        }
        mass[held[i]] += activity * partners;
        mass[count] -= activity * partners;
      }
      sofar.add(held, activity);
      total += activity;
    }
    return mass;
  }

  private void updateDensities(Density[] densities) {
    int count = blocks.count();
    blocks.outside = densities[count].nextOdds(blocks.outside, 0.5, 1 + blocks.nodes() / 2.0);
    double edges = 1;
    double gaps = 1;
    for (int k = 0; k < count; k++) {
      edges += densities[k].edges;
      gaps += Math.max(0, densities[k].pairs - densities[k].edges);
    }
    double pseudoEdges = pseudoEdges(densities, edges / (edges + gaps));
    for (int k = 0; k < count; k++) {
      // The prior counts for no more pairs than the community has, so a small one can be dense.
      double pseudoPairs = Math.min(pseudoEdges * (edges + gaps) / edges, 1 + densities[k].pairs);
      double share = pseudoPairs / (edges + gaps);
      double odds = densities[k].nextOdds(blocks.inside[k], share * edges, share * gaps);
      blocks.inside[k] = Math.max(blocks.outside, odds);
    }
  }

  /** How many edges the pooled density counts for: the more, the more alike the communities are. */
  private double pseudoEdges(Density[] densities, double pooled) {
    double excess = 0;
    for (int k = 0; k < blocks.count(); k++) {
      double expected = 1 + pooled * densities[k].pairs;
      double ratio = (1 + densities[k].edges) / expected;
      excess += (Math.pow(Math.log(ratio), 2) - (1 - pooled) / expected) / blocks.count();
    }
    return 1 / Math.max(1 / MOST_PSEUDO_EDGES, excess);
  }

  private void updateKinds(double unlistedInside, double unlistedOutside) {
    double[] in = edgesOfEachKind(blocks.insideKinds, insideWeight, unlistedInside);
    double[] out = edgesOfEachKind(blocks.outsideKinds, outsideWeight, unlistedOutside);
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
    inside.mix(blocks.insideKinds);
    outside.mix(blocks.outsideKinds);
  }

  private double[] edgesOfEachKind(double[] kinds, float[] weight, double unlistedWeight) {
    double[] edges = new double[kinds.length];
    for (int kind = 0; kind < kinds.length; kind++) {
      double listed = FloatKernels.BEST.dot(weight, 0, evidence.present[kind], 0, weight.length);
      edges[kind] = kinds[kind] * (listed + unlistedWeight * evidence.missed[kind]);
    }
    return edges;
  }

  private void prepareOutside() {
    for (int e = 0; e < perOutside.length; e++) {
      double odds =
          blocks.activity[evidence.from[e]] * blocks.activity[evidence.to[e]] * blocks.outside;
      perOutside[e] = (float) ((1 + odds) / (evidence.absent[e] + odds * outside.likelihood[e]));
    }
  }

  /** The pair's likelihood as an inside pair with these odds, over that as an outside pair. */
  double insideRatio(int pair, double odds) {
    return (evidence.absent[pair] + odds * inside.likelihood[pair]) * perOutside[pair] / (1 + odds);
  }

  /** What one unlisted pair loses, in log-likelihood, by being inside at these odds. */
  double unlistedLoss(double odds) {
    return inside.unlistedCost(odds) - outside.unlistedCost(blocks.outside);
  }
}
