package org.latens.network.internal.community;

/** The prior odds of each kind of edge for each pair, averaged over memberships. */
public final class PairPrior {
  private final float[] absent;
  private final float[] inside;
  private final float[] outside;
  private final double[] insideKinds;
  private final double[] outsideKinds;
  private int samples;

  PairPrior(PairEvidence evidence) {
    absent = new float[evidence.pairs()];
    inside = new float[evidence.pairs()];
    outside = new float[evidence.pairs()];
    insideKinds = new double[evidence.kinds()];
    outsideKinds = new double[evidence.kinds()];
  }

  /**
   * Adds one draw of the memberships. It is weighted by 1 / the pair's own likelihood, so that the
   * pair's evidence is not counted twice when the prior is applied to it.
   */
  void add(Rates rates) {
    samples++;
    for (int e = 0; e < absent.length; e++) {
      absent[e] += rates.absentWeight[e];
      inside[e] += rates.insideWeight[e];
      outside[e] += rates.outsideWeight[e];
    }
    for (int kind = 0; kind < insideKinds.length; kind++) {
      insideKinds[kind] += (rates.blocks.insideKinds[kind] - insideKinds[kind]) / samples;
      outsideKinds[kind] += (rates.blocks.outsideKinds[kind] - outsideKinds[kind]) / samples;
    }
  }

  /** Writes the odds of each kind of edge against no edge. */
  public void odds(int pair, double[] odds) {
    double in = (double) inside[pair] / absent[pair];
    double out = (double) outside[pair] / absent[pair];
    for (int kind = 0; kind < odds.length; kind++) {
      odds[kind] = in * insideKinds[kind] + out * outsideKinds[kind];
    }
  }
}
