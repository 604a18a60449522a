package org.latens.network.internal.data;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.latens.core.internal.Rng;
import org.latens.core.internal.Switch;
import org.latens.core.internal.kernel.Gram;
import org.latens.core.internal.math.Cholesky;

/**
 * The unknown scale of each row of a composition. A row's total follows its largest parts, so
 * dividing by it ties all the others together. Here log part = row size + the part's mean + normal
 * noise, and a zero is a value below half a count. The fit is by EM.
 */
final class RowSizes {
  /** The parts with the fewest zeros fix the sizes well enough. */
  private static final int MOST_PARTS = 500;

  /** With fewer, the parts' precision matrix is too noisy to correct the sizes. */
  private static final int LEAST_ROWS_PER_PART = 5;

  private static final int ROUNDS = 30;
  private static final double LEAST_VARIANCE = 1e-8;
  private static final double LOG_LIMIT = Math.log(0.5);

  private final double[][] logs;
  private final double[] means;
  private final double[] variances;

  // Each row's size, its posterior variance, and the log-likelihood's derivatives by it.
  private final double[] sizes;
  private final double[] doubts;
  private final double[] slopes;
  private final double[] curvatures;

  private RowSizes(List<double[]> parts, int rows) {
    long[] filled =
        parts.stream().mapToLong(part -> Arrays.stream(part).filter(x -> x > 0).count()).toArray();
    logs =
        IntStream.range(0, filled.length)
            .filter(j -> filled[j] > 0)
            .boxed()
            .sorted(Comparator.comparingLong(j -> -filled[j]))
            .limit(MOST_PARTS)
            .map(j -> Arrays.stream(parts.get(j)).map(Math::log).toArray())
            .toArray(double[][]::new);
    means = new double[logs.length];
    variances = new double[logs.length];
    sizes = new double[rows];
    doubts = new double[rows];
    slopes = new double[rows];
    curvatures = new double[rows];
    Arrays.setAll(
        means,
        j -> Vectors.mean(Arrays.stream(logs[j]).map(y -> Math.max(y, LOG_LIMIT)).toArray()));
    Arrays.fill(variances, 1);
  }

  /**
   * A draw of the log sizes from their posterior. Their means would hold a little of every part's
   * noise, and taking those out would leave every pair negatively tied.
   *
   * @param others the standardised scores of the columns beside the parts, which may be tied to
   *     them
   */
  static double[] draw(List<double[]> parts, List<double[]> others, Rng rng) {
    RowSizes fit = new RowSizes(parts, parts.get(0).length);
    double spread = 1;
    for (int round = 0; round < ROUNDS; round++) {
      spread = fit.step(spread);
    }

    fit.addDoubts(rng);
    if (Switch.SPARSE_ROW_SIZES.isOn()
        && fit.logs.length > 2
        && fit.sizes.length >= LEAST_ROWS_PER_PART * fit.logs.length) {
      boolean room = fit.sizes.length >= LEAST_ROWS_PER_PART * (fit.logs.length + others.size());
      fit.allowForEdges(room ? others : List.of(), rng);
      fit.addDoubts(rng);
    }
    return fit.sizes;
  }

  private void addDoubts(Rng rng) {
    if (Switch.DRAWN_ROW_SIZES.isOn()) {
      Arrays.setAll(sizes, row -> sizes[row] + Math.sqrt(doubts[row]) * rng.nextGaussian());
    }
  }

  /** Takes the variance of the sizes, and returns its next value. */
  private double step(double spread) {
    Arrays.setAll(slopes, row -> -sizes[row] / spread);
    Arrays.fill(curvatures, 1 / spread);
    for (int part = 0; part < logs.length; part++) {
      stepPart(part);
    }
    Arrays.setAll(doubts, row -> 1 / curvatures[row]);
    Arrays.setAll(sizes, row -> sizes[row] + slopes[row] * doubts[row]);
    double mean = Vectors.mean(sizes);
    Arrays.setAll(sizes, row -> sizes[row] - mean);
    return Math.max(
        LEAST_VARIANCE, Vectors.dot(sizes, sizes) / sizes.length + Vectors.mean(doubts));
  }

