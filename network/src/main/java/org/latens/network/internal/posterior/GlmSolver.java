package org.latens.network.internal.posterior;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.kernel.Gram;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Likelihood;

/** Solves the regression of a binary or count column, on a quadratic approximation at its mode. */
final class GlmSolver {
  private static final int MOST_NEWTON_STEPS = 12;

  /** Once no row's theta moves by more than this, the quadratic approximation is taken as exact. */
  private static final double SMALL_STEP = 0.25;

  /** Likewise once a full step has moved the mode by this little, in squared standard errors. */
  private static final double SMALL_DECREMENT = 0.5;

  /** A weak normal prior on the covariates' slopes, in case one separates the response. */
  private static final double NUISANCE_PRECISION = 0.04;

  private static final double LARGEST_THETA = 40;

  private final Design design;

  /** For each column of the design, the precision of a weak prior on its slope. */
  private final double[] ridges;

  private final Regression fit;
  private final int[] active;
  private final boolean counts;
  private final double[] response;
  private final int rows;

  /** The intercept, the covariates and then the active partners. */
  private final List<double[]> terms = new ArrayList<>();

  private final int nuisances;
  private final double freedom;
  private final double[] coefficients;
  private final double[] theta;
  private final double[] mean;
  private final double[] weight;
  private final double[] score;
  private final double[] rootWeight;

  /** Each term times the root of the weights, as of the last curvature that was taken. */
  private double[][] weighted = {};

  private GlmSolver(Regression old, Design design, double[] ridges) {
    this.ridges = ridges;
    this.design = design;
    int node = design.nodeOf(old.column);
    fit = old.next();
    active = fit.active();
    counts = design.nodes().get(node).likelihood() == Likelihood.POISSON;
    response = design.response(node);
    rows = response.length;
    double[] ones = new double[rows];
    Arrays.fill(ones, 1);
    terms.add(ones);
    terms.addAll(design.covariates());
    nuisances = terms.size();
    freedom = nuisances + old.freedom;
    coefficients = Arrays.copyOf(old.nuisance, nuisances + active.length);
    for (int k = 0; k < active.length; k++) {
      terms.add(design.column(fit.partners[active[k]]));
      coefficients[nuisances + k] = old.slopes[active[k]];
    }
    theta = counts ? design.offset().clone() : new double[rows];
    mean = new double[rows];
    weight = new double[rows];
    score = new double[rows];
    rootWeight = new double[rows];
    if (old.nuisance.length == 0) {
      coefficients[0] = design.nodes().get(node).likelihood().link(meanResponse());
    }
    add(1, combination(coefficients, 0), theta);
  }

  /**
   * With {@code refresh} false, inactive partners keep their information, and the curvature is kept
   * while it serves. They are most of the work.
   */
  static Regression solve(Regression old, Design design, double[] ridges, boolean refresh) {
    GlmSolver solver = new GlmSolver(old, design, ridges);
    Cholesky factor = solver.findMode(old.nuisance.length == 0, refresh ? null : old.curvature);
    solver.fit.setActive(solver.active, solver.coefficients, factor);
    solver.fit.nuisance = Arrays.copyOf(solver.coefficients, solver.nuisances);
    solver.setScales();
    solver.setInactive(factor, refresh);
    return solver.fit;
  }

  private Cholesky findMode(boolean first, @Nullable Curvature earlier) {
    double[] priors = new double[terms.size()];
    Arrays.setAll(priors, this::priorPrecision);
    for (int step = 1; ; step++) {
      evaluate(step == 1 || first);
      double[] gradient = gradient();
      Curvature curvature =
          step == 1 && earlier != null && earlier.serves(active, SMALL_STEP)
              ? earlier
              : curvature();
      Cholesky factor = Cholesky.of(curvature.plus(priors));
      double[] direction = factor.solve(gradient);
      double[] change = combination(direction, 0);
      double largest = 0;
      for (int row = 0; row < rows; row++) {
        largest = weight[row] > 0 ? Math.max(largest, Math.abs(change[row])) : largest;
      }
      // The curvature grows by at most e^|change|, so this length of step always gains.
      double safe = largest <= SMALL_STEP ? 1 : Math.log1p(largest) / largest;
      double length = counts || safe == 1 ? safe : longestGainingStep(direction, change, safe);
      add(length, direction, coefficients);
      add(length, change, theta);
      boolean settled =
          largest <= SMALL_STEP || (length == 1 && dot(gradient, direction) <= SMALL_DECREMENT);
      if (settled || step == MOST_NEWTON_STEPS) {
        for (int row = 0; row < rows; row++) {
          score[row] -= weight[row] * change[row];
        }
        // The weights of counts also follow the dispersion. Nothing is kept that outweighs a
        // column.
        if (!counts && (long) terms.size() * terms.size() <= rows) {
          fit.curvature = curvature.moved(length * largest);
        }
        return factor;
      }
    }
  }

  /**
   * Where a column nearly separates the response, rows far out move a lot but hardly count, and the
   * safe step is much too short. The log posterior f is concave, so a step t gains if f'(t / 2) +
   * f'(t) is not negative.
   */
  private double longestGainingStep(double[] direction, double[] change, double safe) {
    double atEnd = logisticSlope(1, direction, change);
    for (double length = 1; length > safe; length /= 2) {
      double atMiddle = atEnd >= 0 ? atEnd : logisticSlope(length / 2, direction, change);
      if (atMiddle + atEnd >= 0) {
        return length;
      }
      atEnd = atMiddle;
    }
    return safe;
  }

