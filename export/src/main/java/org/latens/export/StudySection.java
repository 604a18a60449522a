package org.latens.export;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.latens.labels.study.RankTest;

/**
 * One metric of a study in the report: its table, who wins in each row, its ranks if tested, and
 * its curves.
 */
record StudySection(
    String meaning,
    StudyTable table,
    List<Lead> leads,
    Optional<RankTest> ranks,
    List<Chart> charts) {
  private static final List<String> PARTS =
      Page.parts("study", "study.css", "critical-difference.js", "winners.js", "study-report.js");

  /**
   * The winners of one row of the table.
   *
   * @param level the methods that a test could not tell from them
   */
  record Lead(String row, List<String> best, List<String> level) {}

  record Chart(String title, String xLabel, String yLabel, List<Series> series) {}

  /** Each point is an x, a mean and a deviation. */
  record Series(String name, List<double[]> points) {}

  static Page page(
      String heading, List<List<String>> marks, Supplier<List<StudySection>> sections) {
    return new Page(
        heading,
        PARTS,
        () ->
            new Fields()
                .put("marks", marks)
                .put("sections", sections.get().stream().map(StudySection::data).toList())
                .toMap());
  }

  private Map<String, Object> data() {
    Fields data = new Fields().put("meaning", meaning).put("table", table.data());
    data.put(
        "leads", leads.stream().map(lead -> List.of(lead.row, lead.best, lead.level)).toList());
    data.put("charts", charts.stream().map(StudySection::data).toList());
    ranks.ifPresent(test -> data.put("ranks", data(test)));
    return data.toMap();
  }

  private static Map<String, Object> data(Chart chart) {
    return new Fields()
        .put("title", chart.title)
        .put("xLabel", chart.xLabel)
        .put("yLabel", chart.yLabel)
        .put(
            "series",
            chart.series.stream()
                .map(line -> new Fields().put("name", line.name).put("points", line.points).toMap())
                .toList())
        .toMap();
  }

  private static Map<String, Object> data(RankTest test) {
    return new Fields()
        .put("methods", test.methods())
        .put("meanRanks", test.methods().stream().map(test::meanRank).toList())
        .put("cases", test.cases())
        .put("pValue", test.pValue())
        .put("criticalDifference", test.criticalDifference())
        .toMap();
  }
}
