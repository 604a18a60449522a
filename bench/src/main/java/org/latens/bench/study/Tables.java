package org.latens.bench.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.latens.labels.study.Metric;
import org.latens.labels.study.StudyResult;
import org.latens.labels.study.StudyResult.Case;
import org.latens.labels.study.StudyResult.Cell;
import org.latens.labels.study.StudyResult.Outcome;

/** The Markdown of docs/label-study.md. Figures are compared as printed, to three decimals. */
final class Tables {
  private static final List<Metric> PUBLISHED =
      List.of(Metric.COVERAGE, Metric.ONE_ERROR, Metric.HAMMING_LOSS);

  /** In thousandths, how much worse than the paper a reproduction may be. */
  private static final Map<Metric, Integer> ALLOWANCE =
      Map.of(Metric.COVERAGE, 20, Metric.ONE_ERROR, 30);

  private static final String AUTO = "auto";

  private final StudyResult result;
  private final Published published;
  private final StringBuilder text = new StringBuilder();

  Tables(StudyResult result, Published published) {
    this.result = result;
    this.published = published;
  }

  String markdown(StudyResult unaidedPard) {
    reproduction();
    if (result.methods().contains(AUTO)) {
      autoAgainstOthers();
    }
    unaided(unaidedPard);
    PUBLISHED.forEach(this::metric);
    unpublished();
    folds();
    return text.substring(1);
  }

  private void unpublished() {
    byMethod(
        "Average precision and micro F1, higher is better",
        (row, method) ->
            entry(row, method, Metric.AVERAGE_PRECISION)
                + ", "
                + entry(row, method, Metric.MICRO_F1));
  }

  private void folds() {
    if (count(row -> result.methods().stream().anyMatch(m -> cell(row, m).folds() < result.folds()))
        == 0) {
      text.append("\nEvery cell has all ").append(result.folds()).append(" folds.\n");
    } else {
      byMethod("Folds run, of " + result.folds(), (row, method) -> "" + cell(row, method).folds());
    }
  }

  private void byMethod(String title, BiFunction<Case, String, String> entry) {
    heading(title, withFirst("Data", result.methods().stream()));
    for (Case row : result.cases()) {
      line(withFirst(row.title(), result.methods().stream().map(m -> entry.apply(row, m))));
    }
  }

  private void reproduction() {
    heading(
        "Rows within reach of the published column, or better",
        List.of("Method", "Coverage, within 0.02", "One-error, within 0.03"));
    for (String method : result.methods()) {
      if (!method.equals(AUTO)
          && count(row -> excess(row, method, Metric.COVERAGE).isPresent()) > 0) {
        line(List.of(method, reached(method, Metric.COVERAGE), reached(method, Metric.ONE_ERROR)));
      }
    }
  }

  private String reached(String method, Metric metric) {
    long compared = count(row -> excess(row, method, metric).isPresent());
    return (compared - count(row -> misses(row, method, metric))) + " of " + compared;
  }

  private void autoAgainstOthers() {
    heading(
        "auto against the best published figure, and against ridge",
        List.of("Metric", "At least equals the best", "Against ridge: wins, ties, losses"));
    for (Metric metric : result.metrics()) {
      String tally =
          Stream.of(Outcome.WIN, Outcome.TIE, Outcome.LOSS)
              .map(outcome -> String.valueOf(result.count(outcome, "ridge", metric)))
              .collect(Collectors.joining(", "));
      line(List.of(metric.title(), equalled(List.of(metric)), tally));
    }
    line(List.of("The three published metrics", equalled(PUBLISHED), ""));
  }

  private String equalled(List<Metric> metrics) {
    long compared = 0;
    long reached = 0;
    for (Metric metric : metrics) {
      compared += count(row -> excess(row, AUTO, metric).isPresent());
      reached += count(row -> excess(row, AUTO, metric).orElse(1L) <= 0);
    }
    return compared == 0 ? "" : reached + " of " + compared;
  }

  private void unaided(StudyResult pard) {
    heading(
        "pard with its defaults, given no true label",
        List.of("Data", "Folds", "Coverage", "One-error", "Hamming loss"));
    Case row = pard.cases().get(0);
    List<String> cells =
        new ArrayList<>(List.of(row.title(), "" + pard.cell(row, "pard", Metric.COVERAGE).folds()));
    for (Metric metric : PUBLISHED) {
      Cell cell = pard.cell(row, "pard", metric);
      cells.add(cell.folds() < 2 ? "" : number(cell.mean()) + " ± " + number(cell.deviation()));
    }
    line(cells);
  }

  private void metric(Metric metric) {
    boolean baseline = metric == Metric.HAMMING_LOSS;
    List<String> header = withFirst("Data", result.methods().stream());
    if (baseline) {
      header.add("no label");
    }
    heading(
        metric.title() + (metric.higherIsBetter() ? ", higher" : ", lower") + " is better", header);
    for (Case row : result.cases()) {
      List<String> cells =
          withFirst(row.title(), result.methods().stream().map(m -> entry(row, m, metric)));
      if (baseline) {
        cells.add(number(row.noLabelHammingLoss().mean()));
      }
      line(cells);
    }
  }

  private String entry(Case row, String method, Metric metric) {
    Cell cell = result.cell(row, method, metric);
    String ours = cell.folds() == 0 ? "not run" : number(cell.mean());
    String marked = misses(row, method, metric) ? "**" + ours + "**" : ours;
    return marked + target(row, method, metric).map(mean -> " (" + number(mean) + ")").orElse("");
  }

  private boolean misses(Case row, String method, Metric metric) {
    int allowance = method.equals(AUTO) ? 0 : ALLOWANCE.getOrDefault(metric, Integer.MAX_VALUE);
    return excess(row, method, metric).orElse(0L) > allowance;
  }

  /** In thousandths, how far ours is above its target; all published metrics are losses. */
  private Optional<Long> excess(Case row, String method, Metric metric) {
    double ours = result.cell(row, method, metric).mean();
    return target(row, method, metric)
        .filter(mean -> !Double.isNaN(ours))
        .map(mean -> Math.round(1000 * ours) - Math.round(1000 * mean));
  }

  /** The method's own published figure; for auto, the best of all. */
  private Optional<Double> target(Case row, String method, Metric metric) {
    Map<String, Double> means = published.row(row, metric);
    return method.equals(AUTO)
        ? means.values().stream().min(Double::compare)
        : Optional.ofNullable(means.get(method));
  }

  private Cell cell(Case row, String method) {
    return result.cell(row, method, Metric.COVERAGE);
  }

  private long count(Predicate<Case> test) {
    return result.cases().stream().filter(test).count();
  }

  private void heading(String title, List<String> columns) {
    text.append("\n### ").append(title).append("\n\n");
    line(columns);
    text.append("|---".repeat(columns.size())).append("|\n");
  }

  private void line(List<String> cells) {
    text.append("| ").append(String.join(" | ", cells)).append(" |\n");
  }

  private static List<String> withFirst(String first, Stream<String> others) {
    return Stream.concat(Stream.of(first), others).collect(Collectors.toCollection(ArrayList::new));
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%.3f", value);
  }
}
