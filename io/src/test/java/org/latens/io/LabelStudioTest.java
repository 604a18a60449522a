package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.io.internal.labelstudio.Checks;
import org.latens.testing.Fixtures;

class LabelStudioTest {
  private static final ReadOptions DEFAULTS = ReadOptions.defaults();
  private static final Set<String> TOPICS = Set.of("billing", "delivery", "login");

  private final List<String> said = new ArrayList<>();
  private final Monitor monitor = notice -> said.add(notice.toString());

  @TempDir Path folder;

  @Test
  void aSkippedOrUnseenTaskIsUnlabelledAndLatenssOwnTasksAreNoRows() {
    LabelFile first = read("tickets.json", DEFAULTS);
    assertThat(tags(first)).hasSize(45).startsWith("billing", "login").endsWith("login", "", "");
    assertThat(first.data().features().texts()).extracting(Column::name).containsExactly("text");
    assertThat(first.data().features().categories()).hasSize(1);
    assertThat(first.ratings()).isEmpty();
    assertThat(first.ownFormat()).isEmpty();
    assertThat(first.labelStudio().orElseThrow().hasChecks()).isFalse();

    LabelFile next = read("tickets-next.json", DEFAULTS);
    assertThat(tags(next)).isEqualTo(tags(first));
    assertThat(next.labelStudio().orElseThrow().hasChecks()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"dishes.json", "dishes-min.json"})
  void annotationsAreRatingsAndASkipIsNone(String name) {
    LabelFile file = read(name, DEFAULTS.withTagColumn("diet"));
    assertThat(file.ratings())
        .extracting(rating -> rating.id() + " " + rating.annotator() + " " + rating.tags())
        .containsExactlyInAnyOrder(
            "46 1 [vegan, spicy]",
            "46 2 [spicy]",
            "47 1 [vegan, sweet; cold]",
            "48 1 []",
            "48 2 []",
            "49 2 [sweet; cold]");
    assertThat(tags(file)).containsExactly("spicy+vegan", "sweet; cold+vegan", "", "sweet; cold");
    assertThat(file.data().features().categories()).as("the other control").isEmpty();
    assertThat(said).anyMatch(text -> text.contains("that nobody has annotated"));
  }