  /** The derivative of the log posterior along a direction, after a step of this length. */
  private double logisticSlope(double length, double[] direction, double[] change) {
    double[] odds = theta.clone();
    add(length, change, odds);
    DoubleKernels.BEST.exp(odds, rows);
    double slope = 0;
    for (int row = 0; row < rows; row++) {
      if (!Double.isNaN(response[row])) {
        slope += (response[row] - odds[row] / (1 + odds[row])) * change[row];
      }
    }
    for (int k = 0; k < direction.length; k++) {
      slope += direction[k] * priorSlope(k, coefficients[k] + length * direction[k]);
    }
    return slope;
  }

  private double priorPrecision(int term) {
    if (term >= nuisances) {
      int partner = active[term - nuisances];
      return fit.sitePrecision[partner] + ridge(partner);
    }
    return term == 0 ? 1e-6 : NUISANCE_PRECISION;
  }

  private double ridge(int partner) {
    return ridges[fit.partners[partner]];
  }

  private double priorSlope(int term, double coefficient) {
    double shift = term >= nuisances ? fit.siteShift[active[term - nuisances]] : 0;
    return shift - priorPrecision(term) * coefficient;
  }

  private void evaluate(boolean withDispersion) {
    for (int row = 0; row < rows; row++) {
      mean[row] = Math.max(-LARGEST_THETA, Math.min(LARGEST_THETA, theta[row]));
    }
    DoubleKernels.BEST.exp(mean, rows);
    if (counts && withDispersion) {
      fit.dispersion = Dispersion.estimate(response, mean, freedom, fit.dispersion);
    }
    for (int row = 0; row < rows; row++) {
      double y = response[row];
      if (Double.isNaN(y)) {
        score[row] = 0;
      } else if (counts) {
        double damping = 1 / (1 + fit.dispersion * mean[row]);
        score[row] = (y - mean[row]) * damping;
        weight[row] = mean[row] * (1 + fit.dispersion * y) * damping * damping;
      } else {
        double low = 1 / (1 + mean[row]);
        score[row] = y - mean[row] * low;
        weight[row] = mean[row] * low * low;
      }
    }
  }

  private double[] gradient() {
    double[] gradient = new double[terms.size()];
    for (int k = 0; k < gradient.length; k++) {
      gradient[k] = dot(terms.get(k), score) + priorSlope(k, coefficients[k]);
    }
    return gradient;
  }

  private Curvature curvature() {
    for (int row = 0; row < rows; row++) {
      rootWeight[row] = Math.sqrt(weight[row]);
    }
    if (weighted.length == 0) {
      weighted = new double[terms.size()][rows];
    }
    for (int k = 0; k < weighted.length; k++) {
      weigh(terms.get(k), weighted[k]);
    }
    return new Curvature(active, Gram.of(weighted, 1, 1));
  }

  private void weigh(double[] column, double[] product) {
    double[] roots = rootWeight;
    for (int row = 0; row < product.length; row++) {
      product[row] = roots[row] * column[row];
    }
  }

  private void setInactive(Cholesky factor, boolean refresh) {
    if (refresh) {
      double[][] cross = new double[terms.size()][fit.partners.length];
      double[] own = new double[fit.partners.length];
      double[] product = new double[rows];
      for (int i = 0; i < own.length; i++) {
        if (fit.sitePrecision[i] == 0) {
          weigh(design.column(fit.partners[i]), product);
          own[i] = dot(product, product);
          for (int k = 0; k < cross.length; k++) {
            cross[k][i] = dot(weighted[k], product);
          }
        }
      }
      double[] explained = LinearSolver.explained(cross, factor, own.length);
      for (int i = 0; i < own.length; i++) {
        if (fit.sitePrecision[i] == 0) {
          fit.information[i] = Math.max(own[i] - explained[i], 1e-6 * own[i] + 1e-12) + ridge(i);
        }
      }
    }
    for (int i = 0; i < fit.partners.length; i++) {
      if (fit.sitePrecision[i] == 0) {
        fit.estimate[i] = dot(design.column(fit.partners[i]), score) / fit.information[i];
      }
    }
  }

  private void setScales() {
    double[] signal = combination(coefficients, nuisances);
    double present = 0;
    double total = 1e-12;
    double sum = 0;
    double squares = 0;
    for (int row = 0; row < rows; row++) {
      present += Double.isNaN(response[row]) ? 0 : 1;
      total += weight[row];
      sum += weight[row] * signal[row];
      squares += weight[row] * signal[row] * signal[row];
    }
    fit.samples = present;
    fit.rowWeight = total / present;
    double share = meanResponse();
    // The formula for counts is the identity 1 - R^2 = 1 / (1 + signal / noise).
    double unexplained =
        counts
            ? 1 / (1 + (squares - sum * sum / total) / present)
            : fit.rowWeight / (share * (1 - share));
    fit.unexplained = Math.max(1e-4, Math.min(1, unexplained));
  }

  private double meanResponse() {
    double sum = 0;
    double exposure = 0;
    double[] offset = design.offset();
    for (int row = 0; row < rows; row++) {
      if (!Double.isNaN(response[row])) {
        sum += response[row];
        exposure += counts && offset[row] != 0 ? Math.exp(offset[row]) : 1;
      }
    }
    return sum / exposure;
  }

  private double[] combination(double[] factors, int firstTerm) {
    double[] sum = new double[rows];
    for (int k = firstTerm; k < factors.length; k++) {
      add(factors[k], terms.get(k), sum);
    }
    return sum;
  }

  private static double dot(double[] x, double[] y) {
    return DoubleKernels.BEST.dot(x, 0, y, 0, x.length);
  }

  private static void add(double scale, double[] x, double[] target) {
    DoubleKernels.BEST.axpy(scale, x, 0, target, 0, x.length);
  }
}
