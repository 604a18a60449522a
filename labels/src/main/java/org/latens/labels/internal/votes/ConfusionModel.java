package org.latens.labels.internal.votes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.labels.internal.data.Odds;

/**
 * Dawid and Skene's model for one class to a row: each annotator has a confusion matrix, which is
 * drawn towards that of all annotators as far as their own ratings are few.
 *
 * <p>The matrices are measured against a consensus that starts as a vote weighted by Cohen's kappa,
 * and is revised once. Run to convergence, the fit would take a group of annotators who err
 * together for the truth.
 */
public final class ConfusionModel {
  /** For each true class, the shared confusions count as this many of an annotator's ratings. */
  private static final double SHARED_RATINGS = 8;

  /** The correlation of the errors in one row's ratings, which makes each of them worth less. */
  private static final double WITHIN_ROW = 0.1;

  /** So that a row whose annotators all seem to guess still has a vote. */
  private static final double LEAST_WEIGHT = 0.01;

  /** The fit takes as many rows as have this many votes for or against. */
  private static final double MOST_VOTES = 2e7;

  private final Votes votes;
  private final int labels;
  private final int step;
  private final IntFunction<double[]> logRatios;
  private final IntFunction<double[]> consensus;

  // Expected numbers by true class: of each annotator's votes for a label, of all their votes, of
  // everyone's votes for a label, of all votes, and of rows.
  private final List<Map<Integer, double[]>> own = new ArrayList<>();
  private final double[][] rated;
  private final double[][] shared;
  private final double[] allVotes;
  private final double[] rows;

  private ConfusionModel(
      Votes votes, int labels, IntFunction<double[]> logRatios, IntFunction<double[]> consensus) {
    this.votes = votes;
    this.labels = labels;
    this.logRatios = logRatios;
    this.consensus = consensus;
    step = 1 + (int) (votes.count() * (double) labels / MOST_VOTES);
    votes.annotators().forEach(name -> own.add(new HashMap<>()));
    rated = new double[own.size()][labels];
    shared = new double[labels][labels];
    allVotes = new double[labels];
    rows = new double[labels];
    // Before any vote, one row of each class, with a right vote and a random one.
    for (int label = 0; label < labels; label++) {
      Arrays.fill(shared[label], 1.0 / labels);
      shared[label][label]++;
      allVotes[label] = 2;
      rows[label] = 1;
    }
    for (int row = 0; row < votes.byRow().size(); row += step) {
      if (!votes.byRow().get(row).isEmpty()) {
        count(votes.byRow().get(row), consensus.apply(row));
      }
    }
  }

  /**
   * For any row, the log probabilities of its classes, but for a constant.
   *
   * @param votes each of which names one label
   * @param logRatios for any row, the log of how much likelier its features make each class
   */
  public static IntFunction<double[]> fit(
      Votes votes, int labels, IntFunction<double[]> logRatios) {
    ConfusionModel first =
        new ConfusionModel(votes, labels, logRatios, weightedVote(votes, labels));
    ConfusionModel second =
        new ConfusionModel(votes, labels, logRatios, row -> Odds.softmax(first.weigh(row, 1)));
    return row -> second.weigh(row, 1 / (1 + WITHIN_ROW * (votes.byRow().get(row).size() - 1)));
  }

  private void count(List<Votes.Rating> ratings, double[] truth) {
    add(truth, rows);
    for (Votes.Rating rating : ratings) {
      int who = rating.annotator();
      add(truth, own.get(who).computeIfAbsent(rating.label(), unused -> new double[labels]));
      add(truth, rated[who]);
      add(truth, shared[rating.label()]);
      add(truth, allVotes);
    }
  }

  private static void add(double[] terms, double[] sums) {
    DoubleKernels.BEST.axpy(1, terms, 0, sums, 0, sums.length);
  }

  /** A rating is left out of the matrix that judges it, or it would vouch for itself. */
  private double[] weigh(int row, double worth) {
    List<Votes.Rating> ratings = votes.byRow().get(row);
    double[] none = new double[labels];
    double[] counted = row % step == 0 && !ratings.isEmpty() ? consensus.apply(row) : none;
    double[] logs = logRatios.apply(row);
    Arrays.setAll(logs, k -> logs[k] + Math.log(rows[k]));
    for (Votes.Rating rating : ratings) {
      double[] alike = own.get(rating.annotator()).getOrDefault(rating.label(), none);
      for (int k = 0; k < labels; k++) {
        double usual = shared[rating.label()][k] / allVotes[k];
        double given = Math.max(0, alike[k] - counted[k]) + SHARED_RATINGS * usual;
        logs[k] +=
            worth * Math.log(given / (rated[rating.annotator()][k] - counted[k] + SHARED_RATINGS));
      }
    }
    return logs;
  }

  private static IntFunction<double[]> weightedVote(Votes votes, int labels) {
    double[] weights = kappas(votes, labels);
    return row -> {
      List<Votes.Rating> ratings = votes.byRow().get(row);
      double total = ratings.stream().mapToDouble(rating -> weights[rating.annotator()]).sum();
      double[] shares = new double[labels];
      ratings.forEach(rating -> shares[rating.label()] += weights[rating.annotator()] / total);
      return shares;
    };
  }

  /** Each annotator's agreement with the others beyond chance, drawn towards everyone's. */
  private static double[] kappas(Votes votes, int labels) {
    int people = votes.annotators().size();
    double[][] theirs = new double[people][labels];
    double[][] others = new double[people][labels];
    for (List<Votes.Rating> ratings : votes.byRow()) {
      for (Votes.Rating rating : ratings.size() > 1 ? ratings : List.<Votes.Rating>of()) {
        theirs[rating.annotator()][rating.label()]++;
      }
    }
    double[] agreed = new double[people];
    for (List<Votes.Rating> ratings : votes.byRow()) {
      for (Votes.Rating rating : ratings) {
        for (Votes.Rating other : ratings) {
          if (other.annotator() != rating.annotator()) {
            double share = 1.0 / (ratings.size() - 1);
            others[rating.annotator()][other.label()] += share;
            agreed[rating.annotator()] += other.label() == rating.label() ? share : 0;
          }
        }
      }
    }
    double[] beyondChance = new double[people];
    double[] possible = new double[people];
    for (int who = 0; who < people; who++) {
      double compared = Arrays.stream(theirs[who]).sum();
      double chance =
          DoubleKernels.BEST.dot(theirs[who], 0, others[who], 0, labels) / Math.max(1, compared);
      beyondChance[who] = agreed[who] - chance;
      possible[who] = compared - chance;
    }
    double usual = Arrays.stream(beyondChance).sum() / (1 + Arrays.stream(possible).sum());
    return IntStream.range(0, people)
        .mapToDouble(
            who -> (beyondChance[who] + SHARED_RATINGS * usual) / (possible[who] + SHARED_RATINGS))
        .map(kappa -> Math.max(LEAST_WEIGHT, kappa))
        .toArray();
  }
}
