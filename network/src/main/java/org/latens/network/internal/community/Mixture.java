package org.latens.network.internal.community;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatKernels;

/** The likelihood of an edge for every pair, averaged over a distribution of kinds. */
final class Mixture {
  final float[] likelihood;

  /** The likelihood ratio of an edge against none, for a pair that is not listed. */
  double missed;

  private final PairEvidence evidence;

  Mixture(PairEvidence evidence) {
    this.evidence = evidence;
    this.likelihood = new float[evidence.pairs()];
  }

  /** Renews the likelihoods of pairs {@code first} to {@code end} - 1. */
  void mix(double[] kinds, int first, int end) {
    Arrays.fill(likelihood, first, end, 0);
    for (int kind = 0; kind < kinds.length; kind++) {
      FloatKernels.BEST.axpy(
          (float) kinds[kind], evidence.present[kind], first, likelihood, first, end - first);
    }
  }

  void mixUnlisted(double[] kinds) {
    missed = 0;
    for (int kind = 0; kind < kinds.length; kind++) {
      missed += kinds[kind] * evidence.missed[kind];
    }
  }

  /** Minus the log-likelihood of one unlisted pair at these odds, against having no edge. */
  double unlistedCost(double odds) {
    return Math.log((1 + odds) / (1 + odds * missed));
  }

  /** The probability that an unlisted pair has an edge all the same. */
  double unlistedProbability(double odds) {
    return odds * missed / (1 + odds * missed);
  }
}
