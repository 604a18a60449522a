package org.latens.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.cli.Invocation.latens;
import static org.latens.cli.ReviewLines.judged;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.export.ResultFolder;
import org.latens.export.internal.Amend;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.labels.Cleaner;
import org.latens.labels.Learner;
import org.latens.review.ReviewFolder;
import org.latens.testing.Fixtures;

/** The cases in testing/cases/review. */
class ReviewCasesTest {
  @TempDir Path out;

  @Test
  void idsThatLostTheirZerosAreMatched() throws IOException {
    clean("excel-ids/data.csv").succeeds();
    edit("review.csv", (number, line) -> number > 1 && number <= 7 ? judged(line, "no") : line);
    List<String> judged = judgedFalse("review.csv");
    edit("review.csv", (number, line) -> line.replaceFirst("^0*", ""));

    assertThat(clean("excel-ids/data.csv").succeeds().err()).contains("spreadsheet", "zeros");
    assertThat(judgedFalse("review.csv")).hasSize(6).hasSameElementsAs(judged);
  }

  @Test
  void labelsThatLostTheirZerosAreNeverConfused() throws IOException {
    clean("excel-ids/codes.csv").succeeds();
    edit(
        "review.csv",
        (number, line) ->
            (line.startsWith("s14,401.10,") ? judged(line, "no") : line)
                .replace(",401.10,", ",401.1,")
                .replace(",250.00,", ",250,"));
    clean("excel-ids/codes.csv").isRefused("spreadsheet", "\"401.1\"", "\"401.10\"", "s14");

    edit(
        "review.csv", (number, line) -> line.replaceFirst("^s14,401.1,(.*,no,)$", "s14,401.10,$1"));
    clean("excel-ids/codes.csv").succeeds();
    assertThat(judgedFalse("review.csv")).containsExactly("s14,401.10");
  }

  @Test
  void aSheetSavedWhileTheResultIsWrittenIsKept(@TempDir Path elsewhere) throws IOException {
    clean("late-save-lost/data.csv").succeeds();
    Path original = Files.copy(out.resolve("review.csv"), elsewhere.resolve("original.csv"));
    edit("review.csv", (number, line) -> number > 1 && number <= 21 ? judged(line, "no") : line);
    Path edited = Files.move(out.resolve("review.csv"), elsewhere.resolve("edited.csv"));
    Files.copy(original, out.resolve("review.csv"));
    TaggedData data =
        DataFiles.readTagged(
                input("late-save-lost/data.csv"), ReadOptions.defaults(), Monitor.SILENT)
            .data();

    ReviewFolder.open(out, data, Monitor.SILENT)
        .write(
            Amend.withFile(
                ResultFolder.of(Cleaner.defaults().withLearner(Learner.named("ridge")).clean(data)),
                "last.txt",
                unused -> Files.copy(edited, out.resolve("review.csv"), REPLACE_EXISTING)));

    assertThat(judgedFalse("review-edited-1.csv")).hasSize(20);
  }

  @Test
  void aReviewersOwnColumnsAreKeptAside() throws IOException {
    clean("review-notes-erased/data.csv").succeeds();
    edit(
        "review.csv",
        (number, line) ->
            number == 2
                ? judged(line, "no") + ",checked twice"
                : line + (number == 1 ? ",comment" : ","));
    edit("review-next.csv", (number, line) -> line + (number == 1 ? ",verdict" : ",no"));

    assertThat(clean("review-notes-erased/data.csv").succeeds().err())
        .contains("review-edited-1.csv", "review-next-edited-1.csv");
    assertThat(out.resolve("review-edited-1.csv")).content().contains("checked twice");
    assertThat(out.resolve("review-next-edited-1.csv")).content().contains(",verdict");
    assertThat(judgedFalse("review.csv")).hasSize(1);
  }

  @Test
  void rowNumbersAreNotTakenForIds() throws IOException {
    clean("verdicts-wrong-rows/data.csv").succeeds();
    markTwelve();
    clean("verdicts-wrong-rows/data.csv", "--id", "sample_id").isRefused("no longer");
    Files.delete(out.resolve("row-checks.csv"));
    clean("verdicts-wrong-rows/data.csv", "--id", "sample_id").isRefused("no longer has the tag");
  }

  @Test
  void anotherBatchWithTheSameIdsIsRefused() throws IOException {
    clean("verdicts-wrong-rows/batch1.csv").succeeds();
    markTwelve();
    clean("verdicts-wrong-rows/batch2.csv").isRefused("no longer");
    clean("verdicts-wrong-rows/batch1.csv").succeeds();
    Files.delete(out.resolve("review.csv"));
    clean("verdicts-wrong-rows/batch2.csv").isRefused("no longer");
  }

  private void markTwelve() throws IOException {
    edit(
        "review.csv",
        (number, line) ->
            number == 1 || number > 13 ? line : judged(line, number % 2 == 0 ? "no" : "yes"));
  }

  private Invocation clean(String data, String... options) {
    Stream<Object> common =
        Stream.of("labels", "clean", input(data), "--method", "ridge", "--out", out);
    return latens(Stream.concat(common, Stream.of(options)).toArray());
  }

  private static Path input(String name) {
    return Fixtures.testCase("review/" + name);
  }

  /** Changes each line of a file, given its number from 1. */
  private void edit(String name, BiFunction<Integer, String, String> change) throws IOException {
    List<String> lines = Files.readAllLines(out.resolve(name));
    for (int k = 0; k < lines.size(); k++) {
      lines.set(k, change.apply(k + 1, lines.get(k)));
    }
    Files.write(out.resolve(name), lines);
  }

  private List<String> judgedFalse(String name) throws IOException {
    return Files.readAllLines(out.resolve(name)).stream()
        .map(ReviewLines::brief)
        .filter(line -> line.endsWith(",no"))
        .map(line -> line.replaceFirst(",no$", ""))
        .toList();
  }
}
