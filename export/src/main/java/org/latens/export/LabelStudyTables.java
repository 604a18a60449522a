package org.latens.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.latens.export.StudyTable.Cell;
import org.latens.labels.study.Metric;
import org.latens.labels.study.RankTest;
import org.latens.labels.study.StudyResult;
import org.latens.labels.study.StudyResult.Case;
import org.latens.labels.study.StudyResult.Outcome;

/** A study of label methods as tables: one for each metric, with a row for each case. */
record LabelStudyTables(StudyResult study) {
  static final String NO_LABEL = "no label";

  private static final int DECIMALS = 3;

  StudyTable of(Metric metric) {
    List<String> header = new ArrayList<>(List.of("data"));
    header.addAll(study.methods());
    List<List<Cell>> rows = new ArrayList<>();
    study.cases().forEach(row -> rows.add(results(row, metric)));
    if (study.methods().size() > 1) {
      rows.add(outcomes(metric));
    }
    Optional<RankTest> ranks = study.rankTest(metric);
    ranks.ifPresent(test -> rows.add(meanRanks(test)));
    if (metric == Metric.HAMMING_LOSS) {
      header.add(NO_LABEL);
      rows.subList(study.cases().size(), rows.size()).forEach(row -> row.add(Cell.plain("")));
    }
    return new StudyTable(metric.title(), note(metric, ranks), header, rows);
  }

  private List<Cell> results(Case row, Metric metric) {
    List<StudyResult.Cell> results =
        study.methods().stream().map(method -> study.cell(row, method, metric)).toList();
    double[] means = results.stream().mapToDouble(StudyResult.Cell::mean).toArray();
    List<Cell> cells = new ArrayList<>(List.of(Cell.plain(row.title())));
    for (StudyResult.Cell result : results) {
      cells.add(
          cell(result, StudyTable.isBest(result.mean(), means, metric.higherIsBetter(), DECIMALS)));
    }
    if (metric == Metric.HAMMING_LOSS) {
      cells.add(cell(row.noLabelHammingLoss(), false));
    }
    return cells;
  }

  private Cell cell(StudyResult.Cell result, boolean best) {
    String mark =
        switch (result.outcome()) {
          case WIN -> " ●";
          case LOSS -> " ○";
          case TIE, UNTESTED -> "";
        };
    String folds =
        result.folds() == study.folds()
            ? ""
            : " (" + result.folds() + "/" + study.folds() + " folds)";
    return Cell.estimate(result.mean(), result.deviation(), DECIMALS, mark + folds, best);
  }

  private List<Cell> outcomes(Metric metric) {
    List<Cell> cells = new ArrayList<>(List.of(Cell.plain(study.reference() + " win/tie/loss")));
    for (String method : study.methods()) {
      List<String> counts =
          List.of(Outcome.WIN, Outcome.TIE, Outcome.LOSS).stream()
              .map(outcome -> String.valueOf(study.count(outcome, method, metric)))
              .toList();
      cells.add(Cell.plain(method.equals(study.reference()) ? "" : String.join("/", counts)));
    }
    return cells;
  }

  private static List<Cell> meanRanks(RankTest test) {
    List<Cell> cells = new ArrayList<>(List.of(Cell.plain("mean rank")));
    test.methods().forEach(m -> cells.add(Cell.plain(Numbers.fixed(test.meanRank(m), 2))));
    return cells;
  }

  private String note(Metric metric, Optional<RankTest> ranks) {
    String note =
        StudyTable.direction(metric.higherIsBetter())
            + " Mean ± standard deviation over "
            + study.folds()
            + " folds (convention: "
            + study.convention().key()
            + "), the best in bold.";
    if (study.methods().size() > 1) {
      note +=
          " %s is significantly better than a method marked ● and worse than one marked ○"
                  .formatted(study.reference())
              + " (paired t-test, 0.05 level).";
    }
    return note + ranks.map(LabelStudyTables::friedman).orElse("");
  }

  private static String friedman(RankTest test) {
    return " Friedman's test: p %s; Nemenyi's critical difference in mean rank: %s."
        .formatted(
            test.pValue() < 0.001 ? "< 0.001" : "= " + Numbers.fixed(test.pValue(), 3),
            Numbers.fixed(test.criticalDifference(), 2));
  }
}
