package org.latens.network.internal.lasso;

import java.io.Serializable;

/** A factor on the penalty for each pair of nodes. It is symmetric, and is computed when asked. */
public interface PairWeights extends Serializable {
  /** The same penalty for every pair. */
  PairWeights EQUAL = new Equal();

  double of(int a, int b);

  /** A positive lower bound, which lets a screen skip most pairs unasked. */
  double least();

  /** The log of how much likelier an edge is for this pair than for the average one. */
  double logLift(int a, int b);

  /** Weights of 1. */
  record Equal() implements PairWeights {
    @Override
    public double of(int a, int b) {
      return 1;
    }

    @Override
    public double least() {
      return 1;
    }

    @Override
    public double logLift(int a, int b) {
      return 0;
    }
  }
}
