package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.latens.cli.Invocation.latens;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Evidence;
import org.latens.labels.Gold;
import org.latens.labels.Verdicts;
import org.latens.review.ReviewFolder;
import org.latens.testing.Fixtures;

/**
 * Files that the release c45f2b3 wrote from invented rows. They stand for what users keep: never
 * redo them.
 *
 * <p>Both review folders went through the app, three runs of clean with sheet edits between them,
 * and {@code --verified}. Their sheets were then edited once more, which their journals lack. Only
 * report.html was removed.
 */
class StoredC45f2b3Test {
  private static final Path STORED = Fixtures.root().resolve("labels/src/test/resources/c45f2b3");
  private static final Path ERRANDS = STORED.resolve("errands.csv");
  private static final Path NUMBERED = STORED.resolve("numbered.csv");

  /** The app corrected n06, and a verdict on n14 was typed in and withdrawn. */
  private static final List<String> NEVER_CHANGED_AGAIN =
      List.of(
          "n40 garden yes",
          "n40 kitchen no",
          "n40 travel no",
          "n23 garden no",
          "n23 kitchen yes",
          "n08 garden no",
          "n08 kitchen yes",
          "n02 garden no",
          "n02 kitchen yes",
          "n06 kitchen no",
          "n10 travel no",
          "n16 kitchen yes",
          "n24 travel yes",
          "n18 kitchen no");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "encoder, errands.csv, 1e-3", // The encoder's vectors differ a little between processors.
    "spelling, errands.csv, 1e-5",
    "one-class, classes.csv, 1e-5",
    "hashed, hashed.svm, 1e-5"
  })
  void aModelGivesTheScoresAndTagsThatItGaveThen(String name, String data, double tolerance)
      throws IOException {
    if (name.equals("encoder")) {
      Fixtures.assumeBundledEncoder();
    }
    Path model = STORED.resolve("models/" + name + ".latens");
    Path scores = folder.resolve("scores.csv");
    Path sets = folder.resolve("sets.csv");

    latens("labels", "predict", model, STORED.resolve(data), "--out", scores).succeeds();
    latens("labels", "predict", model, STORED.resolve(data), "--sets", "--out", sets).succeeds();

    assertThat(scores(scores))
        .containsExactly(scores(model.resolveSibling(name + ".csv")), within(tolerance));
    assertThat(sets).hasSameTextualContentAs(model.resolveSibling(name + "-sets.csv"));
  }

  @Test
  void savedEvidenceKeepsItsTaggerAndTheOrderOfItsTags() throws IOException {
    TaggedData data =
        read(STORED.resolve("classes.csv"), ReadOptions.defaults().withTagColumn("topic"));
    Cleaning cleaning;
    try (InputStream in = Files.newInputStream(STORED.resolve("classes.evidence"))) {
      cleaning = Cleaner.defaults().judge(Evidence.load(in, data), Run.defaults());
    }

    assertThat(cleaning.tagger().predict(data.features()).rows()).isEqualTo(data.rows());
    assertThat(cleaning.isSingleLabel()).isTrue();
    List<String> labels = data.candidates().names();
    assertThat(
            cells(STORED.resolve("classes-judged.csv")).stream()
                .sorted(Comparator.comparingDouble(then -> Double.parseDouble(then[2])))
                .map(
                    then ->
                        cleaning.probability(Integer.parseInt(then[0]), labels.indexOf(then[1])))
                .toList())
        .hasSameSizeAs(cleaning.tags())
        .anyMatch(probability -> probability < 0.2)
        .anyMatch(probability -> probability > 0.8)
        .isSorted();
  }

  @Test
  void aFolderKeepsEveryVerdictOfItsJournalAndItsSheets() throws IOException {
    Path out = copyOf("review");
    String journal = Files.readString(out.resolve("journal.jsonl"));

    clean(ERRANDS, out).succeeds();

    ReviewFolder review = open(out, ERRANDS);
    assertThat(lines(review.verdicts()))
        .containsExactlyInAnyOrderElementsOf(
            plus(NEVER_CHANGED_AGAIN, "n04 garden no", "n22 travel no", "n19 garden yes"));
    assertThat(lines(review.gold()))
        .containsExactlyInAnyOrder(
            "n40 [garden]", "n23 [kitchen]", "n08 [kitchen]", "n24 [travel]", "n19 [garden]");
    assertThat(Files.readString(out.resolve("journal.jsonl"))).startsWith(journal);
  }

  @Test
  void theJournalAloneIsABackup() throws IOException {
    ReviewFolder review = open(journalOf("review"), ERRANDS);

    assertThat(lines(review.verdicts()))
        .containsExactlyInAnyOrderElementsOf(plus(NEVER_CHANGED_AGAIN, "n04 garden yes"));
    assertThat(lines(review.gold()))
        .containsExactlyInAnyOrder(
            "n40 [garden]", "n23 [kitchen]", "n08 [kitchen]", "n24 [travel]");
  }

  /** The ids and tags are all in place, so only the journal's fingerprints can tell. */
  @Test
  void aVerdictIsSetAsideWhileAnotherRowWithEqualTagsHasItsId() throws IOException {
    Path out = journalOf("review");
    List<String> lines = withTwinsSwapped(ERRANDS);
    lines.set(10, lines.get(10).replace("n34,", "n10,"));
    lines.set(34, lines.get(34).replace("n10,", "n34,"));
    List<String> all = plus(NEVER_CHANGED_AGAIN, "n04 garden yes");

    assertThat(lines(open(out, Files.write(folder.resolve("swapped.csv"), lines)).verdicts()))
        .containsExactlyInAnyOrderElementsOf(
            all.stream().filter(line -> !line.startsWith("n10")).toList());
    assertThat(lines(open(out, ERRANDS).verdicts())).containsExactlyInAnyOrderElementsOf(all);
  }

  @Test
  void aFolderOfRowsWithoutIdsKeepsEveryVerdict() throws IOException {
    Path out = copyOf("review-numbered");

    clean(NUMBERED, out).succeeds();

    ReviewFolder review = open(out, NUMBERED);
    assertThat(lines(review.verdicts()))
        .containsExactlyInAnyOrder(
            "30 garden no",
            "30 kitchen no",
            "30 travel yes",
            "55 garden yes",
            "55 kitchen no",
            "55 travel no",
            "2 garden no",
            "2 kitchen yes",
            "6 kitchen no",
            "10 travel no",
            "16 kitchen yes",
            "18 kitchen no",
            "18 travel yes",
            "4 garden no",
            "22 travel no");
    assertThat(lines(review.gold()))
        .containsExactlyInAnyOrder("30 [travel]", "55 [garden]", "2 [kitchen]", "18 [travel]");
  }

  @Test
  void aFolderOfRowsWithoutIdsNoticesTwoWithEqualTagsChangingPlaces() throws IOException {
    Path swapped = Files.write(folder.resolve("swapped.csv"), withTwinsSwapped(NUMBERED));

    clean(swapped, copyOf("review-numbered")).isRefused("is now row");
  }

  /** Rows 10 and 34 have equal tags, and only the first has a verdict. */
  private static List<String> withTwinsSwapped(Path data) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(data));
    assertThat(List.of(lines.get(10), lines.get(34))).allMatch(l -> l.endsWith(",garden;travel"));
    Collections.swap(lines, 10, 34);
    return lines;
  }

  private static Invocation clean(Path data, Path out) {
    return latens(
        "labels", "clean", data, "--text=note", "--encoder=none", "--method=ridge", "--out", out);
  }

  private static ReviewFolder open(Path out, Path data) throws IOException {
    ReadOptions options = ReadOptions.defaults().withTextColumns(List.of("note"));
    return ReviewFolder.open(out, read(data, options), Monitor.SILENT);
  }

  private static TaggedData read(Path data, ReadOptions options) {
    return DataFiles.readTagged(data, options, Monitor.SILENT).data();
  }

  private Path copyOf(String name) throws IOException {
    Path copy = Files.createDirectory(folder.resolve("out"));
    try (Stream<Path> files = Files.list(STORED.resolve(name))) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
    return copy;
  }

  private Path journalOf(String name) throws IOException {
    Path copy = Files.createDirectory(folder.resolve("out"));
    Files.copy(STORED.resolve(name).resolve("journal.jsonl"), copy.resolve("journal.jsonl"));
    return copy;
  }

  private static List<String> lines(Verdicts verdicts) {
    List<String> lines = new ArrayList<>();
    for (String id : verdicts.ids()) {
      verdicts.row(id).forEach((tag, yes) -> lines.add(id + " " + tag + (yes ? " yes" : " no")));
    }
    return lines;
  }

  private static List<String> lines(Gold gold) {
    return gold.ids().stream().map(id -> id + " " + gold.tags(id)).toList();
  }

  private static List<String> plus(List<String> lines, String... more) {
    return Stream.concat(lines.stream(), Stream.of(more)).toList();
  }

  /** The columns after the id. */
  private static double[] scores(Path file) throws IOException {
    return cells(file).stream()
        .flatMap(line -> Stream.of(line).skip(1))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  private static List<String[]> cells(Path file) throws IOException {
    return Files.readAllLines(file).stream().skip(1).map(line -> line.split(",", -1)).toList();
  }
}
