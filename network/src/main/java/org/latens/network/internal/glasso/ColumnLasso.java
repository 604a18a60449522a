package org.latens.network.internal.glasso;

import java.util.Arrays;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.network.internal.lasso.Combination;

/**
 * The graphical lasso's step for column j: the b that minimises b'Wb / 2 - s'b + penalty |b| with
 * b_j = 0. Coordinate descent runs on a small copy of W over the support, and one product with W
 * then gives both the new column and the check of all other coordinates.
 */
final class ColumnLasso {
  private static final int MOST_PASSES = 200;
  private static final int MOST_ROUNDS = 10;
  private static final int PADDING = 8;

  private final double[][] covariance;
  private final Combination terms = new Combination();
  private final double[] slopes;
  private final int[] support;
  private final int[] merged;
  private int count;
  private double[][] gram = {};
  private double[] residuals = {};
  private double[] supportSlopes = {};

  /** W b, the new column of W. */
  final double[] product;

  /** The largest violation of the optimality conditions that the last solution may have. */
  double violation;

  /** Multiplications so far, roughly. */
  long work;

  ColumnLasso(double[][] covariance) {
    this.covariance = covariance;
    this.slopes = new double[covariance.length];
    this.support = new int[covariance.length];
    this.merged = new int[covariance.length];
    this.product = new double[covariance.length];
  }

  Neighbourhood solve(
      int column, double[] targets, Neighbourhood start, double penalty, double tolerance) {
    count = start.others.length;
    for (int i = 0; i < count; i++) {
      support[i] = start.others[i];
      slopes[support[i]] = start.slopes[i];
    }
    for (int round = 0; round < MOST_ROUNDS; round++) {
      violation = descend(targets, penalty, tolerance);
      multiply();
      product[column] = targets[column];
      double entered = admit(column, targets, penalty);
      violation = Math.max(violation, entered);
      if (entered <= tolerance) {
        break;
      }
    }
    return collect(column);
  }

  private double descend(double[] targets, double penalty, double tolerance) {
    int padded = (count + PADDING - 1) / PADDING * PADDING;
    if (gram.length < padded) {
      int capacity = Math.min(2 * padded, covariance.length + PADDING);
      gram = new double[capacity][capacity];
      residuals = new double[capacity];
      supportSlopes = new double[capacity];
    }
    Arrays.fill(residuals, 0, padded, 0);
    for (int i = 0; i < count; i++) {
      gather(covariance[support[i]], gram[i]);
      residuals[i] = targets[support[i]];
      supportSlopes[i] = slopes[support[i]];
      terms.include(-supportSlopes[i], gram[i]);
    }
    terms.addTo(residuals, padded);
    double worst;
    int passes = 0;
    do {
      worst = pass(penalty, padded);
    } while (++passes < MOST_PASSES && worst > tolerance);
    for (int i = 0; i < count; i++) {
      slopes[support[i]] = supportSlopes[i];
    }
    work += (passes * (count + 30L) + covariance.length) * count + covariance.length;
    return worst;
  }

  private void gather(double[] row, double[] copy) {
    for (int i = 0; i < count; i++) {
      copy[i] = row[support[i]];
    }
  }

  private double pass(double penalty, int padded) {
    double worst = 0;
    for (int i = 0; i < count; i++) {
      double diagonal = gram[i][i];
      double slope = shrink(diagonal * supportSlopes[i] + residuals[i], penalty) / diagonal;
      double change = slope - supportSlopes[i];
      if (change != 0) {
        supportSlopes[i] = slope;
        DoubleKernels.BEST.axpy(-change, gram[i], 0, residuals, 0, padded);
        worst = Math.abs(change) > worst ? Math.abs(change) : worst;
      }
    }
    return worst;
  }

  private static double shrink(double value, double penalty) {
    double excess = Math.abs(value) - penalty;
    return excess > 0 ? Math.copySign(excess, value) : 0;
  }

  /** Also drops the zeros from the support. */
  private void multiply() {
    Arrays.fill(product, 0);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (slopes[support[i]] != 0) {
        terms.include(slopes[support[i]], covariance[support[i]]);
        support[kept++] = support[i];
      }
    }
    count = kept;
    terms.addTo(product, product.length);
  }

  /** Gives each coordinate at 0 that should not be there one step; returns the longest. */
  private double admit(int column, double[] targets, double penalty) {
    double worst = 0;
    int before = count;
    for (int k = next(0, targets, penalty); k < slopes.length; k = next(k + 1, targets, penalty)) {
      if (slopes[k] == 0 && k != column) {
        slopes[k] = shrink(targets[k] - product[k], penalty) / covariance[k][k];
        DoubleKernels.BEST.axpy(slopes[k], covariance[k], 0, product, 0, product.length);
        support[count++] = k;
        worst = Math.max(worst, Math.abs(slopes[k]));
      }
    }
    if (count > before) {
      mergeRuns(before);
    }
    return worst;
  }

  private int next(int from, double[] targets, double penalty) {
    for (int k = from; k < targets.length; k++) {
      if (Math.abs(targets[k] - product[k]) > penalty) {
        return k;
      }
    }
    return targets.length;
  }

  /** Restores the support's order, given that it ascends before and after the split. */
  private void mergeRuns(int split) {
    int old = 0;
    int added = split;
    for (int i = 0; i < count; i++) {
      boolean takeOld = added == count || (old < split && support[old] < support[added]);
      merged[i] = takeOld ? support[old++] : support[added++];
    }
    System.arraycopy(merged, 0, support, 0, count);
  }

  private Neighbourhood collect(int column) {
    double[] values = new double[count];
    product[column] = covariance[column][column];
    double variance = product[column];
    for (int i = 0; i < count; i++) {
      values[i] = slopes[support[i]];
      variance -= values[i] * product[support[i]];
      slopes[support[i]] = 0;
    }
    return new Neighbourhood(Arrays.copyOf(support, count), values, variance);
  }
}
