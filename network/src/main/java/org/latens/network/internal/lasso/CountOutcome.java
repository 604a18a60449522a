package org.latens.network.internal.lasso;

import org.jspecify.annotations.Nullable;
import org.latens.core.internal.kernel.DoubleKernels;

/**
 * Poisson regression with an offset. The loss is half the deviance over the dispersion of the model
 * with no edges, so that a column of huge or overdispersed counts does not outweigh the others.
 */
final class CountOutcome implements Outcome {
  /** Keeps the loss of a wild prediction for a held-out row finite. */
  private static final double LARGEST_MEAN = 1e100;

  private final Observed observed;
  private final double[] baseLogMeans;
  private final double[] means;
  private final double dispersion;
  private final double scale;

  /** The part of half the deviance that no field changes. */
  private final double constant;

  CountOutcome(double[] response, double[] offset, int @Nullable [] rows) {
    observed = new Observed(response, rows);
    Observed all = new Observed(response, null);
    means = offset.clone();
    DoubleKernels.BEST.exp(means, means.length);
    double total = Math.max(0.5, dot(all.values, all.used));
    double rate = total / Math.max(Double.MIN_NORMAL, dot(means, all.used));
    double logRate = Math.log(rate);
    baseLogMeans = new double[response.length];
    double squares = 0;
    double sum = 0;
    for (int row = 0; row < response.length; row++) {
      baseLogMeans[row] = logRate + offset[row];
      double residual = all.values[row] - rate * means[row];
      squares += all.used[row] * residual * residual;
      double count = observed.values[row];
      sum += count > 0 ? count * (Math.log(count) - baseLogMeans[row] - 1) : 0;
    }
    constant = sum;
    dispersion = Math.max(1, squares / total);
    scale = Math.sqrt(dispersion * response.length / total);
  }

  @Override
  public int width() {
    return 1;
  }

  @Override
  public double loss(double[][] fields, double[][] derivatives) {
    System.arraycopy(baseLogMeans, 0, means, 0, means.length);
    DoubleKernels.BEST.axpy(scale, fields[0], 0, means, 0, means.length);
    DoubleKernels.BEST.exp(means, means.length);
    double factor = observed.perRow / dispersion;
    differentiate(factor * scale, derivatives[0]);
    double expected = Math.min(LARGEST_MEAN, dot(means, observed.used));
    return factor * (expected - scale * dot(observed.values, fields[0]) + constant);
  }

  private void differentiate(double factor, double[] derivatives) {
    double[] values = observed.values;
    double[] used = observed.used;
    for (int row = 0; row < derivatives.length; row++) {
      derivatives[row] = factor * (used[row] * means[row] - values[row]);
    }
  }

  @Override
  public void curvature(int output, int other, double[] weights) {
    double factor = scale * scale * observed.perRow / dispersion;
    for (int row = 0; row < weights.length; row++) {
      weights[row] = factor * (observed.used[row] * means[row]);
    }
  }

  /** Extended quasi-likelihood at the best dispersion of at least 1. */
  @Override
  public double deviance(double loss) {
    double deviance = 2 * loss * dispersion / observed.perRow;
    double count = Math.max(1, observed.count());
    return deviance <= count ? deviance : count * (1 + Math.log(deviance / count));
  }

  @Override
  public double slopeScale() {
    return scale;
  }

  private static double dot(double[] x, double[] y) {
    return DoubleKernels.BEST.dot(x, 0, y, 0, x.length);
  }
}
