package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.latens.cli.Invocation.latens;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.testing.Fixtures;

/**
 * Files that release 0.1.0 wrote from notes.csv. They stand for what users keep: never redo them.
 */
class ReleasedFilesTest {
  private static final Path STORED = Fixtures.root().resolve("labels/src/test/resources");
  private static final Path NOTES = STORED.resolve("notes.csv");

  @TempDir Path folder;

  @Test
  void aTextModelGivesTheScoresThatItGaveThen() throws IOException {
    Path scores = folder.resolve("scores.csv");
    latens("labels", "predict", STORED.resolve("models/v1/text.latens"), NOTES, "--out", scores)
        .succeeds();
    assertThat(numbers(scores))
        .containsExactly(numbers(STORED.resolve("models/v1/text.csv")), within(1e-5));
  }

  /** The release had used five of the verdicts; two more were typed in afterwards. */
  @Test
  void aReviewFolderKeepsEveryVerdict() throws IOException {
    Path out = copyOfTheReviewFolder();
    clean(NOTES, out).succeeds();
    assertThat(verdicts(out))
        .containsExactlyInAnyOrder(
            "3 travel no",
            "14 kitchen no",
            "47 kitchen no",
            "5 travel no",
            "35 travel yes",
            "2 garden yes",
            "33 garden yes");
    assertThat(Files.readAllLines(out.resolve("cleaned.csv")).get(14)).doesNotContain("kitchen");
  }

  @Test
  void aReviewFolderStillKnowsItsRowsWhenTheyMove() throws IOException {
    Path out = copyOfTheReviewFolder();
    List<String> lines = new ArrayList<>(Files.readAllLines(NOTES));
    Collections.reverse(lines.subList(1, lines.size()));
    Path reversed = Files.write(folder.resolve("notes.csv"), lines);
    List<String> before = Files.readAllLines(out.resolve("review.csv"));

    clean(reversed, out).isRefused("row");

    assertThat(Files.readAllLines(out.resolve("review.csv"))).isEqualTo(before);
  }

  /** The tags are all in place, so only the released checksums can tell. */
  @Test
  void aReviewFolderNoticesTwoRowsWithEqualTagsChangingPlaces() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(NOTES));
    String tags = lines.get(3).substring(lines.get(3).lastIndexOf(','));
    int twin =
        IntStream.range(4, lines.size())
            .filter(k -> lines.get(k).endsWith(tags))
            .findFirst()
            .orElseThrow();
    Collections.swap(lines, 3, twin);

    clean(Files.write(folder.resolve("notes.csv"), lines), copyOfTheReviewFolder())
        .isRefused("is now row");
  }

  private static Invocation clean(Path data, Path out) {
    return latens("labels", "clean", data, "--text", "note", "--method", "ridge", "--out", out);
  }

  private Path copyOfTheReviewFolder() throws IOException {
    Path copy = Files.createDirectory(folder.resolve("out"));
    try (Stream<Path> files = Files.list(STORED.resolve("folders/v1"))) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
    return copy;
  }

  private static List<String> verdicts(Path out) throws IOException {
    return cells(out.resolve("review.csv"))
        .filter(line -> !line[3].isEmpty())
        .map(line -> line[0] + " " + line[1] + " " + line[3])
        .toList();
  }

  private static double[] numbers(Path file) throws IOException {
    return cells(file).flatMap(Stream::of).mapToDouble(Double::parseDouble).toArray();
  }

  private static Stream<String[]> cells(Path file) throws IOException {
    return Files.readAllLines(file).stream().skip(1).map(line -> line.split(",", -1));
  }
}
