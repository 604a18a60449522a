package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.cli.Invocation.latens;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.internal.Json;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.testing.Fixtures;

class LabelStudioRoundTripTest {
  private static final Path CASE = Fixtures.testCase("review/label-studio");
  private static final List<String> CHECKS =
      List.of(
          "14 delivery yes",
          "14 billing no",
          "25 login yes",
          "25 delivery no",
          "33 delivery yes",
          "33 login no");

  @TempDir Path out;

  @Test
  void doubtfulRowsGoOutWithPredictionsAndComeBackAsChecks() throws IOException {
    clean("tickets.json");
    assertThat(verdicts()).isEmpty();
    assertThat(tasks().subList(0, 4))
        .<Object>extracting(task -> task.get("id"))
        .containsExactlyInAnyOrder(2L, 14L, 25L, 31L);
    assertThat(tasks()).noneMatch(task -> task.containsKey("annotations"));
    assertThat(tasks())
        .filteredOn(task -> task.get("id").equals(14L))
        .singleElement()
        .extracting(task -> Json.compact(task.get("predictions")))
        .asString()
        .contains(
            "{\"from_name\":\"topic\",\"to_name\":\"message\",\"type\":\"choices\",\"value\":{\"choices\":[\"delivery\"]}}");

    clean("tickets-next.json");
    assertThat(verdicts()).containsExactlyInAnyOrderElementsOf(CHECKS);
    assertThat(TextRecord.readAll(out.resolve("corrected.csv"), List.of("topic")))
        .hasSize(45)
        .element(13)
        .matches(row -> row.get("topic").equals("delivery"));
    assertThat(tasks())
        .as("rows that the project has a copy of, or has not annotated")
        .<Object>extracting(task -> task.get("id"))
        .isNotEmpty()
        .doesNotContain(14L, 2L, 31L, 42L, 44L, 45L);

    clean("tickets.json");
    assertThat(verdicts()).as("once the copies are deleted").hasSameElementsAs(CHECKS);
  }

  @Test
  void aLaterExportUndoesNoCorrection() throws IOException {
    clean("tickets-next.json");
    Path file = out.resolve("mine.csv");
    Files.writeString(file, "id,label,verdict\n33,delivery,withdrawn\n33,login,yes\n");
    clean("tickets-next.json", "--verified", file);
    clean("tickets-next-min.json");
    assertThat(verdicts())
        .filteredOn(line -> line.startsWith("33"))
        .containsExactly("33 login yes");
  }

  @Test
  void anotherProjectsExportIsPassedAsVerified() throws IOException {
    clean("tickets.json", "--verified", CASE.resolve("tickets-narrow.json"));
    assertThat(verdicts()).containsExactlyInAnyOrder("25 login yes", "2 billing yes", "2 login no");
  }

  @Test
  void aTaggerLearnsFromRatingsAndTagsTheTasksThatHaveNone() throws IOException {
    Path model = out.resolve("model.latens");
    Path data = CASE.resolve("dishes-next.json");
    Invocation training =
        latens("labels", "train", data, "--method=ridge", "--encoder=none", "--out", model);
    assertThat(training.succeeds().err()).contains("6 ratings by 2 annotators");
    latens("labels", "predict", model, data, "--out", out.resolve("scores.csv")).succeeds();
    assertThat(TextRecord.readAll(out.resolve("scores.csv"), List.of("id")))
        .extracting(row -> row.get("id"))
        .containsExactly("46", "47", "48", "49", "50", "51");
  }

  private void clean(String name, Object... more) {
    Stream<Object> usual =
        Stream.of(
            "labels",
            "clean",
            CASE.resolve(name),
            "--method=ridge",
            "--encoder=none",
            "--out",
            out);
    latens(Stream.concat(usual, Stream.of(more)).toArray()).succeeds();
  }

  private List<Map<?, ?>> tasks() throws IOException {
    String text = "{\"tasks\":" + Files.readString(out.resolve("tasks.json")) + "}";
    return ((List<?>) Json.parseObject(text).get("tasks"))
        .stream().<Map<?, ?>>map(task -> (Map<?, ?>) task).toList();
  }

  private List<String> verdicts() {
    return Stream.of("review.csv", "missing.csv")
        .flatMap(name -> TextRecord.readAll(out.resolve(name), List.of("verdict")).stream())
        .filter(line -> !line.get("verdict").isEmpty())
        .map(line -> line.get("id") + " " + line.get("label") + " " + line.get("verdict"))
        .distinct()
        .toList();
  }
}
