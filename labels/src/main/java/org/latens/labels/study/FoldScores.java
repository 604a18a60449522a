package org.latens.labels.study;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Every metric of one method on one fold. */
final class FoldScores {
  private final Map<String, Double> byKey = new LinkedHashMap<>();

  private FoldScores() {}

  static FoldScores of(Evaluation evaluation) {
    FoldScores scores = new FoldScores();
    Arrays.stream(Metric.values()).forEach(m -> scores.byKey.put(m.key(), evaluation.get(m)));
    return scores;
  }

  /** Reads back {@link #toMap()} from JSON, in which NaN is null. Empty if a metric is absent. */
  static Optional<FoldScores> fromMap(Map<?, ?> saved) {
    FoldScores scores = new FoldScores();
    for (Metric metric : Metric.values()) {
      Object value = saved.get(metric.key());
      if (!saved.containsKey(metric.key()) || !(value == null || value instanceof Number)) {
        return Optional.empty();
      }
      scores.byKey.put(metric.key(), value instanceof Number n ? n.doubleValue() : Double.NaN);
    }
    return Optional.of(scores);
  }

  double get(Metric metric) {
    return byKey.getOrDefault(metric.key(), Double.NaN);
  }

  Map<String, Double> toMap() {
    return byKey;
  }
}
