package org.latens.network.internal.lasso;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.math.Cholesky;

/**
 * Anderson extrapolation of coordinate descent, which crawls along a narrow valley when columns are
 * nearly dependent or nearly separate a response. Of the affine combinations of the last proposals,
 * it tries the one whose steps cancel best. The model's gradient is linear, so it combines alike.
 */
final class Extrapolation {
  private static final int DEPTH = 5;
  private static final double RIDGE = 1e-12;

  private final List<Regression> regressions;
  private final DoubleSupplier objective;
  private final int size;

  /** Each holds all proposed coefficients, and then the model's gradient there. */
  private final double[][] history;

  private int count;

  /**
   * @param objective the quadratic model plus the penalty, at the current proposal
   */
  Extrapolation(List<Regression> regressions, DoubleSupplier objective) {
    this.regressions = regressions;
    this.objective = objective;
    this.size = regressions.stream().mapToInt(regression -> regression.size).sum();
    this.history = new double[DEPTH + 1][2 * size];
  }

  /** To be called between passes. It never raises the objective. */
  void afterPass() {
    save(history[count++]);
    if (count <= DEPTH) {
      return;
    }
    count = 0;
    double[] leap = history[DEPTH].clone();
    double[] weights = weights();
    for (int k = 0; k < DEPTH - 1; k++) {
      // Differences from the last proposal keep its zeros exact and lose no digits.
      for (int i = 0; i < leap.length; i++) {
        leap[i] += weights[k] * (history[k + 1][i] - history[DEPTH][i]);
      }
    }
    double before = objective.getAsDouble();
    load(leap);
    if (!(objective.getAsDouble() < before)) {
      load(history[DEPTH]);
    }
  }

  private double[] weights() {
    double[][] steps = new double[DEPTH][];
    double[][] products = new double[DEPTH][DEPTH];
    for (int k = 0; k < DEPTH; k++) {
      steps[k] = Arrays.copyOf(history[k + 1], size);
      DoubleKernels.BEST.axpy(-1, history[k], 0, steps[k], 0, size);
      for (int j = 0; j <= k; j++) {
        products[k][j] = DoubleKernels.BEST.dot(steps[k], 0, steps[j], 0, size);
      }
      products[k][k] *= 1 + RIDGE;
    }
    double[] ones = new double[DEPTH];
    Arrays.fill(ones, 1);
    double[] weights = Cholesky.of(products, IntStream.range(0, DEPTH).toArray(), 0).solve(ones);
    double total = Arrays.stream(weights).sum();
    return Arrays.stream(weights).map(weight -> weight / total).toArray();
  }

  private void save(double[] values) {
    int at = 0;
    for (Regression regression : regressions) {
      System.arraycopy(regression.proposal, 0, values, at, regression.size);
      System.arraycopy(regression.proposalGradient, 0, values, size + at, regression.size);
      at += regression.size;
    }
  }

  private void load(double[] values) {
    int at = 0;
    for (Regression regression : regressions) {
      System.arraycopy(values, at, regression.proposal, 0, regression.size);
      System.arraycopy(values, size + at, regression.proposalGradient, 0, regression.size);
      at += regression.size;
    }
  }
}
