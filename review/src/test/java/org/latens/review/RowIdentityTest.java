package org.latens.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.latens.review.ReviewFolderTest.one;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.export.internal.Fingerprint;
import org.latens.labels.Verdicts;

/** Rows n0 to n5 each have a verdict, and then the data changes. */
class RowIdentityTest {
  @TempDir Path out;
  private final List<String> notices = new ArrayList<>();
  private final TaggedData notes = Notes.data();
  private Verdicts given;

  @BeforeEach
  void giveVerdicts() throws IOException {
    Verdicts.Builder verdicts = Verdicts.builder();
    IntStream.range(0, 6).forEach(row -> verdicts.add("n" + row, "hill", row % 4 == 1));
    given = verdicts.build();
    Notes.open(out).add(given);
    Notes.clean(out);
  }

  /** Users' folders hold fingerprints, so the same row must always give this one. */
  @Test
  void fingerprintsStayAsTheyAre() {
    assertThat(Fingerprint.of(notes, 0).text())
        .isEqualTo("c2fa377245cda5051-v76ac097c5aeeba7502339ed5f34fe639td7b2f95d");
  }

  @Test
  void aTextWithoutSpacesOutlastsACorrection() {
    String text = "今天的天气很好我们一起去海边散步然后在小镇上吃了晚饭才回家";
    Fingerprint seen = Fingerprint.of(withText(0, text), 0);
    assertThat(seen.resembles(withText(0, text.replace('晚', '午')).features(), 0)).isTrue();
    assertThat(
            seen.resembles(withText(0, new StringBuilder(text).reverse().toString()).features(), 0))
        .isFalse();
  }

  @Test
  void verdictsFollowRowsWithIdsThroughSortingAndRemoval() throws IOException {
    TaggedData reversed = notes.selectRows(IntStream.range(0, 58).map(row -> 59 - row).toArray());
    assertThat(open(reversed).verdicts()).isEqualTo(given);
  }

  @Test
  void aCorrectedWordAndTheRemovalOfAFalseTagLeaveTheSameRow() throws IOException {
    Features edited = withText(0, notes.features().texts().get(0).get(0) + " more").features();
    int[][] tags = new int[Notes.ROWS][];
    Arrays.setAll(tags, row -> row == 0 ? new int[] {0} : notes.candidates().row(row));
    assertThat(open(TaggedData.of(edited, LabelSets.ofIndices(Notes.LABELS, tags))).verdicts())
        .isEqualTo(given);
    assertThat(notices.toString()).contains("1 of their rows have changed");
  }

  @Test
  void anotherRowUnderAnIdGetsNoVerdictEvenWithTheSameTags() throws IOException {
    TaggedData replaced = withText(1, "quite another note");
    ReviewFolder folder = open(replaced);
    assertThat(folder.verdicts().ids()).hasSize(5).doesNotContain("n1");
    assertThat(notices.toString()).contains("\"n1\"", "set aside");
    folder.write(Notes.result(folder));
    assertThat(open(replaced).verdicts().ids()).doesNotContain("n1");
    assertThat(open(notes).verdicts()).isEqualTo(given);

    open(replaced).add(one("n1", "town", true));
    assertThat(open(replaced).verdicts().row("n1")).containsOnlyKeys("town");
  }

  @Test
  void aVerdictTypedBeforeItsRowWasReplacedIsNotApplied() throws IOException {
    Notes.type(out.resolve("review.csv"), "n8", "sea", "no");
    assertThat(open(withText(8, "quite another note")).verdicts()).isEqualTo(given);
    assertThat(open(notes).verdicts().get("n8", "sea")).contains(false);
  }

  @Test
  void wholeNewFeaturesAreVouchedForByTheTags() throws IOException {
    double[][] vectors = new double[Notes.ROWS][];
    Arrays.setAll(vectors, row -> new double[] {Math.sin(row), Math.cos(row)});
    Features embedded = Features.of(vectors).withIds(notes.features().ids());
    int[] shifted = IntStream.range(0, Notes.ROWS).map(row -> (row + 2) % Notes.ROWS).toArray();
    byte[] before = Files.readAllBytes(out.resolve("journal.jsonl"));

    assertThatThrownBy(() -> open(TaggedData.of(embedded, notes.candidates().selectRows(shifted))))
        .hasMessageContaining("no longer seem to mean the rows");
    assertThat(out.resolve("journal.jsonl")).hasBinaryContent(before);
    assertThat(open(TaggedData.of(embedded, notes.candidates())).verdicts()).isEqualTo(given);
  }

  @Test
  void otherTagsOnTheSameRowsKeepTheVerdicts() throws IOException {
    int[] shifted = IntStream.range(0, Notes.ROWS).map(row -> (row + 2) % Notes.ROWS).toArray();
    TaggedData retagged = TaggedData.of(notes.features(), notes.candidates().selectRows(shifted));
    assertThat(open(retagged).verdicts()).isEqualTo(given);
  }

  private ReviewFolder open(TaggedData data) throws IOException {
    return ReviewFolder.open(out, data, notice -> notices.add(notice.toString()));
  }

  private static TaggedData withText(int row, String text) {
    return Notes.data(
        texts -> {
          texts[row] = text;
          return texts;
        });
  }
}
