package org.latens.network.internal.data;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.InverseErf;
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
 */
public final class Latent {
  private static final int TERMS = 40;
  private static final double[] ROOTS =
      IntStream.rangeClosed(0, TERMS).mapToDouble(Math::sqrt).toArray();

  /** Above this many columns, the tests for a valid matrix take too long. */
  private static final int MOST_COLUMNS = 1000;

  /** A column whose ties cost less than this share of its variance is left as it is. */
  private static final double LEAST_NOISE = 0.01;

  /** No combination of the columns may keep less than this share of its variance. */
  private static final double LEAST_VARIANCE_KEPT = 0.25;

  private static final int HALVINGS = 4;
  private static final int NEWTON_STEPS = 8;

  private final float[][] correlations;
  private final double[] noise;

  private Latent(float[][] correlations, double[] noise) {
    this.correlations = correlations;
    this.noise = noise;
  }

  /** Columns that are their own latent variables. */
  static Latent none(float[][] correlations) {
    return new Latent(correlations, new double[correlations.length]);
  }

  /**
   * With few rows the latent correlations are too noisy to form a valid matrix. They then replace
   * only as large a share of the observed ones as keeps it well clear of singular.
   *
   * @param scores each column's normal scores, or null for one that is not ranked
   */
  static Latent of(
      float[][] observed, IntFunction<double @Nullable []> scores, double samples, int threads) {
    int size = observed.length;
    double[][] series =
        Parallel.map(threads, size, i -> hermite(scores.apply(i))).toArray(double[][]::new);
    if (Arrays.stream(series).allMatch(terms -> terms.length == 1)) {
      return none(observed);
    }
    double[][] change = new double[size][size];
    Parallel.forEach(
        threads,
        size,
        i -> {
          for (int j = 0; j < i; j++) {
            change[i][j] = solve(series[i], series[j], observed[i][j], samples) - observed[i][j];
            change[j][i] = change[i][j];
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
        Arrays.stream(series).mapToDouble(a -> share * (1 / (a[0] * a[0]) - 1)).toArray());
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

  /**
   * The coefficients of standardised scores on the orthonormal Hermite polynomials from the first.
   */
  static double[] hermite(double @Nullable [] scores) {
    if (scores == null) {
      return new double[] {1};
    }
    double[] sorted =
        Arrays.stream(Vectors.standardised(scores))
            .filter(x -> !Double.isNaN(x))
            .sorted()
            .toArray();
    double[] terms = new double[TERMS];
    for (int below = 1; below < sorted.length; below++) {
      double jump = sorted[below] - sorted[below - 1];
      if (jump > 0) {
        double at = Math.sqrt(2) * InverseErf.value((2.0 * below - sorted.length) / sorted.length);
        // A step at t has the coefficients phi(t) h_(k - 1)(t) / sqrt(k).
        double last = 0;
        double next = jump * Math.exp(-at * at / 2) / Math.sqrt(2 * Math.PI);
        for (int k = 1; k <= TERMS; k++) {
          terms[k - 1] += next / ROOTS[k];
          double following = (at * next - ROOTS[k - 1] * last) / ROOTS[k];
          last = next;
          next = following;
        }
      }
    }
    return terms[0] == 0 || 1 - terms[0] * terms[0] < LEAST_NOISE ? new double[] {1} : terms;
  }

  /**
   * The rho that gives the observed correlation, by Gauss and Newton's method. A prior worth one
   * row keeps it from -1 and 1 where the columns say little, as when a cell of their table is
   * empty.
   */
  static double solve(double[] a, double[] b, double observed, double samples) {
    double rho = observed;
    for (int step = 0; step < NEWTON_STEPS && a.length + b.length > 2; step++) {
      double value = 0;
      double slope = 0;
      // Powers of a small rho soon vanish.
      int terms = Math.min(Math.min(a.length, b.length), Math.abs(rho) < 0.25 ? 10 : TERMS);
      for (int k = terms - 1; k >= 0; k--) {
        slope = slope * rho + (k + 1) * (a[k] * b[k]);
        value = (value + a[k] * b[k]) * rho;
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
