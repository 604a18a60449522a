package org.latens.network.internal.posterior;

import java.util.function.DoubleFunction;
import org.apache.commons.numbers.gamma.Digamma;

/**
 * The dispersion of negative-binomial counts, whose variance is mean + dispersion mean^2, by
 * maximum likelihood. Pearson's estimate would follow a single count that has a tiny mean.
 */
final class Dispersion {
  private static final double MOST = 100;
  private static final double LEAST = 1e-8;

  /** Over a bracket of this ratio the score is close to a line. */
  private static final double NARROW = 1.1;

  /** Where dispersion times count is below this, the score is that at dispersion 0. */
  private static final double NEARLY_POISSON = 1e-3;

  private static final int LONGEST_SUM = 32;

  private Dispersion() {}

  /**
   * Brackets the estimate by ever longer steps from {@code start}, and then narrows the bracket.
   * Missing counts are NaN.
   *
   * @param freedom the number of coefficients behind the means, which have used up some spread
   */
  static double estimate(double[] counts, double[] means, double freedom, double start) {
    DoubleFunction<Point> at = value -> new Point(value, score(counts, means, freedom, value));
    Point near = at.apply(Math.max(LEAST, start));
    boolean rising = near.score > 0;
    Point far = near;
    for (double ratio = NARROW; (far.score > 0) == rising; ratio *= ratio) {
      if (rising ? far.value >= MOST : far.value <= LEAST) {
        return rising ? MOST : 0;
      }
      near = far;
      far =
          at.apply(rising ? Math.min(MOST, far.value * ratio) : Math.max(LEAST, far.value / ratio));
    }
    while (Math.abs(Math.log(far.value / near.value)) > 1.5 * Math.log(NARROW)) {
      Point middle = at.apply(Math.sqrt(near.value * far.value));
      if ((middle.score > 0) == rising) {
        near = middle;
      } else {
        far = middle;
      }
    }
    return near.value + (far.value - near.value) * near.score / (near.score - far.score);
  }

  private record Point(double value, double score) {}

  private static double score(double[] counts, double[] means, double freedom, double dispersion) {
    double score = 0;
    double weights = 0;
    double squaredWeights = 0;
    for (int row = 0; row < counts.length; row++) {
      if (!Double.isNaN(counts[row])) {
        double weight = means[row] / (1 + dispersion * means[row]);
        score += score(counts[row], means[row], dispersion);
        weights += weight;
        squaredWeights += weight * weight;
      }
    }
    // The adjustment of Cox and Reid (1987), with leverage in proportion to weight.
    return score + freedom * squaredWeights / (2 * weights);
  }

  /** The derivative of one count's log probability by the dispersion. */
  private static double score(double count, double mean, double dispersion) {
    if (dispersion * Math.max(1, Math.max(count, mean)) < NEARLY_POISSON) {
      return ((count - mean) * (count - mean) - count) / 2;
    }
    double size = 1 / dispersion;
    double gap = Math.log1p(mean * dispersion) - digammaRise(size, count);
    return size * size * (gap + (count - mean) / (mean + size));
  }

  /** digamma(size + count) - digamma(size). */
  private static double digammaRise(double size, double count) {
    if (count > LONGEST_SUM) {
      return Digamma.value(size + count) - Digamma.value(size);
    }
    double sum = 0;
    for (int j = 0; j < count; j++) {
      sum += 1 / (size + j);
    }
    return sum;
  }
}
