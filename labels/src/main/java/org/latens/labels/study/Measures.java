package org.latens.labels.study;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Collects each metric's value and what it left out, while an evaluation is made. */
final class Measures {
  record Measure(double value, int rowsLeftOut, int labelsLeftOut) {}

  /** A mean that leaves out, and counts, the terms that are undefined (NaN). */
  static final class Mean {
    private double sum;
    private int terms;
    private int leftOut;

    void add(double term) {
      if (Double.isNaN(term)) {
        leftOut++;
      } else {
        sum += term;
        terms++;
      }
    }

    double value() {
      return sum / terms;
    }
  }

  private final Map<Metric, Measure> byMetric = new EnumMap<>(Metric.class);

  void put(Metric metric, double value) {
    byMetric.put(metric, new Measure(value, 0, 0));
  }

  void putOverRows(Metric metric, Mean mean) {
    byMetric.put(metric, new Measure(mean.value(), mean.leftOut, 0));
  }

  void putOverLabels(Metric metric, Mean mean) {
    byMetric.put(metric, new Measure(mean.value(), 0, mean.leftOut));
  }

  Measure get(Metric metric) {
    return Objects.requireNonNull(byMetric.get(metric));
  }
}
