package org.latens.network.internal.lasso;

import java.util.Arrays;
import org.latens.network.internal.selection.RefitEbic;

/**
 * A normal node, from the correlations C alone. Its mean is v w'x, so with c its own row of C and q
 * = w'Cw the loss is (log v + 1 / v + v q) / 2 - w'c. The plain lasso holds v at 1. Tied weights
 * need each node's own variance, and the loss stays convex at the best one, 2 / (1 + sqrt(1 + 4q)).
 */
final class GaussianRegression extends Regression {
  private final double[][] correlations;
  private final double[] own;
  private final double samples;
  private final boolean ownVariance;
  private final Combination terms = new Combination();
  private int[] columns = {};
  private double[] targets = {};
  private double[][] gram = {};
  private double[] gramTimesCoefficients = {};
  private double variance = 1;

  GaussianRegression(
      int node, double[][] correlations, int column, double samples, boolean ownVariance) {
    super(node, 1, 0);
    this.correlations = correlations;
    this.own = correlations[column];
    this.samples = samples;
    this.ownVariance = ownVariance;
  }

  @Override
  void add(int column) {
    int position = size;
    grow();
    if (columns.length < size) {
      int capacity = coefficients.length;
      columns = Arrays.copyOf(columns, capacity);
      targets = Arrays.copyOf(targets, capacity);
      gramTimesCoefficients = Arrays.copyOf(gramTimesCoefficients, capacity);
      gram = ownVariance ? enlarged(gram, capacity) : curvature;
    }
    columns[position] = column;
    targets[position] = own[column];
    double[] row = correlations[column];
    for (int i = 0; i < size; i++) {
      gram[i][position] = gram[position][i] = row[columns[i]];
    }
    gramTimesCoefficients[position] = KERNELS.dot(gram[position], 0, coefficients, 0, paddedSize());
  }

  @Override
  double computeLoss() {
    Arrays.fill(gramTimesCoefficients, 0);
    for (int i = 0; i < size; i++) {
      terms.include(coefficients[i], gram[i]);
    }
    terms.addTo(gramTimesCoefficients, paddedSize());
    double q = KERNELS.dot(coefficients, 0, gramTimesCoefficients, 0, paddedSize());
    double explained = KERNELS.dot(coefficients, 0, targets, 0, paddedSize());
    if (!ownVariance) {
      return (1 + q) / 2 - explained;
    }
    variance = 2 / (1 + Math.sqrt(1 + 4 * Math.max(0, q)));
    return (Math.log(variance) + 1 / variance + variance * q) / 2 - explained;
  }

  @Override
  void computeGradient(int from) {
    for (int i = from; i < size; i++) {
      gradient[i] = variance * gramTimesCoefficients[i] - targets[i];
    }
  }

  @Override
  void computeCurvature(int from) {
    if (!ownVariance) {
      return;
    }
    // v C less a term for the fall of v with q, simplified by q v^2 = 1 - v.
    double fall = 2 * variance * variance * variance / (2 - variance);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        curvature[i][j] =
            variance * gram[i][j] - fall * gramTimesCoefficients[i] * gramTimesCoefficients[j];
      }
    }
  }

  @Override
  void fullGradient(int output, double[] values) {
    Arrays.fill(values, 0);
    terms.include(-1, own);
    for (int i = 0; i < size; i++) {
      terms.include(variance * coefficients[i], correlations[columns[i]]);
    }
    terms.addTo(values, values.length);
  }

  @Override
  double refitDeviance() {
    return RefitEbic.normalDeviance(gram, targets, support(), samples);
  }

  @Override
  double slopeScale() {
    return variance;
  }
}
