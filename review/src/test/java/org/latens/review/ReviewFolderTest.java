package org.latens.review;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.latens.review.Notes.clean;
import static org.latens.review.Notes.open;
import static org.latens.review.Notes.type;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.InputException;
import org.latens.core.internal.Json;
import org.latens.export.ResultFolder;
import org.latens.labels.Cleaning;
import org.latens.labels.Gold;
import org.latens.labels.Verdicts;

class ReviewFolderTest {
  @TempDir Path scratch;
  private Path out;
  private Path review;
  private Path journal;

  @BeforeEach
  void cleanOnce() throws IOException {
    out = scratch.resolve("out");
    review = out.resolve("review.csv");
    journal = out.resolve("journal.jsonl");
    clean(out);
  }

  @Test
  void theJournalHasEveryVerdictCorrectionAndWithdrawalWithItsTime() throws IOException {
    assertThat(journal).doesNotExist();
    for (String verdict : List.of("no", "yes", "")) {
      type(review, "n0", "hill", verdict);
      clean(out);
    }
    List<Object> history = new ArrayList<>();
    for (String line : Files.readAllLines(journal)) {
      Map<String, Object> entry = Json.parseObject(line);
      if (entry.get("verdicts") instanceof Map<?, ?> verdicts) {
        assertThat((String) entry.get("time")).matches("20\\d\\d-.*Z");
        history.add(verdicts.get("hill"));
      }
    }
    assertThat(history).containsExactly("no", "yes", "withdrawn");
    assertThat(open(out).verdicts().isEmpty()).isTrue();
    assertThat(out.resolve("review-edited-1.csv")).doesNotExist();
  }

  @Test
  void anEditOfTheSheetIsTakenOnceAndCanBeChangedBack() throws IOException {
    type(review, "n0", "hill", "no");
    open(out).add(one("n0", "hill", true));
    assertThat(open(out).verdicts()).isEqualTo(one("n0", "hill", true));
    open(out).withdraw("n0", "hill");
    assertThat(open(out).verdicts().isEmpty()).isTrue();
    type(review, "n0", "hill", "yes");
    assertThat(open(out).verdicts()).isEqualTo(one("n0", "hill", true));
    type(review, "n0", "hill", "");
    assertThat(open(out).verdicts().isEmpty()).isTrue();
  }

  @Test
  void anOlderSheetSavedOverThePresentOneAddsOnlyItsEdits() throws IOException {
    open(out).add(one("n5", "town", true));
    clean(out);
    Path inSpreadsheet = Files.copy(review, scratch.resolve("open.csv"));
    open(out).add(one("n0", "hill", false).updatedWith(one("n5", "town", false)));
    clean(out);
    type(inSpreadsheet, "n1", "hill", "yes");
    Files.copy(inSpreadsheet, review, REPLACE_EXISTING);

    assertThat(open(out).verdicts())
        .isEqualTo(
            Verdicts.builder()
                .add("n0", "hill", false)
                .add("n5", "town", false)
                .add("n1", "hill", true)
                .build());
  }

  @Test
  void twoRunsIntoOneFolderLoseNoVerdict() throws IOException {
    ReviewFolder slow = open(out);
    slow.add(one("n0", "hill", false));
    ResultFolder late = Notes.result(slow);
    ReviewFolder quick = open(out);
    quick.add(one("n5", "town", false));
    quick.write(Notes.result(quick));
    type(review, "n1", "hill", "yes");
    slow.write(late);

    assertThat(clean(out).verdicts().ids()).containsExactlyInAnyOrder("n0", "n5", "n1");
    assertThat(Files.readAllLines(review)).filteredOn(l -> l.matches(".*,(yes|no),.*")).hasSize(3);
  }

