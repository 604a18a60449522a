package org.latens.labels.study;

import java.util.Arrays;
import org.latens.core.internal.Names;

/** A measure of scores against true labels. {@link Convention} settles the edge cases. */
public enum Metric {
  /** How far down a row's ranking one must go to find all its true labels. */
  COVERAGE("coverage", "Coverage", false),
  /** The share of rows whose top label is false. */
  ONE_ERROR("one-error", "One-error", false),
  /** The share of row and label pairs on the wrong side of the threshold. */
  HAMMING_LOSS("hamming-loss", "Hamming loss", false),
  /** The share of a row's pairs of a true and a false label that are out of order. */
  RANKING_LOSS("ranking-loss", "Ranking loss", false),
  /** The share of true labels among those ranked at or above a true label. */
  AVERAGE_PRECISION("average-precision", "Average precision", true),
  /** F1 over all row and label pairs. */
  MICRO_F1("micro-f1", "Micro F1", true),
  /** The mean of the labels' F1. */
  MACRO_F1("macro-f1", "Macro F1", true),
  /** The mean of the labels' areas under the ROC curve. */
  MACRO_AUC("macro-auc", "Macro AUC", true),
  /** The area under the ROC curve over all row and label pairs. */
  MICRO_AUC("micro-auc", "Micro AUC", true),
  /** The share of predicted tags that are true. */
  MICRO_PRECISION("micro-precision", "Micro precision", true),
  /** The share of true tags that are predicted. */
  MICRO_RECALL("micro-recall", "Micro recall", true),
  /** The mean of the rows' F1. */
  EXAMPLE_F1("example-f1", "Example F1", true),
  /** The share of rows whose predicted set is exactly right. */
  SUBSET_ACCURACY("subset-accuracy", "Subset accuracy", true);

  private final String key;
  private final String title;
  private final boolean higherIsBetter;

  Metric(String key, String title, boolean higherIsBetter) {
    this.key = key;
    this.title = title;
    this.higherIsBetter = higherIsBetter;
  }

  /** The metric with this {@link #key()}. */
  public static Metric named(String key) {
    return values()[
        Names.require("metric", key, Arrays.stream(values()).map(Metric::key).toList())];
  }

  /** The name in files and options, such as "one-error". */
  public String key() {
    return key;
  }

  /** The name in a heading, such as "One-error". */
  public String title() {
    return title;
  }

  public boolean higherIsBetter() {
    return higherIsBetter;
  }
}