  private void stepPart(int part) {
    double variance = variances[part];
    double deviation = Math.sqrt(variance);
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (int row = 0; row < sizes.length; row++) {
      double expected = means[part] + sizes[row];
      double residual = logs[part][row] - expected;
      double information = 1;
      if (Double.isNaN(residual)) {
        continue;
      }
      if (residual == Double.NEGATIVE_INFINITY) {
        double limit = (LOG_LIMIT - expected) / deviation;
        double below = Ranks.meanBelow(limit);
        residual = deviation * below;
        information = below * (below - limit);
      }
      slopes[row] += residual / variance;
      curvatures[row] += information / variance;
      count++;
      sum += residual;
      squares +=
          residual * residual
              + (1 - information) * variance
              + information * information * doubts[row];
    }
    means[part] += sum / count;
    variances[part] = Math.max(LEAST_VARIANCE, squares / count - sum * sum / (count * count));
  }

  /**
   * Parts that move together must not pass for the size. If K is the parts' precision matrix, that
   * of their log ratios is K - u u', with u = K 1 / sqrt(1' K 1), and a row's size is u' logs / u'
   * 1 with variance 1 / (u' 1)^2. So u is taken to be what leaves K sparsest. The other columns are
   * in K, with 0 for 1. The sizes have a flat prior here, since at a fixed depth they follow the
   * largest parts.
   */
  private void allowForEdges(List<double[]> others, Rng rng) {
    int rows = sizes.length;
    double[][] centred = new double[logs.length + others.size()][];
    Arrays.setAll(centred, j -> j < logs.length ? completed(j, rng) : others.get(j - logs.length));
    double[] u = sparsest(ratioPrecision(Gram.of(centred, 1.0 / rows, 1)), rows);
    double sum = Arrays.stream(u, 0, logs.length).sum();
    double precision = sum * sum;
    Arrays.fill(doubts, 1 / precision);
    Arrays.fill(sizes, 0);
    for (int part = 0; part < u.length; part++) {
      Vectors.add(u[part] * sum / precision, centred[part], sizes);
    }
  }

  /** A part's centred logs, with draws for its zeros and missing cells. */
  private double[] completed(int part, Rng rng) {
    double deviation = Math.sqrt(variances[part]);
    double[] values = logs[part].clone();
    for (int row = 0; row < values.length; row++) {
      if (!Double.isFinite(values[row])) {
        double expected = means[part] + sizes[row];
        double limit = (LOG_LIMIT - expected) / deviation;
        double mass = Double.isNaN(values[row]) ? 2 : Erfc.value(-limit / Math.sqrt(2));
        double tail = Math.max(Double.MIN_NORMAL, mass * rng.nextDouble());
        values[row] = expected - deviation * Math.sqrt(2) * InverseErfc.value(tail);
      }
    }
    double mean = Vectors.mean(values);
    return Arrays.stream(values).map(value -> value - mean).toArray();
  }

  /** The inverse of a covariance matrix, once a term common to all the parts is unknown. */
  private double[][] ratioPrecision(double[][] covariance) {
    int parts = logs.length;
    for (int j = 0; j < parts; j++) {
      for (int k = 0; k < parts; k++) {
        covariance[j][k]++;
      }
    }
    double[][] precision = Cholesky.of(covariance, LEAST_VARIANCE).inverse();
    double[] sums =
        Arrays.stream(precision).mapToDouble(row -> Arrays.stream(row, 0, parts).sum()).toArray();
    double total = Arrays.stream(sums, 0, parts).sum();
    for (int j = 0; j < sums.length; j++) {
      Vectors.add(-sums[j] / total, sums, precision[j]);
    }
    return precision;
  }

  /**
   * The u for which precision + u u' is sparsest, by a Cauchy loss on its partial correlations. Its
   * prior is about the u of parts that have no edges, since few rows could else take it to 0.
   */
  private double[] sparsest(double[][] precision, int rows) {
    double total = Arrays.stream(variances).map(variance -> 1 / variance).sum();
    double[] plain = new double[precision.length];
    Arrays.setAll(plain, j -> j < logs.length ? 1 / variances[j] / Math.sqrt(total) : 0);
    double[] u = plain.clone();
    for (int round = 0; round < ROUNDS; round++) {
      for (int j = 0; j < u.length; j++) {
        double squares = logs.length / precision[j][j];
        double products = squares * plain[j];
        for (int k = 0; k < u.length; k++) {
          double scale = precision[j][j] * precision[k][k];
          double entry = precision[j][k] + u[j] * u[k];
          double size = entry * entry / scale + 1.0 / rows;
          double weight = k == j ? 0 : 1 / (scale * size);
          products -= weight * precision[j][k] * u[k];
          squares += weight * u[k] * u[k];
        }
        u[j] = products / squares;
      }
    }
    return u;
  }
}
