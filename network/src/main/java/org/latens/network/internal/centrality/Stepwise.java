package org.latens.network.internal.centrality;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.math.Cholesky;

/** A least-squares regression from sums of products, whose predictors are added one by one. */
final class Stepwise {
  /** A predictor with less of its sum of squares left than this is explained by the others. */
  private static final double LEAST_LEFT = 1e-8;

  final int[] predictors;
  final double[] slopes;

  /** The residual sum of squares. */
  final double unexplained;

  /**
   * Adds the best predictor while it lowers n log(residual) + k log(n) + k log(candidates), the
   * extended BIC with gamma = 1/2.
   *
   * @param own the columns that may not be predictors, of which the target is one
   */
  Stepwise(double[][] products, int target, int[] own, double samples) {
    int size = products.length;
    double[] left = new double[size];
    Arrays.setAll(left, j -> products[j][j]);
    Arrays.stream(own).forEach(j -> left[j] = 0);
    double[] withTarget = products[target].clone();
    double residual = products[target][target];
    double leastGain = -Math.expm1(-Math.log(samples * size) / samples);
    List<double[]> directions = new ArrayList<>();
    List<Integer> chosen = new ArrayList<>();
    while (chosen.size() < samples / 4 && residual > LEAST_LEFT * products[target][target]) {
      int best = -1;
      double bestGain = leastGain * residual;
      for (int j = 0; j < size; j++) {
        if (left[j] > LEAST_LEFT * products[j][j]
            && withTarget[j] * withTarget[j] > bestGain * left[j]) {
          best = j;
          bestGain = withTarget[j] * withTarget[j] / left[j];
        }
      }
      if (best < 0) {
        break;
      }
      double[] direction = products[best].clone();
      for (double[] earlier : directions) {
        DoubleKernels.BEST.axpy(-earlier[best], earlier, 0, direction, 0, size);
      }
      double length = Math.sqrt(left[best]);
      double along = withTarget[best] / length;
      for (int j = 0; j < size; j++) {
        direction[j] /= length;
        left[j] -= direction[j] * direction[j];
        withTarget[j] -= along * direction[j];
      }
      residual -= bestGain;
      directions.add(direction);
      chosen.add(best);
    }
    predictors = chosen.stream().mapToInt(j -> j).toArray();
    slopes =
        Cholesky.of(products, predictors, 0)
            .solve(Arrays.stream(predictors).mapToDouble(j -> products[target][j]).toArray());
    unexplained = residual;
  }
}
