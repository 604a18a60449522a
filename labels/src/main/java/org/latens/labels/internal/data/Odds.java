package org.latens.labels.internal.data;

/** Conversions between probabilities and log odds. */
public final class Odds {
  /** How far, as a share of a label's base rate, {@link #softLogit} rounds off 0 and 1. */
  public static final double SOFTNESS = 0.1;

  private Odds() {}

  public static double sigmoid(double logit) {
    return 1 / (1 + Math.exp(-logit));
  }

  public static double logit(double probability) {
    return Math.log(probability / (1 - probability));
  }

  /** log(1 + e^x), without overflow. */
  public static double softplus(double x) {
    return Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
  }

  /**
   * The log odds of a least-squares estimate of a probability, which may lie outside 0 to 1. It
   * rises with the estimate everywhere, so it keeps the order.
   */
  public static double softLogit(double estimate, double baseRate) {
    return Math.log(
        ramp(estimate, SOFTNESS * baseRate) / ramp(1 - estimate, SOFTNESS * (1 - baseRate)));
  }

  /** A smooth, positive max(x, 0) whose value at 0 is {@code width}. */
  public static double ramp(double x, double width) {
    double root = Math.sqrt(x * x + 4 * width * width);
    return x >= 0 ? (x + root) / 2 : 2 * width * width / (root - x);
  }
}
