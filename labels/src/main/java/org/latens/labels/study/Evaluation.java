package org.latens.labels.study;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every {@link Metric} of some scores, with the convention used and what it left out. */
public final class Evaluation {
  private final Convention convention;
  private final double threshold;
  private final int rows;
  private final Measures measures;
  private final List<Label> perLabel;

  Evaluation(
      Convention convention, double threshold, int rows, Measures measures, List<Label> perLabel) {
    this.convention = convention;
    this.threshold = threshold;
    this.rows = rows;
    this.measures = measures;
    this.perLabel = perLabel;
  }

  /** The metric's value; NaN if it left out every row or label. */
  public double get(Metric metric) {
    return measures.get(metric).value();
  }

  /** The number of rows on which the metric is undefined, and which it therefore left out. */
  public int rowsLeftOut(Metric metric) {
    return measures.get(metric).rowsLeftOut();
  }

  /** The number of labels on which the metric is undefined, and which it therefore left out. */
  public int labelsLeftOut(Metric metric) {
    return measures.get(metric).labelsLeftOut();
  }

  /** The Hamming loss of predicting no label at all, which is hard to beat when tags are rare. */
  public double noLabelHammingLoss() {
    return perLabel.stream().mapToDouble(Label::positives).sum() / rows / perLabel.size();
  }

  public Convention convention() {
    return convention;
  }

  /** The score at which a label was turned on. */
  public double threshold() {
    return threshold;
  }

  public int rows() {
    return rows;
  }

  /** One line for each label, in the truth's order. */
  public List<Label> perLabel() {
    return perLabel;
  }

  /** All but the table of labels, as nested maps that suit JSON. */
  public Map<String, Object> summary() {
    Map<String, Object> values = new LinkedHashMap<>();
    Map<String, Object> rowsLeftOut = new LinkedHashMap<>();
    Map<String, Object> labelsLeftOut = new LinkedHashMap<>();
    for (Metric metric : Metric.values()) {
      values.put(metric.key(), get(metric));
      rowsLeftOut.put(metric.key(), rowsLeftOut(metric));
      labelsLeftOut.put(metric.key(), labelsLeftOut(metric));
    }
    Map<String, Object> summary = new LinkedHashMap<>();
    summary.put("convention", convention.key());
    summary.put("threshold", threshold);
    summary.put("rows", rows);
    summary.put("labels", perLabel.size());
    summary.put("metrics", values);
    summary.put("no_label_hamming_loss", noLabelHammingLoss());
    summary.put("rows_left_out", rowsLeftOut);
    summary.put("labels_left_out", labelsLeftOut);
    return Collections.unmodifiableMap(summary);
  }

  /** How well one label was predicted. A ratio of 0 to 0 is NaN. */
  public static final class Label {
    private final String name;
    private final int positives;
    private final int predicted;
    private final int hits;
    private final double auc;

    Label(String name, int positives, int predicted, int hits, double auc) {
      this.name = name;
      this.positives = positives;
      this.predicted = predicted;
      this.hits = hits;
      this.auc = auc;
    }

    public String name() {
      return name;
    }

    /** The number of rows that truly have the label. */
    public int positives() {
      return positives;
    }

    /** The number of rows that were given the label. */
    public int predicted() {
      return predicted;
    }

    public double precision() {
      return (double) hits / predicted;
    }

    public double recall() {
      return (double) hits / positives;
    }

    public double f1() {
      return 2.0 * hits / ((double) predicted + positives);
    }

    /** The area under the ROC curve; NaN if the label is always or never true. */
    public double auc() {
      return auc;
    }
  }
}
