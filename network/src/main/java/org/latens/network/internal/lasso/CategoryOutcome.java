package org.latens.network.internal.lasso;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.kernel.DoubleKernels;

/**
 * Multinomial regression. A level's logit is its log frequency plus the fields times its codes,
 * which are the values that the node's own design columns take at that level. The node is thus the
 * same statistic as a response and as a predictor, and a pair's weights can be tied.
 */
final class CategoryOutcome implements Outcome {
  private static final double ABSENT_LEVEL_COUNT = 1e-12;

  private final Observed observed;
  private final double[] baseLogits;
  private final double[][] codes;
  private final double[][] probabilities;
  private final double[][] expectedCodes;

  CategoryOutcome(double[] response, int levels, List<double[]> columns, int @Nullable [] rows) {
    observed = new Observed(response, rows);
    probabilities = new double[levels][response.length];
    expectedCodes = new double[columns.size()][response.length];
    codes = new double[levels][columns.size()];
    double[] counts = new double[levels];
    Arrays.fill(counts, ABSENT_LEVEL_COUNT);
    for (int row = 0; row < response.length; row++) {
      if (!Double.isNaN(response[row])) {
        int level = (int) response[row];
        counts[level]++;
        for (int j = 0; j < columns.size(); j++) {
          codes[level][j] += (columns.get(j)[row] - codes[level][j]) / counts[level];
        }
      }
    }
    baseLogits = Arrays.stream(counts).map(Math::log).toArray();
  }

  @Override
  public int width() {
    return expectedCodes.length;
  }

  @Override
  public double loss(double[][] fields, double[][] derivatives) {
    int rows = observed.values.length;
    for (int level = 0; level < codes.length; level++) {
      Arrays.fill(probabilities[level], baseLogits[level]);
      DoubleKernels.BEST.combine(codes[level], fields, width(), probabilities[level], rows);
    }
    double sum = softmax();
    for (int j = 0; j < width(); j++) {
      Arrays.fill(expectedCodes[j], 0);
      for (int level = 0; level < codes.length; level++) {
        DoubleKernels.BEST.axpy(
            codes[level][j], probabilities[level], 0, expectedCodes[j], 0, rows);
      }
      for (int row = 0; row < rows; row++) {
        double seen = codes[(int) observed.values[row]][j];
        derivatives[j][row] = observed.perRow * observed.used[row] * (expectedCodes[j][row] - seen);
      }
    }
    return sum * observed.perRow;
  }

  /** Turns the logits into probabilities, and returns the sum of the rows' losses. */
  private double softmax() {
    int rows = observed.values.length;
    double sum = 0;
    for (int row = 0; row < rows; row++) {
      double largest = Double.NEGATIVE_INFINITY;
      for (double[] logits : probabilities) {
        largest = logits[row] > largest ? logits[row] : largest;
      }
      for (double[] logits : probabilities) {
        logits[row] -= largest;
      }
      sum -= observed.used[row] * probabilities[(int) observed.values[row]][row];
    }
    double[] totals = new double[rows];
    for (double[] logits : probabilities) {
      DoubleKernels.BEST.exp(logits, rows);
      DoubleKernels.BEST.axpy(1, logits, 0, totals, 0, rows);
    }
    for (double[] masses : probabilities) {
      for (int row = 0; row < rows; row++) {
        masses[row] /= totals[row];
      }
    }
    for (int row = 0; row < rows; row++) {
      sum += observed.used[row] * Math.log(totals[row]);
    }
    return sum;
  }

  /** The covariance of two codes under each row's probabilities. */
  @Override
  public void curvature(int output, int other, double[] weights) {
    Arrays.fill(weights, 0);
    for (int level = 0; level < codes.length; level++) {
      double product = codes[level][output] * codes[level][other];
      DoubleKernels.BEST.axpy(product, probabilities[level], 0, weights, 0, weights.length);
    }
    for (int row = 0; row < weights.length; row++) {
      double covariance = weights[row] - expectedCodes[output][row] * expectedCodes[other][row];
      weights[row] = observed.perRow * observed.used[row] * covariance;
    }
  }

  @Override
  public double deviance(double loss) {
    return 2 * loss / observed.perRow;
  }

  @Override
  public double slopeScale() {
    return 1;
  }
}
