package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.cli.Invocation.latens;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.labels.Tagger;
import org.latens.testing.Fixtures;

/** Columns with another role than that of a feature, from the command line. */
class TableRolesTest {
  private static final Path ANSWERS = Fixtures.testCase("labels/rejected-answers/data.csv");

  @TempDir Path folder;

  /** By id, the given cell of a table without quotes. */
  private static Map<String, String> column(Path file, String name) throws IOException {
    List<String> lines = Files.readAllLines(file);
    int place = List.of(lines.get(0).split(",", -1)).indexOf(name);
    return lines.stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .collect(Collectors.toMap(cells -> cells[0], cells -> cells[place]));
  }

  private Invocation clean(Path data, Object... more) {
    Object[] words = {"labels", "clean", data, "--hidden", 0, "--out", folder.resolve("out")};
    return latens(Stream.concat(Stream.of(words), Stream.of(more)).toArray()).succeeds();
  }

  @Test
  void rejectedLabelsAreFalseUntilSomeoneSaysOtherwise() throws IOException {
    Path review = folder.resolve("out/review.csv");
    assertThat(clean(ANSWERS).err()).contains("\"answer\"", "reject 350");
    Map<String, String> probabilities = column(review, "probability");
    Map<String, String> answers = column(ANSWERS, "answer");
    assertThat(answers.keySet())
        .filteredOn(id -> answers.get(id).equals("reject"))
        .hasSize(350)
        .allMatch(id -> Double.parseDouble(probabilities.get(id)) < 0.5);
    assertThat(Tagger.load(folder.resolve("out/model.latens")).categoryNames()).isEmpty();

    Path later =
        Files.writeString(folder.resolve("later.csv"), "id,label,verdict\nr1,billing,yes\n");
    clean(ANSWERS, "--verified", later);
    clean(ANSWERS);
    assertThat(column(review, "verdict")).containsEntry("r1", "yes").containsEntry("r2", "yes");
    clean(ANSWERS, "--exclude", "answer");
    assertThat(column(review, "verdict")).containsEntry("r1", "yes").containsEntry("r2", "");
  }
}
