package org.latens.labels.internal.model;

/**
 * A distribution over the on and off states of a few labels, in which bit k of a state is label k.
 * One instance is scratch space for one thread.
 */
public final class States {
  /** Keeps a product of one factor for each label finite and above zero. */
  private static final double LARGEST_LOG_FACTOR = 40;

  private final int labels;
  private final double[] pairFactors;
  private final double[] probabilities;
  private final double[] folded;

  /** Takes one coupling for each pair j &lt; k, ordered by k and then j, from {@code from} on. */
  public States(int labels, double[] couplings, int from) {
    this.labels = labels;
    pairFactors = new double[1 << labels];
    probabilities = new double[1 << labels];
    folded = new double[1 << labels];
    for (int state = 0; state < pairFactors.length; state++) {
      double sum = 0;
      for (int k = 0, pair = from; k < labels; k++) {
        for (int j = 0; j < k; j++, pair++) {
          sum += bothOn(state, j, k) ? couplings[pair] : 0;
        }
      }
      pairFactors[state] = Math.exp(Math.max(-200, Math.min(200, sum)));
    }
  }

  public static int pairs(int labels) {
    return labels * (labels - 1) / 2;
  }

  public static double factor(double logFactor) {
    return Math.exp(Math.max(-LARGEST_LOG_FACTOR, Math.min(LARGEST_LOG_FACTOR, logFactor)));
  }

  /** Weighs each state by its couplings and each label's factor; returns the log normaliser. */
  public double set(double[] ifOn, double[] ifOff) {
    probabilities[0] = 1;
    for (int k = 0; k < labels; k++) {
      int half = 1 << k;
      for (int state = 0; state < half; state++) {
        probabilities[half + state] = probabilities[state] * ifOn[k];
        probabilities[state] *= ifOff[k];
      }
    }
    double total = 0;
    for (int state = 0; state < probabilities.length; state++) {
      probabilities[state] *= pairFactors[state];
      total += probabilities[state];
    }
    double share = 1 / total;
    for (int state = 0; state < probabilities.length; state++) {
      probabilities[state] *= share;
    }
    return Math.log(total);
  }

  /** The probability that each label is on. */
  public double[] marginals() {
    double[] marginals = new double[labels];
    System.arraycopy(probabilities, 0, folded, 0, folded.length);
    for (int k = labels - 1; k >= 0; k--) {
      int half = 1 << k;
      double on = 0;
      for (int state = 0; state < half; state++) {
        on += folded[half + state];
        folded[state] += folded[half + state];
      }
      marginals[k] = Math.min(1, on);
    }
    return marginals;
  }

  /** Adds the signed probability of each state to a tally. */
  public void addTo(double sign, double[] tally) {
    for (int state = 0; state < tally.length; state++) {
      tally[state] += sign * probabilities[state];
    }
  }

  /** Adds to each pair's entry the tally of the states in which both its labels are on. */
  public void addPairs(double[] tally, double[] out, int from) {
    for (int k = 0, pair = from; k < labels; k++) {
      for (int j = 0; j < k; j++, pair++) {
        for (int state = 0; state < tally.length; state++) {
          out[pair] += bothOn(state, j, k) ? tally[state] : 0;
        }
      }
    }
  }

  private static boolean bothOn(int state, int j, int k) {
    return ((state >> j) & (state >> k) & 1) == 1;
  }
}
