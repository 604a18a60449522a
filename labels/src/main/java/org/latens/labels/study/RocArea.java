package org.latens.labels.study;

import java.util.Arrays;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.labels.study.Measures.Mean;

/** The area under a ROC curve. It stores only the positives, which are few among tags. */
final class RocArea {
  private final double[] positives;
  private long negatives;
  private double pairsInOrder;

  /** Takes over the positives' scores. */
  RocArea(double[] positives) {
    Arrays.sort(positives);
    this.positives = positives;
  }

  /** Records the micro and macro areas, and returns each label's. */
  static double[] measure(Matrix scores, LabelSets truth, Measures into) {
    double[][] positives = positivesByLabel(scores, truth);
    RocArea pooled =
        new RocArea(Arrays.stream(positives).flatMapToDouble(Arrays::stream).toArray());
    RocArea[] byLabel = Arrays.stream(positives).map(RocArea::new).toArray(RocArea[]::new);
    for (int row = 0; row < truth.rows(); row++) {
      double[] values = scores.row(row);
      for (int label = 0; label < values.length; label++) {
        if (!truth.contains(row, label)) {
          pooled.addNegative(values[label]);
          byLabel[label].addNegative(values[label]);
        }
      }
    }
    double[] areas = Arrays.stream(byLabel).mapToDouble(RocArea::value).toArray();
    Mean macro = new Mean();
    Arrays.stream(areas).forEach(macro::add);
    into.put(Metric.MICRO_AUC, pooled.value());
    into.putOverLabels(Metric.MACRO_AUC, macro);
    return areas;
  }

  void addNegative(double score) {
    negatives++;
    pairsInOrder +=
        positives.length - 0.5 * countAtMost(positives, score) - 0.5 * countBelow(positives, score);
  }

  /** NaN without both a positive and a negative. */
  double value() {
    return pairsInOrder / ((double) negatives * positives.length);
  }

  static int countBelow(double[] ascending, double value) {
    return count(ascending, value, false);
  }

  static int countAtMost(double[] ascending, double value) {
    return count(ascending, value, true);
  }

  private static int count(double[] ascending, double value, boolean withEqual) {
    int low = 0;
    int high = ascending.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (ascending[middle] < value || (withEqual && ascending[middle] == value)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static double[][] positivesByLabel(Matrix scores, LabelSets truth) {
    double[][] positives =
        Arrays.stream(truth.counts()).mapToObj(double[]::new).toArray(double[][]::new);
    int[] filled = new int[truth.labels()];
    for (int row = 0; row < truth.rows(); row++) {
      for (int label : truth.row(row)) {
        positives[label][filled[label]++] = scores.get(row, label);
      }
    }
    return positives;
  }
}
