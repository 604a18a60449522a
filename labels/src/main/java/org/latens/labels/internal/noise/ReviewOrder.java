package org.latens.labels.internal.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.noise.TagCovariance.Site;

/**
 * Picks rows to review, one at a time, by how much their verdicts would lower the variance of the
 * doubtful tags' log odds. Each pick discounts the rows like it, so the list stays varied, and long
 * rows count for less, as they take longer to review.
 */
public final class ReviewOrder {
  private static final int POOL = 1000;

  /** After this many picks, the rest of the pool follows in the order of its values. */
  private static final int MOST_PICKS = 300;

  /** No tag counts as certain, since a model without verdicts may be confidently wrong. */
  private static final double FIRST_DOUBT = 0.2;

  /** So many checked rows halve that doubt. */
  private static final double HALVING_ROWS = 20;

  /** A row, and the fall in weighted variance that reviewing it brings. */
  public record Pick(int row, double value) {}

  private final double leastDoubt;
  private final int[] pool;
  private final double[] costs;
  private final List<List<Site>> sites;
  private final List<double[][]> covariances;
  private final double[][] doubts;
  private final double[][] gains;

  private ReviewOrder(Correction correction, Likeness likeness, Targets posterior, long seed) {
    Tags tags = posterior.tags();
    leastDoubt = FIRST_DOUBT / (1 + tags.checkedRows().length / HALVING_ROWS);
    pool = pool(posterior, seed);
    costs = Arrays.stream(pool).mapToDouble(row -> tags.candidates(row).length).toArray();
    sites = correction.unchecked(pool);
    covariances = correction.remainingCovariances(pool, likeness);
    doubts = new double[sites.size()][];
    gains = new double[sites.size()][];
    for (int label = 0; label < doubts.length; label++) {
      doubts[label] =
          sites.get(label).stream()
              .mapToDouble(site -> doubt(posterior.values(pool[site.place()])[site.tag()]))
              .toArray();
      gains[label] = gains(covariances.get(label), doubts[label]);
    }
  }

  static List<Pick> of(Correction correction, Likeness likeness, Targets posterior, long seed) {
    return new ReviewOrder(correction, likeness, posterior, seed).picks();
  }

  private double doubt(double probability) {
    return probability * (1 - probability) + leastDoubt;
  }

  /** Draws rows without replacement, in proportion to their unchecked tags' doubt. */
  private int[] pool(Targets posterior, long seed) {
    Rng rng = Rng.of(seed, "review pool");
    double[] keys = new double[posterior.rows()];
    for (int row = 0; row < keys.length; row++) {
      double total = 0;
      for (int tag = 0; tag < posterior.values(row).length; tag++) {
        if (posterior.tags().verdicts(row)[tag] == Tags.UNCHECKED) {
          total += doubt(posterior.values(row)[tag]);
        }
      }
      keys[row] = -Math.log(rng.nextDouble()) / total;
    }
    return IntStream.range(0, keys.length)
        .filter(row -> Double.isFinite(keys[row]))
        .boxed()
        .sorted(Comparator.comparingDouble(row -> keys[row]))
        .limit(POOL)
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private List<Pick> picks() {
    List<Pick> picks = new ArrayList<>();
    boolean[] taken = new boolean[pool.length];
    double[] values = values();
    double ceiling = Double.POSITIVE_INFINITY;
    while (picks.size() < pool.length) {
      int best = -1;
      for (int place = 0; place < pool.length; place++) {
        if (!taken[place] && (best < 0 || values[place] > values[best])) {
          best = place;
        }
      }
      taken[best] = true;
      ceiling = Math.min(ceiling, values[best]);
      picks.add(new Pick(pool[best], ceiling));
      if (picks.size() <= MOST_PICKS) {
        review(best);
        values = values();
      }
    }
    return picks;
  }

  private double[] values() {
    double[] values = new double[pool.length];
    for (int label = 0; label < gains.length; label++) {
      for (int i = 0; i < gains[label].length; i++) {
        int place = sites.get(label).get(i).place();
        values[place] += gains[label][i] / Math.sqrt(costs[place]);
      }
    }
    return values;
  }

  /** Conditions on a row's tags. A verdict acts as a measurement with variance 1 / doubt. */
  private void review(int place) {
    for (int label = 0; label < gains.length; label++) {
      double[][] covariance = covariances.get(label);
      for (int i = 0; i < covariance.length; i++) {
        if (sites.get(label).get(i).place() == place) {
          double[] shared = covariance[i].clone();
          double variance = shared[i] + 1 / doubts[label][i];
          for (int j = 0; j < shared.length; j++) {
            DoubleKernels.BEST.axpy(
                -shared[j] / variance, shared, 0, covariance[j], 0, shared.length);
          }
          gains[label] = gains(covariance, doubts[label]);
        }
      }
    }
  }

  /** For each tag i, the sum over j of doubt_j C_ij^2 / (C_ii + 1 / doubt_i). */
  private static double[] gains(double[][] covariance, double[] doubts) {
    double[] gains = new double[doubts.length];
    for (int j = 0; j < gains.length; j++) {
      double[] row = covariance[j];
      double doubt = doubts[j];
      for (int i = 0; i < gains.length; i++) {
        gains[i] += doubt * row[i] * row[i];
      }
    }
    Arrays.setAll(gains, i -> gains[i] / (covariance[i][i] + 1 / doubts[i]));
    return gains;
  }
}
