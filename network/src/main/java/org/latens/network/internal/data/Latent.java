package org.latens.network.internal.data;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Switch;
import org.latens.core.internal.math.Cholesky;

/**
 * The correlations of the normal variables behind ranked columns with ties: polychoric, tetrachoric
 * and polyserial. A coarse item does not screen its neighbours off from each other, so without them
 * many rows give many false edges.
 *
 * <p>A column is a step function of its normal variable. If a and b are the Hermite coefficients of
 * two, their correlation is the sum of a_k b_k rho^k (Mehler's formula), which is solved for rho.
 * With a {@link Cause} that holds within its levels, and the part between them is then added.
 */
public final class Latent {
  /** Above this many columns, the tests for a valid matrix take too long. */
  private static final int MOST_COLUMNS = 1000;

  /** A column whose ties cost less than this share of its variance is left as it is. */
  private static final double LEAST_NOISE = 0.01;

  /** No combination of the columns may keep less than this share of its variance. */
  private static final double LEAST_VARIANCE_KEPT = 0.25;

  /** Noise takes at most this share of a column's variance, or its correlations would be wild. */
  private static final double MOST_READ_NOISE = 0.7;

  private static final int HALVINGS = 4;
  private static final int NEWTON_STEPS = 8;

  private final float[][] correlations;
  private final double[] noise;

  private Latent(float[][] correlations, double[] noise) {
    this.correlations = correlations;
    this.noise = noise;
  }

  /** Columns that are their own latent variables. */
  public static Latent none(float[][] correlations) {
    return new Latent(correlations, new double[correlations.length]);
  }

