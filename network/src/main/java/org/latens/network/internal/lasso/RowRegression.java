package org.latens.network.internal.lasso;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.kernel.Gram;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.internal.data.Design;

/** A binary, count or categorical node, with an unpenalised intercept and covariates. */
final class RowRegression extends Regression {
  private static final int REFIT_HALVINGS = 5;
  private static final int LEAST_FOR_GRAM = 40;
  private static final double LEAST_PIVOT = 1e-9;

  private final Design design;
  private final Outcome outcome;
  private final int rows;
  private final List<double[]> predictors = new ArrayList<>();
  private final Combination terms = new Combination();
  private final double[][] fields;
  private final double[][] residuals;

  /** The second derivatives of each row's loss at the last refresh, for outputs j and k <= j. */
  private final double[][][] weights;

  RowRegression(int node, Design design, Outcome outcome) {
    super(node, outcome.width(), outcome.width() * (1 + design.covariates().size()));
    this.design = design;
    this.outcome = outcome;
    this.rows = design.rows();
    this.fields = new double[width][rows];
    this.residuals = new double[width][rows];
    this.weights = new double[width][][];
    Arrays.setAll(weights, output -> new double[output + 1][rows]);
    double[] ones = new double[rows];
    Arrays.fill(ones, 1);
    addPredictor(ones);
    design.covariates().forEach(this::addPredictor);
  }

  @Override
  void add(int column) {
    addPredictor(design.column(column));
  }

  private void addPredictor(double[] values) {
    predictors.add(values);
    grow();
  }

  @Override
  double computeLoss() {
    for (int output = 0; output < width; output++) {
      Arrays.fill(fields[output], 0);
      for (int column = 0; column < predictors.size(); column++) {
        terms.include(coefficients[column * width + output], predictors.get(column));
      }
      terms.addTo(fields[output], rows);
    }
    return outcome.loss(fields, residuals);
  }

  @Override
  void computeGradient(int from) {
    for (int i = from; i < size; i++) {
      gradient[i] = KERNELS.dot(residuals[i % width], 0, predictors.get(i / width), 0, rows);
    }
  }

  @Override
  void computeCurvature(int from) {
    if (from == 0 && width == 1 && size >= LEAST_FOR_GRAM) {
      computeCurvatureAtOnce();
      return;
    }
    double[] weighted = new double[rows];
    for (int j = 0; j < width; j++) {
      for (int k = 0; k <= j; k++) {
        if (from == 0) {
          outcome.curvature(j, k, weights[j][k]);
        }
        for (int column = from / width; column < predictors.size(); column++) {
          multiply(weights[j][k], predictors.get(column), weighted);
          fillCurvature(column, j, k, weighted);
        }
      }
    }
  }

  /** One blocked product reads each predictor once, where separate dots read it for every pair. */
  private void computeCurvatureAtOnce() {
    outcome.curvature(0, 0, weights[0][0]);
    double[] roots = Arrays.stream(weights[0][0]).map(Math::sqrt).toArray();
    double[][] weighted = new double[size][rows];
    for (int i = 0; i < size; i++) {
      multiply(roots, predictors.get(i), weighted[i]);
    }
    double[][] products = Gram.of(weighted, 1, 1);
    for (int i = 0; i < size; i++) {
      System.arraycopy(products[i], 0, curvature[i], 0, size);
    }
  }

  private static void multiply(double[] x, double[] y, double[] products) {
    for (int row = 0; row < products.length; row++) {
      products[row] = x[row] * y[row];
    }
  }

  private void fillCurvature(int column, int j, int k, double[] weighted) {
    int own = column * width;
    for (int other = 0; other <= own; other += width) {
      double value = KERNELS.dot(weighted, 0, predictors.get(other / width), 0, rows);
      curvature[own + j][other + k] = curvature[other + k][own + j] = value;
      curvature[own + k][other + j] = curvature[other + j][own + k] = value;
    }
  }

  @Override
  void fullGradient(int output, double[] values) {
    for (int column = 0; column < values.length; column++) {
      values[column] = KERNELS.dot(residuals[output], 0, design.column(column), 0, rows);
    }
  }

  /** One damped Newton step stands in for the refit, and stays finite under separation. */
  @Override
  double refitDeviance() {
    int[] support = support();
    updateGradient();
    updateCurvature(false);
    double[] descent = Arrays.stream(support).mapToDouble(i -> -gradient[i]).toArray();
    double[] step = Cholesky.of(curvature, support, LEAST_PIVOT).solve(descent);
    double[] kept = coefficients.clone();
    double least = loss();
    for (int halvings = 0; halvings <= REFIT_HALVINGS; halvings++) {
      for (int i = 0; i < support.length; i++) {
        coefficients[support[i]] = kept[support[i]] + Math.scalb(step[i], -halvings);
      }
      double trial = computeLoss();
      if (trial < least) {
        least = trial;
      } else if (least < loss() || support.length == free) {
        break;
      }
    }
    coefficients = kept;
    computeLoss();
    return outcome.deviance(least);
  }

  @Override
  double slopeScale() {
    return outcome.slopeScale();
  }
}