  @Test
  void manyWritersAtOnceLoseNoVerdict() throws IOException {
    IntStream.range(0, 24)
        .parallel()
        .forEach(
            row -> {
              try {
                open(out).add(one("n" + row, "sea", row % 4 == 0));
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    assertThat(open(out).verdicts().size()).isEqualTo(24);
  }

  @Test
  void aJournalCutAtAnyByteKeepsItsWholeLinesAndGoesOn() throws IOException {
    open(out).add(one("n0", "hill", false));
    int first = (int) Files.size(journal);
    open(out).add(one("n5", "tówn", false));
    byte[] whole = Files.readAllBytes(journal);
    Path bare = Files.createDirectory(scratch.resolve("bare"));
    for (int length = 0; length <= whole.length; length++) {
      Files.write(bare.resolve("journal.jsonl"), Arrays.copyOf(whole, length));
      Entry last = new Entry.Written(0);
      int kept = length >= whole.length - 1 ? 2 : length >= first - 1 ? 1 : 0;
      assertThat(new Journal(bare, Set.of()).update(now -> List.of(last)).size())
          .isEqualTo(kept + 1);
      assertThat(new Journal(bare, Set.of()).update(now -> List.of()).rows()).hasSize(kept);
    }
  }

  @Test
  void aDamagedOrNewerJournalIsRefusedAndLeftAlone() throws IOException {
    open(out).add(one("n0", "hill", false));
    Files.writeString(journal, "<<<<<<< mine\n", APPEND);
    assertThatThrownBy(() -> open(out)).hasMessageContaining("journal.jsonl, line 3");
    assertThat(journal).content().endsWith("mine\n");
    Files.writeString(journal, "{\"format\":2}\n");
    assertThatThrownBy(() -> open(out)).hasMessageContaining("newer");
  }

  @Test
  void aGivenFileWithdrawsOnlyByTheWordAndRepeatsNothingThatWasUsed() throws IOException {
    Verdicts three =
        Verdicts.builder()
            .add("n0", "sea", true)
            .add("n1", "hill", true)
            .add("n2", "town", true)
            .build();
    open(out).add(three);
    Path given =
        Files.writeString(
            scratch.resolve("verified.csv"),
            "id,label,verdict,used\nn0,sea,,no\nn1,hill,withdrawn,no\nn2,town,no,yes\n");
    ReviewFolder folder = open(out);
    folder.add(given);
    assertThat(folder.verdicts())
        .isEqualTo(one("n0", "sea", true).updatedWith(one("n2", "town", true)));
  }

  @Test
  void aFileAboutOtherIdsIsRefusedBeforeItReachesTheJournal() throws IOException {
    Path given = Files.writeString(scratch.resolve("given.csv"), "id,label,verdict\nx,sea,no\n");
    assertThatThrownBy(() -> open(out).add(given)).isInstanceOf(InputException.class);
    assertThat(journal).doesNotExist();
  }

  @Test
  void aLineWithANameOfNoDataIsLeftOutAndItsSheetKept() throws IOException {
    type(review, "n1", "hill", "yes");
    type(review, "n0", "hill", "no");
    Files.writeString(review, Files.readString(review).replace("\nn0,hill,", "\nn0,Hill,"));
    assertThat(clean(out).verdicts()).isEqualTo(one("n1", "hill", true));
    assertThat(out.resolve("review-edited-1.csv")).content().contains("n0,Hill,");
  }

  @Test
  void aJournalOfOtherIdsDoesNotBlockItsFolder() throws IOException {
    Files.writeString(
        journal,
        "{\"by\":\"review.csv\",\"id\":\"1.2642E+18\",\"verdicts\":{\"sea\":\"no\"},\"row\":\"\"}\n");
    assertThat(clean(out).verdicts().isEmpty()).isTrue();
    type(review, "n1", "hill", "yes");
    clean(out);
    assertThat(clean(out).verdicts().ids()).containsExactlyInAnyOrder("n1", "1.2642E+18");
  }

  @Test
  void missingTagsAndAuditedRowsAreCarriedOverToo() throws IOException {
    Path audit = out.resolve("audit.csv");
    Files.writeString(
        audit, Files.readString(audit).replaceFirst("(?m)^n0,[^,]*,[^,]*,", "n0,sea;town,yes,"));
    Files.writeString(out.resolve("missing.csv"), "id,label,probability,verdict\nn1,sea,0.3,yes\n");
    clean(out);
    ReviewFolder again = clean(out);

    assertThat(again.gold().ids()).containsExactly("n0");
    assertThat(again.gold().tags("n0")).isEqualTo(Set.of("sea", "town"));
    assertThat(again.verdicts().row("n0"))
        .isEqualTo(Map.of("sea", true, "hill", false, "town", true));
    assertThat(again.verdicts().row("n1")).isEqualTo(Map.of("sea", true));

    Files.writeString(audit, Files.readString(audit).replaceFirst("(?m)^(n0,[^,]*),yes,", "$1,,"));
    assertThat(open(out).gold().ids()).isEmpty();
  }

  @Test
  void goldRowsGiveTheSameNumbersThroughTheFolderAndAreRecordedOnce() throws IOException {
    Map<String, List<String>> truth = new LinkedHashMap<>();
    IntStream.range(0, 20).forEach(row -> truth.put("n" + row, List.of(Notes.LABELS.get(row % 4))));
    Gold gold = Gold.of(truth);
    ReviewFolder folder = open(out);
    folder.add(gold);
    Cleaning direct = Notes.CLEANER.withGold(gold).clean(Notes.data(), Notes.RUN);
    assertThat(Notes.cleaning(folder).tags().stream().map(Cleaning.Tag::probability))
        .isEqualTo(direct.tags().stream().map(Cleaning.Tag::probability).toList());

    folder.add(one("n0", "town", true));
    folder.add(gold);
    assertThat(folder.gold().tags("n0")).containsExactlyInAnyOrder("sea", "town");
  }

  static Verdicts one(String id, String label, boolean isTrue) {
    return Verdicts.builder().add(id, label, isTrue).build();
  }
}
