package org.latens.labels.study;

import java.util.Arrays;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.labels.study.Measures.Mean;

/** The metrics of the order in which one row's labels are ranked. */
final class RankingMetrics {
  private final int labels;

  /** The true labels' scores, ascending. */
  private final double[] trueScores;

  /** For each of those, how many false labels score as high or higher. */
  private final int[] falseAbove;

  private RankingMetrics(double[] scores, int[] truth) {
    labels = scores.length;
    trueScores = Arrays.stream(truth).mapToDouble(label -> scores[label]).sorted().toArray();
    falseAbove = new int[truth.length];
    int[] reaching = new int[truth.length + 1];
    for (int label = 0, next = 0; label < labels; label++) {
      if (next < truth.length && truth[next] == label) {
        next++;
      } else {
        reaching[RocArea.countAtMost(trueScores, scores[label])]++;
      }
    }
    for (int k = truth.length - 1, above = 0; k >= 0; k--) {
      above += reaching[k + 1];
      falseAbove[k] = above;
    }
  }

  static void measure(Matrix scores, LabelSets truth, Convention convention, Measures into) {
    boolean paper = convention == Convention.PAPER;
    Mean depth = new Mean();
    Mean oneError = new Mean();
    Mean rankingLoss = new Mean();
    Mean precision = new Mean();
    for (int row = 0; row < truth.rows(); row++) {
      RankingMetrics ranking = new RankingMetrics(scores.row(row), truth.row(row));
      boolean trivial = truth.size(row) == 0 || truth.size(row) == truth.labels();
      depth.add(ranking.deepestRank());
      oneError.add(ranking.topIsTrue() ? 0 : 1);
      rankingLoss.add(trivial && !paper ? 0 : ranking.rankingLoss());
      precision.add(trivial && !paper ? 1 : ranking.averagePrecision(convention));
    }
    into.put(Metric.COVERAGE, paper ? (depth.value() - 1) / truth.labels() : depth.value());
    into.putOverRows(Metric.ONE_ERROR, oneError);
    into.putOverRows(Metric.RANKING_LOSS, rankingLoss);
    into.putOverRows(Metric.AVERAGE_PRECISION, precision);
  }

  private int deepestRank() {
    return trueScores.length == 0 ? 0 : trueScores.length + falseAbove[0];
  }

  private boolean topIsTrue() {
    return trueScores.length > 0 && falseAbove[trueScores.length - 1] == 0;
  }

  /** NaN for an empty or a full row. */
  private double rankingLoss() {
    double pairs = (double) trueScores.length * (labels - trueScores.length);
    return Arrays.stream(falseAbove).asLongStream().sum() / pairs;
  }

  /**
   * NaN for an empty row. In scikit-learn tied true labels each count the others as above them,
   * which can beat every order of the tie; the paper's convention takes them one at a time.
   */
  private double averagePrecision(Convention convention) {
    double sum = 0;
    for (int k = 0; k < trueScores.length; k++) {
      int below =
          convention == Convention.PAPER ? k : RocArea.countBelow(trueScores, trueScores[k]);
      double trueAbove = trueScores.length - below;
      sum += trueAbove / (trueAbove + falseAbove[k]);
    }
    return sum / trueScores.length;
  }
}
