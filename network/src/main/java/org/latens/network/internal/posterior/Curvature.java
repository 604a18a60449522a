package org.latens.network.internal.posterior;

import java.io.Serializable;
import java.util.Arrays;

/**
 * The weighted products of a logistic regression's terms, which cost most of a Newton step. A row's
 * weight changes by a factor of at most e^|change in theta|, so they serve until theta has drifted.
 */
final class Curvature implements Serializable {
  private static final long serialVersionUID = 1;

  private final int[] active;
  private final double[][] products;

  /** A bound on how far any row's theta has moved since the products were taken. */
  private final double drift;

  Curvature(int[] active, double[][] products) {
    this(active, products, 0);
  }

  private Curvature(int[] active, double[][] products, double drift) {
    this.active = active;
    this.products = products;
    this.drift = drift;
  }

  Curvature moved(double largestChange) {
    return new Curvature(active, products, drift + largestChange);
  }

  boolean serves(int[] partners, double mostDrift) {
    return drift <= mostDrift && Arrays.equals(active, partners);
  }

  /** A new matrix: the products, with the prior's precisions added to the diagonal. */
  double[][] plus(double[] priorPrecisions) {
    double[][] precision = new double[products.length][];
    for (int k = 0; k < precision.length; k++) {
      precision[k] = products[k].clone();
      precision[k][k] += priorPrecisions[k];
    }
    return precision;
  }
}
