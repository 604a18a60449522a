package org.latens.labels.internal.noise;

import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Tags;

/**
 * False tags where every row has one tag, which a slip replaces and does not join. A row is given
 * label k with probability (1 - e) t_k + e s_k, where the true label follows t = softmax(b x + c
 * log f), for clues x and frequencies f, and a slip follows s = softmax(g log f).
 */
final class SingleTagModel {
  private static final double MOST_CLUES = 1e6;
  private static final int ITERATIONS = 60;
  private static final double TOLERANCE = 0.01;

  // The places of logit(e), b, c and g.
  private static final int SLIP = 0;
  private static final int BY_CLUE = 1;
  private static final int BY_FREQUENCY = 2;
  private static final int SLIP_BY_FREQUENCY = 3;

  private final Tags tags;
  private final float[][] estimates;
  private final double[] frequencies;
  private final double[] logFrequencies;
  private final int[] sample;
  private final List<double[]> sampleClues;

  SingleTagModel(Tags tags, float[][] estimates, long seed) {
    this.tags = tags;
    this.estimates = estimates;
    frequencies = tags.frequencies();
    logFrequencies = Arrays.stream(frequencies).map(Math::log).toArray();
    int[] order = Rng.of(seed, "single tags").permutation(tags.rows());
    sample = Arrays.stream(order).limit((long) (MOST_CLUES / tags.labels()) + 1).toArray();
    sampleClues = Arrays.stream(sample).mapToObj(this::clues).toList();
  }

  /** The log odds that each row's tag is true. */
  double[][] logOdds(int threads) {
    Prior prior = new Prior();
    prior.add(-3, 1.5, sample.length / 50.0);
    // A steep link leaves the floor of the estimates to the slips, where the data allow either.
    prior.add(1.7, 0.3, sample.length / 2.0);
    prior.add(1, 0.5, sample.length / 5.0);
    prior.add(0.5, 0.5, sample.length / 100.0);
    double[] point = prior.mode(this::loss, ITERATIONS, TOLERANCE);
    double[] slips = softmax(logFrequencies, 0, point[SLIP_BY_FREQUENCY]);
    return Parallel.map(
            threads,
            tags.rows(),
            row -> {
              int tag = tags.candidates(row)[0];
              double truth = softmax(clues(row), point[BY_CLUE], point[BY_FREQUENCY])[tag];
              // The tag is true if it was no slip, or a slip that happened to hit the true label.
              double ratio = 1 + Math.exp(-point[SLIP]) / slips[tag];
              return new double[] {Odds.logit(Math.min(1, truth)) + Math.log(ratio)};
            })
        .toArray(double[][]::new);
  }

  /** The negative log probability of the sampled tags. */
  double loss(double[] point, double[] gradient) {
    Arrays.fill(gradient, 0);
    double share = Odds.sigmoid(point[SLIP]);
    double[] slips = softmax(logFrequencies, 0, point[SLIP_BY_FREQUENCY]);
    double loss = 0;
    for (int i = 0; i < sample.length; i++) {
      int tag = tags.candidates(sample[i])[0];
      double[] clues = sampleClues.get(i);
      double[] truth = softmax(clues, point[BY_CLUE], point[BY_FREQUENCY]);
      double chance = (1 - share) * truth[tag] + share * slips[tag];
      double slipped = share * slips[tag] / chance;
      loss -= Math.log(chance);
      gradient[SLIP] += share - slipped;
      gradient[BY_CLUE] += (1 - slipped) * shortfall(clues, tag, truth);
      gradient[BY_FREQUENCY] += (1 - slipped) * shortfall(logFrequencies, tag, truth);
      gradient[SLIP_BY_FREQUENCY] += slipped * shortfall(logFrequencies, tag, slips);
    }
    return loss;
  }

  private static double shortfall(double[] values, int tag, double[] chances) {
    return DoubleKernels.BEST.dot(values, 0, chances, 0, values.length) - values[tag];
  }

  private double[] clues(int row) {
    double[] clues = new double[frequencies.length];
    Arrays.setAll(
        clues, k -> Odds.softLogit(estimates[row][k], frequencies[k]) - Odds.logit(frequencies[k]));
    return clues;
  }

  private double[] softmax(double[] clues, double byClue, double byFrequency) {
    double[] weights = new double[clues.length];
    Arrays.setAll(weights, k -> byClue * clues[k] + byFrequency * logFrequencies[k]);
    double largest = Arrays.stream(weights).max().orElse(0);
    Arrays.setAll(weights, k -> Math.exp(weights[k] - largest));
    double sum = Arrays.stream(weights).sum();
    Arrays.setAll(weights, k -> weights[k] / sum);
    return weights;
  }
}
