package org.latens.export;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.latens.core.Notice;
import org.latens.core.internal.AtomicFile;
import org.latens.export.StudySection.Chart;
import org.latens.export.StudySection.Lead;
import org.latens.export.StudySection.Series;
import org.latens.io.internal.CsvWriter;
import org.latens.labels.study.Metric;
import org.latens.labels.study.Noise;
import org.latens.labels.study.RankTest;
import org.latens.labels.study.StudyResult;
import org.latens.labels.study.StudyResult.Case;
import org.latens.labels.study.StudyResult.Outcome;

/** The files of a study of label methods. */
record LabelStudyFiles(StudyResult study) implements ResultFiles {
  private static final List<String> RESULT_COLUMNS =
      List.of(
          "data", "noise", "method", "metric", "mean", "deviation", "folds", "p_value", "outcome");
  private static final List<String> RANK_COLUMNS =
      List.of(
          "metric",
          "method",
          "wins",
          "ties",
          "losses",
          "mean_rank",
          "friedman_p_value",
          "critical_difference",
          "control_critical_difference");

  @Override
  public String kind() {
    return "label study";
  }

  @Override
  public Map<String, AtomicFile.Content> files() {
    List<StudyTable> tables =
        study.metrics().stream().map(new LabelStudyTables(study)::of).toList();
    List<String> foldColumns =
        Stream.concat(
                Stream.of("data", "noise", "method", "fold"),
                Stream.of(Metric.values()).map(Metric::key))
            .toList();
    Map<String, AtomicFile.Content> files = new LinkedHashMap<>();
    files.put("results.csv", Csv.file(RESULT_COLUMNS, this::results));
    files.put("folds.csv", Csv.file(foldColumns, this::folds));
    files.put("ranks.csv", Csv.file(RANK_COLUMNS, this::ranks));
    files.put("tables.md", StudyTable.markdownFile(tables, study.notices()));
    files.put("tables.tex", StudyTable.latexFile(tables));
    return files;
  }

  @Override
  public Map<String, Object> summary() {
    return Map.of("settings", study.summary());
  }

  @Override
  public List<Notice> notices() {
    return study.notices();
  }

  @Override
  public Optional<Page> page() {
    return Optional.of(
        StudySection.page(
            "Label methods compared",
            StudyGlossary.marks(study),
            () -> study.metrics().stream().map(this::section).toList()));
  }

  private void results(CsvWriter csv) throws IOException {
    for (Case row : study.cases()) {
      for (String method : study.methods()) {
        for (Metric metric : Metric.values()) {
          result(start(csv, row, method), metric, study.cell(row, method, metric));
        }
      }
      result(
          start(csv, row, LabelStudyTables.NO_LABEL),
          Metric.HAMMING_LOSS,
          row.noLabelHammingLoss());
    }
  }

  private static CsvWriter start(CsvWriter csv, Case row, String method) throws IOException {
    return csv.text(row.data()).text(row.noise().toString()).text(method);
  }

  private static void result(CsvWriter csv, Metric metric, StudyResult.Cell cell)
      throws IOException {
    Outcome outcome = cell.outcome();
    csv.text(metric.key()).number(cell.mean()).number(cell.deviation()).number(cell.folds());
    csv.number(Numbers.shortened(cell.pValue()));
    csv.text(outcome == Outcome.UNTESTED ? "" : outcome.name().toLowerCase(Locale.ROOT)).endRow();
  }

  private void folds(CsvWriter csv) throws IOException {
    for (Case row : study.cases()) {
      for (String method : study.methods()) {
        List<double[]> metrics =
            Stream.of(Metric.values()).map(m -> study.cell(row, method, m).values()).toList();
        for (int fold = 0; fold < metrics.get(0).length; fold++) {
          start(csv, row, method).number(fold + 1);
          for (double[] values : metrics) {
            csv.number(values[fold]);
          }
          csv.endRow();
        }
      }
    }
  }

  private void ranks(CsvWriter csv) throws IOException {
    for (Metric metric : study.metrics()) {
      Optional<RankTest> test = study.rankTest(metric);
      List<Double> shared =
          test.map(t -> List.of(t.pValue(), t.criticalDifference(), t.controlCriticalDifference()))
              .orElse(List.of(Double.NaN, Double.NaN, Double.NaN));
      for (String method : study.methods()) {
        csv.text(metric.key()).text(method);
        for (Outcome outcome : List.of(Outcome.WIN, Outcome.TIE, Outcome.LOSS)) {
          boolean tested = !method.equals(study.reference());
          csv.number(tested ? study.count(outcome, method, metric) : Double.NaN);
        }
        csv.number(Numbers.shortened(test.map(t -> t.meanRank(method)).orElse(Double.NaN)));
        for (double value : shared) {
          csv.number(Numbers.shortened(value));
        }
        csv.endRow();
      }
    }
  }

  /** One chart for each data set and kind of noise with several levels; no noise is level 0. */
  private StudySection section(Metric metric) {
    List<Chart> charts = new ArrayList<>();
    List<Case> noisy = study.cases().stream().filter(c -> !c.noise().equals(Noise.none())).toList();
    for (String data : noisy.stream().map(Case::data).distinct().toList()) {
      for (String kind : noisy.stream().map(c -> c.noise().kind()).distinct().toList()) {
        List<Case> levels =
            study.cases().stream()
                .filter(c -> c.data().equals(data))
                .filter(c -> c.noise().kind().equals(kind) || !noisy.contains(c))
                .toList();
        if (levels.size() > 1) {
          List<Series> series =
              study.methods().stream().map(m -> series(levels, m, metric)).toList();
          charts.add(new Chart(data, "noise level (" + kind + ")", metric.title(), series));
        }
      }
    }
    StudyTable table = new LabelStudyTables(study).of(metric);
    List<Lead> leads = new ArrayList<>();
    for (Case row : study.cases()) {
      leads.add(lead(row, metric, table.best(leads.size())));
    }
    return new StudySection(
        StudyGlossary.meaning(metric), table, leads, study.rankTest(metric), charts);
  }

  /** Only the reference is tested against the others, so only its ties are known. */
  private Lead lead(Case row, Metric metric, List<String> best) {
    if (metric == Metric.HAMMING_LOSS
        && best.stream()
            .allMatch(m -> row.noLabelHammingLoss().mean() < study.cell(row, m, metric).mean())) {
      return new Lead(row.title(), List.of(LabelStudyTables.NO_LABEL), List.of());
    }
    List<String> ties =
        study.methods().stream()
            .filter(method -> study.cell(row, method, metric).outcome() == Outcome.TIE)
            .toList();
    if (best.contains(study.reference())) {
      return new Lead(row.title(), best, ties.stream().filter(m -> !best.contains(m)).toList());
    }
    boolean isLevel = ties.stream().anyMatch(best::contains);
    return new Lead(row.title(), best, isLevel ? List.of(study.reference()) : List.of());
  }

  private Series series(List<Case> levels, String method, Metric metric) {
    List<double[]> points = new ArrayList<>();
    for (Case level : levels) {
      StudyResult.Cell cell = study.cell(level, method, metric);
      points.add(new double[] {level.noise().level(), cell.mean(), cell.deviation()});
    }
    return new Series(method, points);
  }
}
