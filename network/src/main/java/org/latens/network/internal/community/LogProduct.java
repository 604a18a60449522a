package org.latens.network.internal.community;

/**
 * A sum of logarithms, taken by multiplying, since one logarithm costs as much as many products.
 */
final class LogProduct {
  static final double LARGE = 1e150;
  static final double SMALL = 1e-150;

  private double product = 1;
  private double sum;

  void multiply(double factor) {
    product *= factor;
    if (product > LARGE || product < SMALL) {
      sum += Math.log(product);
      product = 1;
    }
  }

  double log() {
    return sum + Math.log(product);
  }
}
