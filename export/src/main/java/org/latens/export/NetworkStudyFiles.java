package org.latens.export;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.latens.core.internal.AtomicFile;
import org.latens.export.StudySection.Chart;
import org.latens.export.StudySection.Lead;
import org.latens.export.StudySection.Series;
import org.latens.export.StudyTable.Cell;
import org.latens.io.internal.CsvWriter;
import org.latens.network.study.ComparisonResult;
import org.latens.network.study.ComparisonResult.Measure;
import org.latens.network.study.ComparisonResult.Trial;

/** The files of a study of network methods. */
final class NetworkStudyFiles implements ResultFiles {
  /** A row of the tables. */
  private record Setting(String design, int rows) {}

  /**
   * One method in one setting. The mean is NaN if it did not run, the deviation if only once.
   *
   * @param vacuous whether the mean counts a precision of 1 for finding no edge
   */
  private record Estimate(double mean, double deviation, int seeds, boolean vacuous) {
    double earnedMean() {
      return vacuous ? Double.NaN : mean;
    }
  }

  private static final String VACUOUS = "*";

  private final ComparisonResult study;
  private final List<Setting> settings = new ArrayList<>();
  private final List<String> methods;

  NetworkStudyFiles(ComparisonResult study) {
    this.study = study;
    for (String design : study.designs()) {
      study.sizes(design).forEach(rows -> settings.add(new Setting(design, rows)));
    }
    List<String> all = study.trials().stream().map(Trial::method).distinct().toList();
    this.methods =
        Stream.concat(
                all.stream().filter(method -> !isBaseline(method)),
                all.stream().filter(NetworkStudyFiles::isBaseline))
            .toList();
  }

  @Override
  public String kind() {
    return "network study";
  }

  @Override
  public Map<String, AtomicFile.Content> files() {
    List<StudyTable> tables = Stream.of(Measure.values()).map(this::table).toList();
    List<String> resultColumns =
        List.of("design", "rows", "method", "measure", "mean", "deviation", "replicates");
    List<String> trialColumns =
        Stream.concat(
                Stream.of("design", "rows", "method", "replicate"),
                Stream.of(Measure.values()).map(NetworkStudyFiles::key))
            .toList();
    Map<String, AtomicFile.Content> files = new LinkedHashMap<>();
    files.put("results.csv", Csv.file(resultColumns, this::results));
    files.put("trials.csv", Csv.file(trialColumns, this::trials));
    files.put("tables.md", StudyTable.markdownFile(tables, List.of()));
    files.put("tables.tex", StudyTable.latexFile(tables));
    return files;
  }

  @Override
  public Map<String, Object> summary() {
    Fields sizes = new Fields();
    study.designs().forEach(design -> sizes.put(design, study.sizes(design)));
    return new Fields()
        .put("designs", sizes.toMap())
        .put("methods", methods)
        .put("replicates", replicates())
        .toMap();
  }

  @Override
  public Optional<Page> page() {
    return Optional.of(
        StudySection.page(
            "Network methods compared",
            StudyGlossary.networkMarks(),
            () -> Stream.of(Measure.values()).map(this::section).toList()));
  }

  private static boolean isBaseline(String method) {
    return method.equals(ComparisonResult.EMPTY_GRAPH)
        || method.equals(ComparisonResult.RANDOM_LABELS);
  }

  private static String key(Measure measure) {
    return measure.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private long replicates() {
    return study.trials().stream().mapToInt(Trial::replicate).distinct().count();
  }

  private Estimate estimate(Setting at, String method, Measure measure) {
    List<Trial> trials =
        study.trials().stream()
            .filter(t -> t.rows() == at.rows && t.design().equals(at.design))
            .filter(t -> t.method().equals(method))
            .toList();
    int seeds = trials.size();
    return new Estimate(
        seeds > 0 ? study.mean(at.design, at.rows, method, measure) : Double.NaN,
        seeds > 1 ? study.deviation(at.design, at.rows, method, measure) : Double.NaN,
        seeds,
        measure == Measure.EDGE_PRECISION
            && trials.stream().anyMatch(NetworkStudyFiles::foundNoEdge));
  }

  /** No false edge, and no true one. */
  private static boolean foundNoEdge(Trial trial) {
    return trial.value(Measure.EDGE_PRECISION) == 1 && trial.value(Measure.EDGE_RECALL) == 0;
  }

  private void results(CsvWriter csv) throws IOException {
    for (Setting at : settings) {
      for (String method : study.methods(at.design)) {
        for (Measure measure : Measure.values()) {
          Estimate result = estimate(at, method, measure);
          csv.text(at.design).number(at.rows).text(method).text(key(measure));
          csv.number(result.mean).number(result.deviation).number(result.seeds).endRow();
        }
      }
    }
  }

  private void trials(CsvWriter csv) throws IOException {
    for (Trial trial : study.trials()) {
      csv.text(trial.design()).number(trial.rows()).text(trial.method()).number(trial.replicate());
      for (Measure measure : Measure.values()) {
        csv.number(trial.value(measure));
      }
      csv.endRow();
    }
  }

  private StudyTable table(Measure measure) {
    int decimals = measure == Measure.WRONG_PAIRS ? 1 : 3;
    List<List<Cell>> rows = new ArrayList<>();
    for (Setting at : settings) {
      List<Estimate> results = methods.stream().map(m -> estimate(at, m, measure)).toList();
      double[] means = results.stream().mapToDouble(Estimate::earnedMean).toArray();
      List<Cell> cells = new ArrayList<>(List.of(Cell.plain(at.design + ", n = " + at.rows)));
      for (Estimate result : results) {
        boolean best =
            StudyTable.isBest(result.earnedMean(), means, measure.higherIsBetter(), decimals);
        cells.add(
            Cell.estimate(
                result.mean,
                result.deviation,
                decimals,
                result.vacuous ? " " + VACUOUS : "",
                best));
      }
      rows.add(cells);
    }
    String title = measure.title();
    String vacuous =
        measure == Measure.EDGE_PRECISION
            ? " A mean marked %s counts 1 for a table in which no edge was found, and is never bold."
                .formatted(VACUOUS)
            : "";
    return new StudyTable(
        Character.toUpperCase(title.charAt(0)) + title.substring(1),
        "%s Mean ± standard deviation over simulated tables (%s for each row), the best in bold.%s"
            .formatted(StudyTable.direction(measure.higherIsBetter()), replicates(), vacuous),
        Stream.concat(Stream.of("design"), methods.stream()).toList(),
        rows);
  }

  private StudySection section(Measure measure) {
    List<Chart> charts = new ArrayList<>();
    for (String design : study.designs()) {
      List<Series> series = methods.stream().map(m -> series(design, m, measure)).toList();
      if (study.sizes(design).size() > 1) {
        charts.add(new Chart(design, "sample size", measure.title(), series));
      }
    }
    StudyTable table = table(measure);
    List<Lead> leads = new ArrayList<>();
    for (List<Cell> row : table.rows()) {
      leads.add(new Lead(row.get(0).text(), table.best(leads.size()), List.of()));
    }
    return new StudySection(StudyGlossary.meaning(measure), table, leads, Optional.empty(), charts);
  }

  private Series series(String design, String method, Measure measure) {
    List<double[]> points = new ArrayList<>();
    for (int rows : study.sizes(design)) {
      Estimate result = estimate(new Setting(design, rows), method, measure);
      points.add(new double[] {rows, result.earnedMean(), result.deviation});
    }
    return new Series(method, points);
  }
}
