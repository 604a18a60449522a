package org.latens.labels.study;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.internal.Arguments;

/**
 * Measures scores against true labels. Immutable.
 *
 * <pre>{@code
 * Evaluation result = Metrics.defaults().evaluate(tagger.predict(features), truth);
 * double coverage = result.get(Metric.COVERAGE);
 * }</pre>
 */
public final class Metrics {
  private final Convention convention;
  private final double threshold;

  private Metrics(Convention convention, double threshold) {
    this.convention = convention;
    this.threshold = threshold;
  }

  /** The paper's convention, with a label on at 0.5 or more. */
  public static Metrics defaults() {
    return new Metrics(Convention.PAPER, 0.5);
  }

  public Metrics withConvention(Convention convention) {
    return new Metrics(convention, threshold);
  }

  /** Turns a label on at this score or more. */
  public Metrics withThreshold(double threshold) {
    if (!Double.isFinite(threshold)) {
      throw new InputException("threshold must be a finite number, but is " + threshold);
    }
    return new Metrics(convention, threshold);
  }

  /** Evaluates scores, which have one column for each of the truth's labels, in its order. */
  public Evaluation evaluate(Matrix scores, LabelSets truth) {
    check(scores, truth);
    return evaluateChecked(scores, setsAtThreshold(scores, truth), truth);
  }

  /**
   * Evaluates scores with the tag sets that a tagger chose. Precision, recall, F1 and subset
   * accuracy judge the sets; Hamming loss still judges the scores at the threshold.
   */
  public Evaluation evaluate(Matrix scores, LabelSets tags, LabelSets truth) {
    check(scores, truth);
    check(tags, truth);
    return evaluateChecked(scores, tags, truth);
  }

  /** Evaluates tag sets alone. The metrics that need scores are NaN. */
  public Evaluation evaluate(LabelSets tags, LabelSets truth) {
    check(tags, truth);
    Measures measures = new Measures();
    Arrays.stream(Metric.values()).forEach(metric -> measures.put(metric, Double.NaN));
    SetMetrics sets = new SetMetrics(tags, truth);
    sets.measure(convention, measures);
    measures.put(Metric.HAMMING_LOSS, sets.hammingLoss());
    double[] noAreas = new double[truth.labels()];
    Arrays.fill(noAreas, Double.NaN);
    return new Evaluation(convention, threshold, truth.rows(), measures, sets.perLabel(noAreas));
  }

  /**
   * The chance that a positive outscores a negative, a tie counting half. NaN unless both occur.
   */
  public static double auc(double[] scores, boolean[] positive) {
    Arguments.sameCount("outcomes", positive.length, scores.length);
    for (int index = 0; index < scores.length; index++) {
      if (Double.isNaN(scores[index])) {
        throw new InputException("score " + (index + 1) + " is missing; give a number");
      }
    }
    RocArea area =
        new RocArea(
            IntStream.range(0, scores.length)
                .filter(index -> positive[index])
                .mapToDouble(index -> scores[index])
                .toArray());
    for (int index = 0; index < scores.length; index++) {
      if (!positive[index]) {
        area.addNegative(scores[index]);
      }
    }
    return area.value();
  }

  private Evaluation evaluateChecked(Matrix scores, LabelSets tags, LabelSets truth) {
    Measures measures = new Measures();
    RankingMetrics.measure(scores, truth, convention, measures);
    double[] areas = RocArea.measure(scores, truth, measures);
    SetMetrics sets = new SetMetrics(tags, truth);
    sets.measure(convention, measures);
    measures.put(
        Metric.HAMMING_LOSS, new SetMetrics(setsAtThreshold(scores, truth), truth).hammingLoss());
    return new Evaluation(convention, threshold, truth.rows(), measures, sets.perLabel(areas));
  }

  private LabelSets setsAtThreshold(Matrix scores, LabelSets truth) {
    int[][] sets = new int[scores.rows()][];
    for (int row = 0; row < sets.length; row++) {
      double[] values = scores.row(row);
      sets[row] = IntStream.range(0, values.length).filter(k -> values[k] >= threshold).toArray();
    }
    return LabelSets.ofIndices(truth.names(), sets);
  }

  private static void requireAny(LabelSets truth) {
    if (truth.rows() == 0 || truth.labels() == 0) {
      throw new InputException("the truth has no rows or no labels, so there is nothing to score");
    }
  }

  private static void check(LabelSets tags, LabelSets truth) {
    requireAny(truth);
    Arguments.sameCount("rows of tags", tags.rows(), truth.rows());
    if (!tags.names().equals(truth.names())) {
      throw new InputException("the tags and the truth must name the same labels in one order");
    }
  }

  private static void check(Matrix scores, LabelSets truth) {
    requireAny(truth);
    Arguments.sameCount("rows of scores, as in the truth", scores.rows(), truth.rows());
    Arguments.sameCount("columns of scores, one per label", scores.columns(), truth.labels());
    for (int row = 0; row < scores.rows(); row++) {
      int number = row + 1;
      scores.forEachNonZero(
          row,
          (label, score) -> {
            if (Double.isNaN(score)) {
              throw new InputException(
                  "row %s has no score for label \"%s\"; give every label a number"
                      .formatted(number, truth.names().get(label)));
            }
          });
    }
  }
}
