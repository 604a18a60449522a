package org.latens.labels.internal.methods.ridge;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.ConjugateGradients;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.LinearScorer;
import org.latens.labels.internal.model.Link;

/**
 * C'C W = C'S, where C is the rows less their mean and S holds their candidates.
 *
 * @param rightSide C'S, features by labels
 */
public record Equations(
    long rows,
    float[] featureMeans,
    float[] labelMeans,
    ConjugateGradients.Operator scatter,
    FloatBlock rightSide) {

  static Equations of(Training training, int threads) {
    Rows rows = training.rows();
    int labels = training.labels();
    double[] totals = new double[rows.columns()];
    double[] sums = new double[Math.multiplyExact(rows.columns(), labels)];
    for (int row = 0; row < rows.count(); row++) {
      int[] indices = rows.indices(row);
      float[] values = rows.values(row);
      for (int k = 0; k < indices.length; k++) {
        totals[indices[k]] += values[k];
      }
      for (int label : training.candidates().row(row)) {
        for (int k = 0; k < indices.length; k++) {
          sums[indices[k] * labels + label] += values[k];
        }
      }
    }
    int[] counts = training.candidates().counts();
    int size = Math.max(1, rows.count());
    float[] means = Blocks.floats(Arrays.stream(totals).map(total -> total / size).toArray());
    float[] rates =
        Blocks.floats(Arrays.stream(counts).mapToDouble(n -> (double) n / size).toArray());
    ConjugateGradients.Operator scatter = Scatter.of(rows, means, threads);
    FloatBlock right = FloatBlock.zeros(rows.columns(), labels);
    for (int j = 0; j < rows.columns(); j++) {
      for (int label = 0; label < labels && scatter.diagonal()[j] > 0; label++) {
        double centred = sums[j * labels + label] - (double) means[j] * counts[label];
        right.set(j, label, counts[label] == rows.count() ? 0 : (float) centred);
      }
    }
    return new Equations(rows.count(), means, rates, scatter, right);
  }

  /** The mean squared length of a centred row, or 1 if all rows are the same. */
  double meanSquaredLength() {
    double sum = Arrays.stream(scatter.diagonal()).sum();
    return sum > 0 ? sum / (double) rows : 1;
  }

  /** Improves the weights in place, and returns the relative residual that remains. */
  double solve(double lambda, FloatBlock weights, double tolerance) {
    float[] penalties = ConjugateGradients.uniform(featureMeans.length, lambda);
    return new ConjugateGradients(scatter, penalties, rightSide, weights).solve(tolerance);
  }

  /** Adds the intercepts that go with these weights. */
  LinearScorer scorer(FloatBlock weights) {
    float[] intercepts = Scatter.minusCentreTimes(featureMeans, weights, labelMeans.clone());
    return LinearScorer.of(weights, intercepts, Link.SOFT_CLIP);
  }
}