  /**
   * A ranked column.
   *
   * @param noise the share of its variance that is the noise of its reads
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Measure(double[] scores, double noise) {}

  /**
   * A column in terms of its latent variable, whose variance is 1.
   *
   * @param terms each level's Hermite coefficients, for scores of variance 1 within the levels
   * @param loadings the latent variable's correlations with the cause's columns
   * @param exact whether the column is as good as its latent variable
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Series(double[][] terms, double[] loadings, boolean exact) {
    double deviationWithin() {
      return Math.sqrt(Math.max(0, 1 - Vectors.dot(loadings, loadings)));
    }
  }

  /**
   * With few rows the latent correlations are too noisy to form a valid matrix. They then replace
   * only as large a share of the observed ones as keeps it well clear of singular.
   *
   * @param measures null for a column that is not ranked
   */
  static Latent of(Design design, IntFunction<@Nullable Measure> measures, int threads) {
    float[][] observed = design.compactCorrelations();
    double samples = design.effectiveSamples();
    int size = observed.length;
    Cause cause = Cause.of(design);
    List<Series> series =
        Parallel.map(threads, size, i -> series(design, observed[i], i, measures.apply(i), cause));
    if (series.stream().allMatch(Series::exact)) {
      return none(observed);
    }
    double[] shares = cause.shares();
    double[][] change = new double[size][size];
    Parallel.forEach(
        threads,
        size,
        i -> {
          for (int j = 0; j < i; j++) {
            Series a = series.get(i);
            Series b = series.get(j);
            if (!a.exact || !b.exact) {
              double within = solve(products(a, b, shares), cause.within(observed, i, j), samples);
              change[i][j] =
                  Vectors.dot(a.loadings, b.loadings)
                      + a.deviationWithin() * b.deviationWithin() * within
                      - observed[i][j];
              change[j][i] = change[i][j];
            }
          }
        });
    double share = largestValidShare(observed, change);
    float[][] correlations = new float[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        correlations[i][j] = (float) (observed[i][j] + share * change[i][j]);
      }
    }
    return new Latent(
        correlations,
        series.stream()
            .mapToDouble(
                a -> share * Math.pow(a.deviationWithin(), 2) * (1 / products(a, a, shares)[0] - 1))
            .map(x -> Math.max(0, x))
            .toArray());
  }

  /** Whether a table of this shape can have latent correlations. */
  static boolean suits(int columns, double samples) {
    return Switch.LATENT_CORRELATIONS.isOn() && columns <= MOST_COLUMNS && 2 * columns < samples;
  }

  /** To read only. */
  public float[][] correlations() {
    return correlations;
  }

  /** The variance of a column's error as a measure of its latent variable, whose variance is 1. */
  public double noise(int column) {
    return noise[column];
  }

  private static Series series(
      Design design, float[] observed, int column, @Nullable Measure measure, Cause cause) {

    double[][] terms = new double[cause.levels()][];
    Arrays.fill(terms, new double[] {1});
    Series exact =
        new Series(
            terms, Arrays.stream(cause.columns()).mapToDouble(j -> observed[j]).toArray(), true);
    if (measure == null || design.isInert(design.nodeOf(column))) {
      return exact;
    }
    Steps steps = new Steps(Vectors.standardised(measure.scores), cause);
    double variance = steps.varianceWithin();
    if (variance < LEAST_NOISE) {
      return exact;
    }
    double between =
        IntStream.range(0, terms.length)
            .mapToDouble(k -> steps.shares[k] * steps.means[k] * steps.means[k])
            .sum();
    double[][] found =
        IntStream.range(0, terms.length).mapToObj(steps::hermite).toArray(double[][]::new);
    double untied =
        IntStream.range(0, terms.length)
                .mapToDouble(k -> steps.shares[k] * found[k][0] * found[k][0])
                .sum()
            / variance;
    // The noise of reads includes what their ties lose.
    double signal =
        Math.min(1, (1 - Math.min(MOST_READ_NOISE, measure.noise * (1 + between))) / untied);
    for (double[] own : found) {
      Arrays.setAll(own, k -> own[k] * Math.pow(signal, (k + 1) / 2.0) / Math.sqrt(variance));
    }
    Series series =
        new Series(found, cause.loadings(design, steps.means, Math.sqrt(between + signal)), false);
    double kept = products(series, series, cause.shares())[0];
    return 1 - kept < LEAST_NOISE && found.length == 1 ? exact : series;
  }

  /** The products a_k b_k of two columns' coefficients, averaged over the levels. */
  private static double[] products(Series a, Series b, double[] shares) {
    double[] products = new double[Math.min(a.terms[0].length, b.terms[0].length)];
    for (int level = 0; level < shares.length; level++) {
      for (int k = 0; k < products.length; k++) {
        products[k] += shares[level] * (a.terms[level][k] * b.terms[level][k]);
      }
    }
    return products;
  }

  /**
   * The rho that gives the observed correlation, by Gauss and Newton's method. A prior worth one
   * row keeps it from -1 and 1 where the columns say little, as when a cell of their table is
   * empty.
   */
  static double solve(double[] products, double observed, double samples) {
    double rho = observed;
    for (int step = 0; step < NEWTON_STEPS; step++) {
      double value = 0;
      double slope = 0;
      // Powers of a small rho soon vanish.
      int terms = Math.min(products.length, Math.abs(rho) < 0.25 ? 10 : Steps.TERMS);
      for (int k = terms - 1; k >= 0; k--) {
        slope = slope * rho + (k + 1) * products[k];
        value = (value + products[k]) * rho;
      }
      double room = Math.max(1e-9, 1 - rho * rho);
      double move =
          (samples * slope * (observed - value) - rho / room)
              / (samples * slope * slope + (2 - room) / (room * room));
      rho = Math.max((rho - 1) / 2, Math.min((rho + 1) / 2, rho + move));
      if (Math.abs(move) < 1e-5) {
        break;
      }
    }
    return rho;
  }

  private static double largestValidShare(float[][] observed, double[][] change) {
    if (isValid(observed, change, 1)) {
      return 1;
    }
    double share = 0;
    for (int halving = 1; halving <= HALVINGS; halving++) {
      double more = share + Math.scalb(1.0, -halving);
      share = isValid(observed, change, more) ? more : share;
    }
    return share;
  }

  private static boolean isValid(float[][] observed, double[][] change, double share) {
    double[][] excess = new double[observed.length][];
    for (int i = 0; i < excess.length; i++) {
      excess[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        excess[i][j] = (1 - LEAST_VARIANCE_KEPT) * observed[i][j] + share * change[i][j];
      }
    }
    return Cholesky.of(excess).firstDependent() < 0;
  }
}