  @Test
  void optionsNameTheControlAndTheDatasOwnId() {
    LabelFile file = read("dishes.json", DEFAULTS.withTagColumn("course").withIdColumn("data.id"));
    assertThat(tags(file)).containsExactly("main", "dessert", "main", "", "", "");
    assertThat(file.ratings().get(0).id()).isEqualTo("d1");
    assertThatThrownBy(() -> read("dishes.json", DEFAULTS.withTagColumn("taste")))
        .hasMessageContaining("\"diet\", \"course\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"animals-next.json", "animals-min.json"})
  void aTaxonomysPathsAreLabelsAndGoBackAsPaths(String name) throws IOException {
    LabelFile file = read(name, DEFAULTS);
    assertThat(tags(file)).containsExactly("bird / owl", "bird / other+fish / other", "fish");
    List<String> labels = List.of("fish / other");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    file.labelStudio()
        .orElseThrow()
        .writeTasks(List.of(new LabelStudio.Question(1, "", labels, 0.5, labels, "")), false, out);
    assertThat(out.toString(StandardCharsets.UTF_8))
        .contains(
            "A heron", "\"type\":\"taxonomy\",\"value\":{\"taxonomy\":[[\"fish\",\"other\"]]}")
        .doesNotContain("annotations");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tickets-next.json", "tickets-next-min.json"})
  void onlyWhatAPersonSubmittedIsACheck(String name) {
    assertThat(checks(export(name), TOPICS))
        .containsExactlyInAnyOrder(
            "14 delivery yes",
            "14 billing no",
            "25 login yes",
            "25 delivery no",
            "33 delivery yes",
            "33 login no");
    assertThat(said).singleElement().asString().contains("1 annotation made from a prediction");
  }

  @Test
  void aLabelThatWasNotOnOfferIsNotRejected() {
    assertThat(checks(export("tickets-narrow.json"), TOPICS))
        .containsExactlyInAnyOrder("25 login yes", "2 billing yes", "2 login no");
    assertThat(said).singleElement().asString().contains("nobody chose \"delivery\"");
  }

  @Test
  void aChoiceThatIsSpeltOtherwiseRejectsNothing() throws IOException {
    Path file =
        edited("tickets-narrow.json", "{\"choices\":[\"login\"]}", "{\"choices\":[\"Login\"]}");
    assertThat(checks(file, TOPICS)).containsExactly("2 billing yes");
    assertThat(said).anyMatch(text -> text.contains("Login in task 70"));
  }

  @Test
  void aLabelThatCameLaterIsUnjudged() {
    assertThat(checks(export("dishes-next.json"), Set.of("vegan", "spicy", "sweet; cold", "raw")))
        .containsExactlyInAnyOrder("49 sweet; cold yes", "49 vegan yes", "49 spicy no");
  }

  @Test
  void peopleWhoDisagreeGiveNoVerdictAndOfOnePersonTheLaterCounts() throws IOException {
    String annotation =
        """
        {"completed_by": %s, "updated_at": "%s", "result": [{"from_name": "c", "value": {"choices": %s}}]}""";
    String task =
        """
        [{"id": 9, "data": {"latens": {"id": "r", "control": "c", "asked": ["a", "b", "c"]}},
          "annotations": [%s, %s, %s]}]"""
            .formatted(
                annotation.formatted(1, "2026-02", "[\"a\", \"b\"]"),
                annotation.formatted(1, "2026-01", "[\"c\"]"),
                annotation.formatted("{\"id\": 2}", "2026-01", "[\"a\"]"));
    Path file = Files.writeString(folder.resolve("two.json"), task);
    assertThat(checks(file, Set.of("a", "b", "c"))).containsExactly("r a yes", "r c no");
  }

  @Test
  void anExportInTheWrongPlaceIsToldWhereToGo() {
    assertThatThrownBy(() -> read("tickets-narrow.json", DEFAULTS))
        .hasMessageContaining("give the first export as the data");
    assertThatThrownBy(() -> checks(export("tickets.json"), TOPICS))
        .hasMessageContaining("none of these tasks came from tasks.json");
    assertThatThrownBy(() -> DataFiles.readGold(export("tickets-next.json"), DEFAULTS, monitor))
        .hasMessageContaining("random rows");
  }

  @Test
  void otherRecordsWithSuchFieldsAreATable() throws IOException {
    String records =
        """
        [{"data": {"x": 1.5}, "annotations": []}, {"data": {"x": 2.5}, "annotations": ["a"]}]""";
    Path file = Files.writeString(folder.resolve("own.json"), records);
    LabelFile table = DataFiles.readTagged(file, DEFAULTS.withTagColumn("annotations"), monitor);
    assertThat(table.labelStudio()).isEmpty();
    assertThat(tags(table)).containsExactly("", "a");
  }

  private static Path export(String name) {
    return Fixtures.testCase("review/label-studio/" + name);
  }

  private Path edited(String name, String before, String after) throws IOException {
    return Files.writeString(
        folder.resolve(name), Files.readString(export(name)).replace(before, after));
  }

  private LabelFile read(String name, ReadOptions options) {
    return DataFiles.readTagged(export(name), options, monitor);
  }

  private List<String> checks(Path file, Set<String> labels) {
    return Checks.in(file, labels, monitor).orElseThrow().stream()
        .map(line -> line.get("id") + " " + line.get("label") + " " + line.get("verdict"))
        .toList();
  }

  private static List<String> tags(LabelFile file) {
    LabelSets sets = file.data().candidates();
    return IntStream.range(0, sets.rows())
        .mapToObj(
            row ->
                Arrays.stream(sets.row(row))
                    .mapToObj(sets.names()::get)
                    .collect(Collectors.joining("+")))
        .toList();
  }
}
