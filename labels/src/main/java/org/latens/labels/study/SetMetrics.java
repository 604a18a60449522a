package org.latens.labels.study;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.labels.study.Measures.Mean;

/** The metrics of predicted label sets. */
final class SetMetrics {
  private final LabelSets tags;
  private final LabelSets truth;
  private final int[] predicted;
  private final int[] actual;
  private final int[] hitsByLabel;
  private final int[] hitsByRow;

  SetMetrics(LabelSets tags, LabelSets truth) {
    this.tags = tags;
    this.truth = truth;
    predicted = tags.counts();
    actual = truth.counts();
    hitsByLabel = new int[truth.labels()];
    hitsByRow = new int[truth.rows()];
    for (int row = 0; row < truth.rows(); row++) {
      for (int label : truth.row(row)) {
        if (tags.contains(row, label)) {
          hitsByLabel[label]++;
          hitsByRow[row]++;
        }
      }
    }
  }

  double hammingLoss() {
    return (sum(predicted) + sum(actual) - 2 * sum(hitsByLabel)) / truth.rows() / truth.labels();
  }

  void measure(Convention convention, Measures into) {
    double undefined = convention == Convention.PAPER ? Double.NaN : 0;
    double hits = sum(hitsByLabel);
    into.put(Metric.MICRO_PRECISION, ratio(hits, sum(predicted), 0));
    into.put(Metric.MICRO_RECALL, ratio(hits, sum(actual), 0));
    into.put(Metric.MICRO_F1, ratio(2 * hits, sum(predicted) + sum(actual), 0));
    Mean byLabel = new Mean();
    for (int label = 0; label < actual.length; label++) {
      byLabel.add(
          ratio(2.0 * hitsByLabel[label], (double) predicted[label] + actual[label], undefined));
    }
    into.putOverLabels(Metric.MACRO_F1, byLabel);
    Mean byRow = new Mean();
    Mean exact = new Mean();
    for (int row = 0; row < truth.rows(); row++) {
      int sizes = tags.size(row) + truth.size(row);
      byRow.add(ratio(2.0 * hitsByRow[row], sizes, undefined));
      exact.add(2 * hitsByRow[row] == sizes ? 1 : 0);
    }
    into.putOverRows(Metric.EXAMPLE_F1, byRow);
    into.putOverRows(Metric.SUBSET_ACCURACY, exact);
  }

  List<Evaluation.Label> perLabel(double[] areas) {
    return IntStream.range(0, actual.length)
        .mapToObj(
            k ->
                new Evaluation.Label(
                    truth.names().get(k), actual[k], predicted[k], hitsByLabel[k], areas[k]))
        .toList();
  }

  private static double ratio(double part, double whole, double undefined) {
    return whole == 0 ? undefined : part / whole;
  }

  private static double sum(int[] counts) {
    return (double) Arrays.stream(counts).asLongStream().sum();
  }
}
