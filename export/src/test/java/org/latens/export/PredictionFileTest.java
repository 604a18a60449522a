package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.BatchSource;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Matrix;
import org.latens.core.TaggedData;
import org.latens.labels.Learner;
import org.latens.labels.Tagger;

class PredictionFileTest {
  private static final List<String> LABELS = List.of("sea", "sky", "sun");
  private static final TaggedData DATA = Samples.tagged(LABELS, 40);
  private static final Tagger TAGGER = Learner.named("ridge").fit(DATA, Samples.RUN);
  private static final Matrix SCORES = TAGGER.predict(DATA.features());
  private static final BatchSource<Features> BATCHES =
      action -> {
        action.accept(DATA.features().selectRows(IntStream.range(0, 25).toArray()));
        action.accept(DATA.features().selectRows(IntStream.range(25, 40).toArray()));
      };

  @TempDir Path folder;

  @Test
  void scoresOfAllBatchesReadBackExactly() throws IOException {
    List<List<String>> lines = written(PredictionFile.scores());

    assertThat(lines.get(0)).containsExactly("id", "sea", "sky", "sun");
    assertThat(Samples.column(lines, "id")).isEqualTo(DATA.features().ids());
    for (int row = 0; row < 40; row++) {
      assertThat(lines.get(row + 1).stream().skip(1).mapToDouble(Double::parseDouble).toArray())
          .isEqualTo(SCORES.row(row));
    }
  }

  @Test
  void topListsTheBestLabelsInOrder() throws IOException {
    List<List<String>> lines = written(PredictionFile.top(2));

    assertThat(lines).hasSize(81).startsWith(List.of("id", "rank", "label", "score"));
    for (List<String> line : lines.subList(1, 81)) {
      double[] scores = SCORES.row(Integer.parseInt(line.get(0)) - 1);
      double own = scores[LABELS.indexOf(line.get(2))];
      Arrays.sort(scores);
      assertThat(Double.valueOf(line.get(3)))
          .isEqualTo(own)
          .isEqualTo(scores[3 - Integer.parseInt(line.get(1))]);
    }
    assertThat(written(PredictionFile.top(9))).hasSize(121);
  }

  @Test
  void tagsAreThoseThatReachTheirThresholds() throws IOException {
    List<String> tags = Samples.column(written(PredictionFile.tags()), "tags");

    for (int row = 0; row < 40; row++) {
      for (int label = 0; label < 3; label++) {
        assertThat(List.of(tags.get(row).split(";", -1)).contains(LABELS.get(label)))
            .isEqualTo(SCORES.get(row, label) >= TAGGER.thresholds()[label]);
      }
    }
  }

  @Test
  void badInputLateInTheStreamLeavesTheEarlierFile() throws IOException {
    Path file = Files.writeString(folder.resolve("scores.csv"), "earlier");
    BatchSource<Features> broken =
        action -> {
          BATCHES.forEach(action);
          throw new InputException("line 42 is short");
        };

    assertThatThrownBy(() -> PredictionFile.scores().write(TAGGER, broken, Samples.RUN, file))
        .hasMessage("line 42 is short");
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void aFullDiskStopsTheStream() {
    OutputStream full = ResultFolderTest.fullAfter(100, OutputStream.nullOutputStream());
    BatchSource<Features> endless =
        action -> IntStream.range(0, Integer.MAX_VALUE).forEach(k -> BATCHES.forEach(action));

    assertThatThrownBy(() -> PredictionFile.scores().write(TAGGER, endless, Samples.RUN, full))
        .isExactlyInstanceOf(IOException.class);
  }

  private List<List<String>> written(PredictionFile format) throws IOException {
    Path file = folder.resolve("out.csv");
    assertThat(format.write(TAGGER, BATCHES, Samples.RUN, file)).isEqualTo(40);
    return Samples.csv(file);
  }
}
