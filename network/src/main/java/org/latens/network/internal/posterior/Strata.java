package org.latens.network.internal.posterior;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.Switch;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.Family;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Node;

/**
 * Tests whether other nodes say anything about one node, given its neighbours. Rows are compared
 * only within strata that agree on the discrete neighbours, so no form is supposed for how those
 * act together, and rows where they settle the node count for nothing. What the strata leave of the
 * neighbours is taken out linearly.
 */
final class Strata {
  /** A stratum is split only if its parts have this many rows on average. */
  private static final int LEAST_ROWS = 8;

  /**
   * The share of a score's variance that is taken from the products as observed, and not as
   * expected. With a third, the statistic matches the likelihood ratio of a rare cell to second
   * order.
   */
  private static final double OBSERVED_SHARE = Switch.OBSERVED_VARIANCE.isOn() ? 1.0 / 3 : 0;

  private static final int ROWS_PER_BLOCK = 512;

  /** A chi-square statistic, its degrees of freedom, and the rows that it is worth. */
  record Test(double statistic, double freedom, double rows) {
    /**
     * The log-likelihood of an edge of this size, spread over all directions, over that of none.
     */
    double logRatio(double size) {
      double gain = rows * size * size / Math.max(1, freedom);
      return (statistic * gain / (1 + gain) - freedom * Math.log1p(gain)) / 2;
    }
  }

  private final Design design;
  private final int node;
  private final int rows;
  private final int[] stratum;
  private int[] sizes;

  /** Orthonormal columns, centred within strata, for the covariates and the neighbours. */
  private final List<double[]> basis = new ArrayList<>();

  private final double[][] own;
  private final double[][] ownProducts;

  /** The neighbours come strongest first. */
  Strata(Design design, int node, int[] neighbours) {
    this.design = design;
    this.node = node;
    rows = design.rows();
    stratum = new int[rows];
    sizes = new int[] {rows};
    for (int neighbour : neighbours) {
      Node about = design.nodes().get(neighbour);
      if (about.family() == Family.CATEGORICAL || about.family() == Family.BINARY) {
        split(design.response(neighbour), about.levels().size() + 1);
      }
    }
    design.covariates().forEach(this::extendBasis);
    for (int neighbour : neighbours) {
      for (int j = design.firstColumn(neighbour); j < design.firstColumn(neighbour + 1); j++) {
        extendBasis(design.column(j));
      }
    }
    own = residuals(node);
    ownProducts = productsByStratum(own);
  }

  /** A missing level is a level of its own, the last. */
  private void split(double[] codes, int levels) {
    int[] cells = new int[rows];
    int[] renamed = new int[sizes.length * levels];
    int[] parts = new int[sizes.length];
    for (int row = 0; row < rows; row++) {
      cells[row] =
          stratum[row] * levels + (Double.isNaN(codes[row]) ? levels - 1 : (int) codes[row]);
      parts[stratum[row]] += renamed[cells[row]] == 0 ? 1 : 0;
      renamed[cells[row]] = -1;
    }
    int[] newSizes = new int[rows];
    int count = 0;
    for (int row = 0; row < rows; row++) {
      boolean whole = sizes[stratum[row]] < LEAST_ROWS * parts[stratum[row]];
      int cell = whole ? stratum[row] * levels : cells[row];
      if (renamed[cell] <= 0) {
        renamed[cell] = ++count;
      }
      stratum[row] = renamed[cell] - 1;
      newSizes[stratum[row]]++;
    }
    sizes = Arrays.copyOf(newSizes, count);
  }

  private void extendBasis(double[] column) {
    double[] residual = residual(column);
    double squares = dot(residual, residual);
    if (squares > 1e-8 * rows) {
      double scale = 1 / Math.sqrt(squares);
      basis.add(Arrays.stream(residual).map(x -> x * scale).toArray());
    }
  }

  private double[][] residuals(int of) {
    double[][] residuals = new double[design.nodes().get(of).width()][];
    Arrays.setAll(residuals, j -> residual(design.column(design.firstColumn(of) + j)));
    return residuals;
  }

