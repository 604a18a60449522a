package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Monitor;
import org.latens.core.internal.Names;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.labels.Tagger;

class CleaningFilesTest {
  private static final List<String> LABELS = List.of("sea", "sky", "sun");
  private static final Features ROWS = KnownCleaning.rows(List.of("a", "=b"));

  @TempDir Path folder;

  @Test
  void writesEveryTagAndKeepsVerdictsThatNoLongerApply() throws IOException {
    KnownCleaning cleaning = KnownCleaning.of(ROWS, LABELS);
    ResultFolder.of(cleaning).writeTo(folder);

    assertThat(folder.resolve("review.csv"))
        .hasContent(
            """
            id,label,probability,verdict,reason
            a,sea,0,,
            a,sky,0.2,,
            a,sun,0.4,,
            '=b,sea,0.6,,
            '=b,sky,0.8,,
            '=b,sun,1,yes,
            gone,sea,,no,
            """);
    assertThat(folder.resolve("review-next.csv")).hasContent("id,value,tags\n'=b,1,sea;sky;sun");
    assertThat(Files.readAllLines(folder.resolve("labels.csv")))
        .contains("sea,2,1,0.5,0.45,0.55,yes,1,", "sky,2,1,0.4,0.1,0.7,no,1,");
    assertThat(Tagger.load(folder.resolve("model.latens")).labels())
        .isEqualTo(cleaning.tagger().labels());
  }

  @Test
  void probabilitiesReadBackExactly() throws IOException {
    KnownCleaning cleaning =
        KnownCleaning.of(KnownCleaning.rows(Names.numbered("r", 1, 50)), LABELS);
    ResultFolder.of(cleaning).writeTo(folder);

    List<String> written = Samples.column(Samples.csv(folder.resolve("review.csv")), "probability");
    assertThat(written.subList(0, 150).stream().map(Double::valueOf))
        .containsExactlyElementsOf(cleaning.tags().stream().map(tag -> tag.probability()).toList());
  }

  @Test
  void showsTheStartOfEachTextOnOneLine() throws IOException {
    String[] texts = {"=SUM(A1)\n\tnext", "x".repeat(159) + "😀 and more"};
    Features rows = ROWS.withTexts(List.of(Column.text("body", texts)));
    ResultFolder.of(KnownCleaning.of(rows, LABELS)).writeTo(folder);

    List<List<String>> review = Samples.csv(folder.resolve("review.csv"));
    assertThat(review.get(0))
        .containsExactly("id", "label", "probability", "verdict", "text", "reason");
    assertThat(Samples.column(review, "text"))
        .containsOnly("'=SUM(A1) next", "x".repeat(159) + "…", "");
  }

  @Test
  void cleanedIsTheInputWithoutTheDroppedTags() throws IOException {
    Path input =
        Files.writeString(folder.resolve("in.csv"), "id,x,sea,sky,sun\na,0.5,1,1,1\nb,1.5,1,1,1\n");
    LabelFile file =
        DataFiles.readTagged(
            input, ReadOptions.defaults().withLabelColumns(LABELS), Monitor.SILENT);
    ResultFolder.of(KnownCleaning.of(file.data().features(), LABELS), file).writeTo(folder);

    assertThat(folder.resolve("cleaned.csv"))
        .hasContent("id,x,sea,sky,sun\na,0.5,0,0,0\nb,1.5,1,1,1");
  }

  @Test
  void aReportThatLeavesOutTagsKeepsThoseWithVerdicts() {
    Features rows = KnownCleaning.rows(Names.numbered("r", 1, ReviewData.MOST_TAGS / 3 + 5));

    Map<String, Object> data =
        CleaningData.of(KnownCleaning.of(rows, LABELS), List.of(), Optional.empty());

    List<?> verdicts = (List<?>) ((Map<?, ?>) data.get("review")).get("verdict");
    assertThat(verdicts.size()).isEqualTo(ReviewData.MOST_TAGS + 1);
    assertThat(verdicts.get(ReviewData.MOST_TAGS)).isEqualTo("yes");
  }
}
