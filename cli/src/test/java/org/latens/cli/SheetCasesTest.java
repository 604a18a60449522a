package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.cli.Invocation.latens;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.testing.Fixtures;

/** The cases in testing/cases/review in which a sheet is not saved as it was printed. */
class SheetCasesTest {
  private static final Path DATA = Fixtures.testCase("review/audit-edits/data.csv");

  @TempDir Path scratch;
  private Path out;
  private Path audit;
  private Path journal;

  @BeforeEach
  void nameTheFiles() {
    out = scratch.resolve("results-of-a-client");
    audit = out.resolve("audit.csv");
    journal = out.resolve("journal.jsonl");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rowsWithAMisspeltTagAreLeftOut(boolean isPassedAsGold) throws IOException {
    clean(DATA).succeeds();
    List<String> lines = confirmed(40);
    long misspelt = lines.stream().filter(line -> line.contains(",rock,yes,")).count();
    lines.replaceAll(
        line ->
            line.replace(",rock,yes,", ",Rock,yes,")
                .replaceFirst(",(\\w+);(\\w+),yes,", ",\"$1, $2\",yes,"));
    Files.write(audit, lines);

    Invocation run = isPassedAsGold ? clean(DATA, "--gold", audit) : clean(DATA);

    assertThat(run.succeeds().err()).contains("left out " + misspelt + " lines", "\"Rock\"");
    assertThat(journal).content().doesNotContain("\"no\"", "Rock");
    assertThat(auditedRows()).isEqualTo(40 - misspelt);
    assertThat(out.resolve("audit-edited-1.csv")).content().contains("Rock");
  }

  @Test
  void aGuessedEncodingMakesNoTagFalse() throws IOException {
    Path data = Fixtures.testCase("review/audit-windows-1252/data.csv");
    clean(data).succeeds();
    List<String> lines = confirmed(40);
    long garbled = lines.stream().filter(line -> line.matches(".*Größe.*,yes,.*")).count();
    // Without its stamps, this sheet is taken for Greek.
    lines.replaceAll(line -> line.substring(0, line.lastIndexOf(',')));
    lines.replaceAll(line -> line.replaceFirst("[^,]*;[^,]*", "\"$0\"").replace(',', ';'));
    Files.write(audit, lines, Charset.forName("windows-1252"));

    assertThat(clean(data).succeeds().err())
        .contains("left out " + garbled + " lines", "not UTF-8", "guessed to be");
    assertThat(journal).content().doesNotContain("\"no\"");
    assertThat(auditedRows()).isEqualTo(40 - garbled);
  }

  @Test
  void aRenamedLabelIsUnjudged() throws IOException {
    clean(DATA).succeeds();
    Files.write(audit, confirmed(60));
    clean(DATA).succeeds();
    Path renamed = scratch.resolve("renamed.csv");
    Files.writeString(renamed, Files.readString(DATA).replace("rock", "rock-music"));

    assertThat(clean(renamed).succeeds().err()).contains("60 audit rows", "\"rock-music\"");
    assertThat(Files.readAllLines(out.resolve("review.csv")))
        .filteredOn(line -> line.contains(",rock-music,"))
        .hasSize(34)
        .noneMatch(line -> line.matches(".*,rock-music,(0|[^,]*,no)(,.*)?"));
    assertThat(out.resolve("cleaned.csv")).content().contains("rock-music");
    clean(DATA).succeeds();
    assertThat(auditedRows()).isEqualTo(60);
  }

  @Test
  void anOlderCopyOfTheAuditTakesNoRowOut() throws IOException {
    clean(DATA).succeeds();
    List<String> older = confirmed(10);
    Files.write(audit, confirmed(40));
    clean(DATA).succeeds();
    Files.write(audit, older);

    assertThat(clean(DATA).succeeds().err()).contains("older copy", "30 lines");
    assertThat(auditedRows()).isEqualTo(40);
  }

  @Test
  void theAuditOfAFolderLeftByAKillCounts() throws IOException {
    clean(DATA).succeeds();
    Files.delete(out.resolve("summary.json"));
    Files.write(audit, confirmed(40));

    assertThat(clean(DATA).succeeds().err()).doesNotContain("audit-kept");
    assertThat(auditedRows()).isEqualTo(40);
  }

  @Test
  void shortenedIdsAreRefusedAndBlockNothing() throws IOException {
    Path data = Fixtures.testCase("review/long-ids-block-folder/data.csv");
    clean(data).succeeds();
    Path review = out.resolve("review.csv");
    List<String> original = Files.readAllLines(review);
    List<String> lines = new ArrayList<>(original);
    for (int k = 1; k < lines.size(); k++) {
      String[] cells = lines.get(k).split(",", -1);
      cells[0] = String.format(Locale.ROOT, "%.5E", new BigDecimal(cells[0]));
      cells[3] = k <= 12 ? "no" : "";
      lines.set(k, String.join(",", cells));
    }
    Files.write(review, lines);
    Files.write(audit, confirmed(5));

    clean(data).isRefused("review.csv, line 2", "spreadsheet has shortened the ids");
    assertThat(journal).doesNotExist();
    Files.write(review, original);
    clean(data).succeeds();
    assertThat(auditedRows()).isEqualTo(5);
  }

  @Test
  void aWorkbookBesideTheSheetIsNamedUntilItIsPassed() throws IOException {
    Path data = Fixtures.testCase("review/review-saved-as-xlsx/data.csv");
    clean(data).succeeds();
    Path workbook = Files.copy(data.resolveSibling("review.xlsx"), out.resolve("review.xlsx"));
    Files.write(out.resolve("audit (2).csv"), confirmed(3));
    Files.copy(data, out.resolve("reviews.csv"));

    assertThat(clean(data).succeeds().err())
        .contains("review.xlsx holds 12 verdicts", "--verified")
        .contains("audit (2).csv holds 3 checked rows", "--gold");
    assertThat(
            clean(data, "--verified", workbook, "--gold", out.resolve("audit (2).csv"))
                .succeeds()
                .err())
        .contains("Read 12 verdicts")
        .doesNotContain("not used");
    assertThat(auditedRows()).isEqualTo(3);
  }

  @Test
  void aReportNamesNoFolder() throws IOException {
    Path verified = Files.createDirectory(scratch.resolve("private")).resolve("mine.csv");
    clean(DATA, "--verified", Files.writeString(verified, "id,label,verdict\nr0,folk,yes\n"))
        .succeeds();
    List<String> lines = confirmed(5);
    lines.set(1, lines.get(1).replaceFirst(",", ",misspelt"));
    Files.write(audit, lines);
    clean(DATA, "--verified", Files.writeString(verified, "id,label,verdict\nr0,folk,no\n"))
        .succeeds();

    assertThat(out.resolve("report.html"))
        .content()
        .contains("mine.csv changes", "Carried over", "left out 1 line")
        .doesNotContain(
            String.valueOf(scratch.getFileName()), "results-of-a-client", "audit-edits");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theJournalIsNoMoreReadableThanTheSheets() throws IOException {
    clean(DATA).succeeds();
    Files.write(audit, confirmed(5));
    for (String mode : List.of("rw-r-----", "rw-------")) {
      Files.setPosixFilePermissions(
          out.resolve("review.csv"), PosixFilePermissions.fromString(mode));
      clean(DATA).succeeds();
      assertThat(Files.getPosixFilePermissions(journal))
          .isSubsetOf(PosixFilePermissions.fromString(mode));
    }
  }

  /** The audit sheet, with its first rows marked as checked. */
  private List<String> confirmed(int rows) throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(audit));
    for (int k = 1; k <= rows; k++) {
      lines.set(k, lines.get(k).replaceFirst("^([^,]*,[^,]*),,", "$1,yes,"));
    }
    return lines;
  }

  private long auditedRows() throws IOException {
    return Files.readAllLines(audit).stream().filter(line -> line.contains(",yes,")).count();
  }

  private Invocation clean(Path data, Object... options) {
    Stream<Object> common = Stream.of("labels", "clean", data, "--method", "ridge", "--out", out);
    return latens(Stream.concat(common, Stream.of(options)).toArray());
  }
}