  private double[] residual(double[] column) {
    double[] means = new double[sizes.length];
    for (int row = 0; row < rows; row++) {
      means[stratum[row]] += column[row];
    }
    Arrays.setAll(means, s -> means[s] / sizes[s]);
    double[] residual = new double[rows];
    for (int row = 0; row < rows; row++) {
      residual[row] = column[row] - means[stratum[row]];
    }
    for (double[] term : basis) {
      DoubleKernels.BEST.axpy(-dot(term, residual), term, 0, residual, 0, rows);
    }
    return residual;
  }

  /** At i times the width plus j, each stratum's sum of the products of columns i and j. */
  private double[][] productsByStratum(double[][] columns) {
    int width = columns.length;
    double[][] products = new double[width * width][];
    for (int i = 0; i < width; i++) {
      for (int j = 0; j <= i; j++) {
        double[] sums = new double[sizes.length];
        double[] one = columns[i];
        double[] other = columns[j];
        for (int row = 0; row < rows; row++) {
          sums[stratum[row]] += one[row] * other[row];
        }
        for (int s = 0; s < sums.length; s++) {
          sums[s] /= Math.sqrt(Math.max(1, sizes[s] - 1));
        }
        products[i * width + j] = sums;
        products[j * width + i] = sums;
      }
    }
    return products;
  }

  /**
   * The generalised test of Cochran, Mantel and Haenszel. The scores are the sums of products of
   * the two nodes' residuals, and their expected variance is that under permutations within strata.
   */
  Test test(int partner) {
    double[][] other = residuals(partner);
    double[][] otherProducts = productsByStratum(other);
    int width = other.length;
    double[] scores = new double[own.length * width];
    Arrays.setAll(scores, k -> dot(own[k / width], other[k % width]));
    double free = Math.max(1, rows - sizes.length - basis.size());
    double[][] variance = observedVariance(other);
    double expectedShare = (1 - OBSERVED_SHARE) * (free + basis.size()) / free;
    double trace = 0;
    for (int k = 0; k < scores.length; k++) {
      for (int l = 0; l <= k; l++) {
        double[] ofOwn = ownProducts[k / width * own.length + l / width];
        variance[k][l] += expectedShare * dot(ofOwn, otherProducts[k % width * width + l % width]);
      }
      trace += variance[k][k];
    }
    // About one row's information, so that a direction that the strata leave empty is not counted.
    double ridge = Math.max(1e-9, trace / scores.length / free);
    Cholesky factor = Cholesky.of(variance, ridge);
    double[] whitened = factor.halfSolve(scores);
    double freedom = scores.length - ridge * Arrays.stream(factor.inverseDiagonal()).sum();
    double share = design.pairedShare(node, partner);
    return new Test(share * dot(whitened, whitened), Math.max(freedom, 1e-3), share * free);
  }

  /** The observed share of the scores' variance. */
  private double[][] observedVariance(double[][] other) {
    int size = own.length * other.length;
    double[][] variance = new double[size][size];
    double[][] products = new double[size][Math.min(rows, ROWS_PER_BLOCK)];
    for (int first = 0; first < rows; first += ROWS_PER_BLOCK) {
      int count = Math.min(ROWS_PER_BLOCK, rows - first);
      for (int k = 0; k < size; k++) {
        double[] x = own[k / other.length];
        double[] y = other[k % other.length];
        double[] product = products[k];
        for (int i = 0; i < count; i++) {
          product[i] = x[first + i] * y[first + i];
        }
        for (int l = 0; l <= k; l++) {
          variance[k][l] +=
              OBSERVED_SHARE * DoubleKernels.BEST.dot(product, 0, products[l], 0, count);
        }
      }
    }
    return variance;
  }

  private static double dot(double[] x, double[] y) {
    return DoubleKernels.BEST.dot(x, 0, y, 0, x.length);
  }
}
