package org.latens.labels.study;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.internal.Memory;
import org.latens.core.internal.Rng;

/** The chance that a label which a row lacks is added to it. */
@FunctionalInterface
interface FalseRates {
  /** The change in log odds for one standard deviation of a row's pull towards a label. */
  double SLOPE = 1.5;

  /** Pulls are cut off at this many standard deviations, so that no outlier takes all the noise. */
  double LARGEST_PULL = 3;

  double get(int row, int label);

  /** The pull is the row's projection on the mean of the label's rows, in standardised features. */
  static FalseRates byResemblance(Features features, LabelSets truth, double meanRate) {
    Matrix x = features.numeric();
    if (x.columns() == 0) {
      throw new InputException(
          "noise that depends on the features needs numeric features; choose another kind");
    }
    Memory.require("adding noise", 8.0 * truth.labels() * (x.rows() + (double) x.columns()));
    double[][] directions = directions(x, truth);
    double[][] pulls = new double[truth.labels()][truth.rows()];
    for (int row = 0; row < truth.rows(); row++) {
      int at = row;
      x.forEachNonZero(
          row,
          (column, value) -> {
            for (int label = 0; label < pulls.length && Double.isFinite(value); label++) {
              pulls[label][at] += value * directions[column][label];
            }
          });
    }
    return calibrated(pulls, truth, meanRate);
  }

  /** The pull is a sum over the row's true labels of a random normal weight for each pair. */
  static FalseRates byOtherLabels(LabelSets truth, double meanRate, long seed) {
    Memory.require("adding noise", 8.0 * truth.labels() * truth.rows());
    double[][] pulls = new double[truth.labels()][truth.rows()];
    double[] weights = new double[truth.labels()];
    for (int label = 0; label < pulls.length; label++) {
      Rng rng = Rng.of(seed, "confusion", label);
      Arrays.setAll(weights, other -> rng.nextGaussian());
      for (int row = 0; row < truth.rows(); row++) {
        for (int other : truth.row(row)) {
          pulls[label][row] += weights[other];
        }
      }
    }
    return calibrated(pulls, truth, meanRate);
  }

  /** For each feature and label, (mean on the label's rows - mean) / variance; missing is 0. */
  private static double[][] directions(Matrix x, LabelSets truth) {
    double[] mean = new double[x.columns()];
    double[] meanSquare = new double[x.columns()];
    double[][] directions = new double[x.columns()][truth.labels()];
    int[] counts = truth.counts();
    for (int row = 0; row < x.rows(); row++) {
      int[] labels = truth.row(row);
      x.forEachNonZero(
          row,
          (column, value) -> {
            if (Double.isFinite(value)) {
              mean[column] += value / x.rows();
              meanSquare[column] += value * value / x.rows();
              for (int label : labels) {
                directions[column][label] += value / counts[label];
              }
            }
          });
    }
    for (int column = 0; column < mean.length; column++) {
      double variance = meanSquare[column] - mean[column] * mean[column];
      boolean varies = variance > 1e-12 * meanSquare[column];
      for (int label = 0; label < counts.length; label++) {
        double shift = directions[column][label] - mean[column];
        directions[column][label] = varies && counts[label] > 0 ? shift / variance : 0;
      }
    }
    return directions;
  }

  /** Turns pulls, in place, into rates that have the given mean over the rows lacking a label. */
  private static FalseRates calibrated(double[][] pulls, LabelSets truth, double meanRate) {
    for (int label = 0; label < pulls.length; label++) {
      int lacked = label;
      double[] values = pulls[label];
      int[] rows =
          IntStream.range(0, truth.rows()).filter(row -> !truth.contains(row, lacked)).toArray();
      double[] odds = relativeOdds(Arrays.stream(rows).mapToDouble(row -> values[row]).toArray());
      double base = baseOdds(odds, meanRate);
      for (int k = 0; k < rows.length; k++) {
        values[rows[k]] = 1 - 1 / (1 + base * odds[k]);
      }
    }
    return (row, label) -> pulls[label][row];
  }

  private static double[] relativeOdds(double[] pulls) {
    double mean = Arrays.stream(pulls).average().orElse(0);
    double deviation =
        Math.sqrt(Arrays.stream(pulls).map(v -> (v - mean) * (v - mean)).average().orElse(0));
    return Arrays.stream(pulls)
        .map(pull -> deviation > 0 ? (pull - mean) / deviation : 0)
        .map(z -> StrictMath.exp(SLOPE * Math.max(-LARGEST_PULL, Math.min(LARGEST_PULL, z))))
        .toArray();
  }

  /** Bisects for the factor on all odds that gives the mean rate. */
  private static double baseOdds(double[] odds, double meanRate) {
    double low = -50;
    double high = 50;
    while (high - low > 1e-6) {
      double middle = (low + high) / 2;
      double base = StrictMath.exp(middle);
      double total = 0;
      for (double relative : odds) {
        total += 1 - 1 / (1 + base * relative);
      }
      if (total < meanRate * odds.length) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return StrictMath.exp(high);
  }
}
