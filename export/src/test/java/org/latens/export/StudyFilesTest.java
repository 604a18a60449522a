package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.export.StudyTable.Cell;
import org.latens.network.study.CommunityScores;
import org.latens.network.study.ComparisonResult;
import org.latens.network.study.Cover;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;

class StudyFilesTest {
  @TempDir Path folder;

  /** "exact" finds the one true edge; "eager" adds one false edge in replicate 1 and three in 2. */
  static ComparisonResult comparison() {
    List<Pair> pairs = List.of("b", "c", "d", "e").stream().map(end -> Pair.of("a", end)).toList();
    Cover cover = Cover.ofMemberships(Map.of("a", List.of(1), "b", List.of(1), "c", List.of(2)));
    List<ComparisonResult.Trial> trials = new ArrayList<>();
    for (int rows : List.of(100, 200)) {
      for (int replicate : List.of(1, 2)) {
        for (String method : List.of("exact", "eager")) {
          List<Pair> found = pairs.subList(0, method.equals("exact") ? 1 : 2 * replicate);
          EdgeScores edges = EdgeScores.of(found, pairs.subList(0, 1));
          trials.add(
              ComparisonResult.Trial.of(
                  "gaussian", rows, method, replicate, edges, CommunityScores.of(cover, cover)));
        }
      }
    }
    return ComparisonResult.of(trials);
  }

  @Test
  void networkStudyShowsTheSameNumbersInEveryForm() throws IOException {
    ResultFolder.of(comparison()).writeTo(folder);

    assertThat(text("results.csv")).contains("gaussian,100,eager,wrong-pairs,2,1.414213562");
    assertThat(text("trials.csv")).contains("gaussian,200,eager,2,3,0.25,1,0.4,");
    assertThat(text("tables.md")).contains("| gaussian, n = 100 | **0.0 ± 0.0** | 2.0 ± 1.4 |");
    assertThat(text("tables.tex"))
        .contains("gaussian, n = 100 & \\textbf{0.0 $\\pm$ 0.0} & 2.0 $\\pm$ 1.4 \\\\");
  }

  @Test
  void findingNoEdgeIsNeverTheBestPrecision() throws IOException {
    List<Pair> pairs = List.of(Pair.of("a", "b"), Pair.of("a", "c"));
    Cover cover = Cover.ofMemberships(Map.of("a", List.of(1), "b", List.of(1), "c", List.of(2)));
    List<ComparisonResult.Trial> trials = new ArrayList<>();
    for (String method : List.of("eager", ComparisonResult.EMPTY_GRAPH)) {
      EdgeScores edges =
          EdgeScores.of(method.equals("eager") ? pairs : List.of(), pairs.subList(0, 1));
      trials.add(
          ComparisonResult.Trial.of(
              "gaussian", 100, method, 1, edges, CommunityScores.of(cover, cover)));
    }
    ResultFolder.of(ComparisonResult.of(trials)).writeTo(folder);

    assertThat(text("tables.md")).contains("| **0.500** | 1.000 \\* |");
  }

  @Test
  void labelStudyAgreesWithItsFoldsAndLeavesCheckpointsAlone() throws IOException {
    Path checkpoint = Files.createDirectory(folder.resolve("folds")).resolve("1.json");
    Files.writeString(checkpoint, "{}");
    ResultFolder.of(Samples.study("toy_1")).writeTo(folder);

    List<List<String>> folds = Samples.csv(folder.resolve("folds.csv"));
    assertThat(folds).hasSize(1 + 3 * 2 * 3);
    double mean =
        Samples.column(folds, "coverage").stream().limit(3).mapToDouble(Double::parseDouble).sum()
            / 3;
    List<String> first = Samples.csv(folder.resolve("results.csv")).get(1);
    assertThat(first).startsWith("toy_1", "gamma:10", "sharp", "coverage");
    assertThat(Double.valueOf(first.get(4))).isCloseTo(mean, within(1e-12));
    assertThat(text("ranks.csv")).contains("average-precision,blunt,3,0,0,2,");
    assertThat(text("tables.md"))
        .contains(
            "| sharp win/tie/loss |  | 3/0/0 |", "| mean rank | 1.00 | 2.00 |", "| no label |")
        .containsPattern(
            "\\| toy\\\\_1 gamma:10 \\| \\*\\*[\\d.]+ ± [\\d.]+\\*\\* \\| [^|*]+ ● \\|");
    assertThat(checkpoint).hasContent("{}");
  }

  @Test
  void namesStayTextInMarkdownAndLatex() {
    List<Cell> row = List.of(Cell.plain("[a&b_%]\n#{~^\\}"), Cell.plain("</b>|*$--\u0007"));
    StudyTable table = new StudyTable("T", "", List.of("x", "y"), List.of(row));

    assertThat(table.markdown())
        .endsWith("| \\[a\\&b\\_%\\] \\#{\\~^\\\\} | \\</b\\>\\|\\*\\$--␇ |\n");
    assertThat(table.latex())
        .contains(
            "{[}a\\&b\\_\\%{]} \\#\\{\\textasciitilde{}\\textasciicircum{}\\textbackslash{}\\} & "
                + "\\textless{}/b\\textgreater{}\\textbar{}{*}\\$-{}-? \\\\\n");
  }

  private String text(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }
}
