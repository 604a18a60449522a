package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.cli.Invocation.latens;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.internal.Json;

class NoticesTest {
  @TempDir Path folder;

  /** Row ids, six binary columns of a type each, and a constant with a name like settings. */
  static Path table(Path file) throws IOException {
    Random random = new Random(1);
    StringBuilder rows = new StringBuilder("id,a,b,c,d,e,f,5\" `kept` --keep\n");
    for (int row = 1; row <= 200; row++) {
      rows.append(row);
      for (int column = 1; column <= 6; column++) {
        rows.append(",").append(random.nextInt(2) * column);
      }
      rows.append(",7\n");
    }
    return Files.writeString(file, rows);
  }

  @Test
  void warningsAndChoicesComeFirstAndTheTypesAreOneLine() throws IOException {
    Path summary = folder.resolve("out/summary.json");
    List<String> lines = fit(summary.getParent()).succeeds().err().lines().toList();
    assertThat(lines.get(0)).startsWith("`seed`.csv: ").contains("\"id\"", "--keep");
    assertThat(lines.get(1)).startsWith("These two-valued columns");
    assertThat(lines.get(2)).startsWith("warning: Kept as").contains("\"5\" `kept` --keep\"");
    assertThat(lines)
        .containsSubsequence(
            "200 observations, 7 variables.", "7 notices on column types are in " + summary + ".")
        .noneMatch(line -> line.startsWith("Type "));

    List<?> kept = (List<?>) Json.parseObject(Files.readString(summary)).get("notices");
    assertThat(kept.stream().map(String.class::cast))
        .contains(lines.get(0), lines.get(2).substring("warning: ".length()))
        .filteredOn(text -> text.startsWith("Type "))
        .hasSize(7);
  }

  @Test
  void aJobThatFailsShowsEveryNoticeBeforeItsError() throws IOException {
    Path out = folder.resolve("out");
    Files.createDirectories(out.resolve("report.html/inside"));
    Invocation failed = fit(out);
    assertThat(failed.code()).isNotZero();
    assertThat(failed.err().lines()).filteredOn(line -> line.startsWith("Type ")).hasSize(7);
    assertThat(failed.err().lines()).last().asString().startsWith("latens: ");
  }

  @Test
  void anErrorSpellsItsOwnSettingsAndNotTheUsersText() throws IOException {
    latens(
            "network",
            "fit",
            table(folder.resolve("`seed`.csv")),
            "--exclude=a `kept`",
            "--out",
            folder)
        .isRefused("`seed`.csv", "--exclude", "\"a `kept`\"");
  }

  private Invocation fit(Path out) throws IOException {
    return latens("network", "fit", table(folder.resolve("`seed`.csv")), "--out", out);
  }
}
