package org.latens.network.internal.lasso;

import org.jspecify.annotations.Nullable;
import org.latens.core.internal.kernel.DoubleKernels;

/** Logistic regression: the log odds are the overall ones plus the field over the node's spread. */
final class BinaryOutcome implements Outcome {
  /** Factors of at most 2 are multiplied in runs of this length, and logged once for each run. */
  private static final int RUN = 512;

  private final Observed observed;
  private final double baseLogOdds;
  private final double scale;
  private final double[] tails;

  BinaryOutcome(double[] response, int @Nullable [] rows) {
    observed = new Observed(response, rows);
    tails = new double[response.length];
    double ones = 0;
    double zeros = 0;
    for (double value : response) {
      ones += value == 1 ? 1 : 0;
      zeros += value == 0 ? 1 : 0;
    }
    ones = Math.max(0.5, ones);
    zeros = Math.max(0.5, zeros);
    baseLogOdds = Math.log(ones / zeros);
    scale = Math.sqrt(response.length * (ones + zeros) / (ones * zeros));
  }

  @Override
  public int width() {
    return 1;
  }

  /** With t the log odds against the value seen, a row's loss is max(t, 0) + log(1 + e^-|t|). */
  @Override
  public double loss(double[][] fields, double[][] derivatives) {
    double[] against = derivatives[0];
    orient(fields[0], against);
    DoubleKernels.BEST.exp(tails, tails.length);
    double sum = 0;
    for (int from = 0; from < tails.length; from += RUN) {
      sum += lossOfRun(against, from, Math.min(tails.length, from + RUN));
    }
    differentiate(against);
    return sum * observed.perRow;
  }

  private void orient(double[] field, double[] against) {
    double[] values = observed.values;
    for (int row = 0; row < field.length; row++) {
      against[row] = (1 - 2 * values[row]) * (baseLogOdds + scale * field[row]);
      tails[row] = -Math.abs(against[row]);
    }
  }

  private double lossOfRun(double[] against, int from, int to) {
    double[] used = observed.used;
    double sum = 0;
    double product = 1;
    for (int row = from; row < to; row++) {
      sum += used[row] * (against[row] + Math.abs(against[row]));
      product *= 1 + used[row] * tails[row];
    }
    return sum / 2 + Math.log(product);
  }

  /** Overwrites t with the derivative: the probability of the other value, signed and scaled. */
  private void differentiate(double[] against) {
    double[] values = observed.values;
    double[] used = observed.used;
    double factor = scale * observed.perRow;
    for (int row = 0; row < against.length; row++) {
      double other = 0.5 + Math.copySign(1 / (1 + tails[row]) - 0.5, against[row]);
      against[row] = factor * (used[row] - 2 * values[row]) * other;
    }
  }

  @Override
  public void curvature(int output, int other, double[] weights) {
    double factor = scale * scale * observed.perRow;
    for (int row = 0; row < weights.length; row++) {
      weights[row] =
          factor * observed.used[row] * tails[row] / ((1 + tails[row]) * (1 + tails[row]));
    }
  }

  @Override
  public double deviance(double loss) {
    return 2 * loss / observed.perRow;
  }

  @Override
  public double slopeScale() {
    return scale;
  }
}
