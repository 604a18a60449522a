package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.internal.Json;
import org.latens.labels.study.Evaluation;
import org.latens.labels.study.Metrics;

class EvaluationFileTest {
  /** One of two top labels is false, two of six cells are wrong, and one label never occurs. */
  private static final Evaluation EVALUATION =
      Metrics.defaults()
          .evaluate(
              Matrix.of(new double[][] {{0.9, 0.2, 0.1}, {0.8, 0.3, 0.1}}),
              LabelSets.ofIndices(List.of("sea", "=sky", "ne\nver"), new int[][] {{0}, {1}}));

  @TempDir Path folder;

  @Test
  void textNamesTheConventionAndWhatWasLeftOut() {
    assertThat(EvaluationFile.text(EVALUATION))
        .startsWith("2 rows, 3 labels; convention: paper")
        .containsPattern("one-error +0\\.5000 +lower is better\n")
        .containsPattern("hamming-loss +0\\.3333 .*no label at all scores 0\\.3333")
        .containsPattern("macro-auc .*leaves out 1 label\n");
    assertThat(EvaluationFile.perLabelText(EVALUATION))
        .isEqualTo(
            """
            label   positives  predicted  precision  recall      f1     auc
            sea             1          2     0.5000  1.0000  0.6667  1.0000
            =sky            1          0        n/a  0.0000  0.0000  1.0000
            ne ver          0          0        n/a     n/a     n/a     n/a
            """);
  }

  @Test
  void filesHoldNoNaN() throws IOException {
    EvaluationFile.write(EVALUATION, folder.resolve("all.json"));
    EvaluationFile.write(EVALUATION, folder.resolve("metrics.csv"));
    EvaluationFile.writePerLabel(EVALUATION, folder.resolve("labels.csv"));

    Map<String, Object> json = Json.parseObject(Files.readString(folder.resolve("all.json")));
    assertThat(((Map<?, ?>) json.get("metrics")).get("one-error")).isEqualTo(0.5);
    assertThat(json.get("per_label").toString()).contains("label==sky", "precision=null");
    assertThat(Samples.csv(folder.resolve("metrics.csv")))
        .contains(List.of("one-error", "0.5", "paper", "0", "0"));
    assertThat(Samples.csv(folder.resolve("labels.csv")))
        .contains(List.of("'=sky", "1", "0", "", "0", "0", "1"));
  }

  @Test
  void refusesAnUnknownFormat() {
    assertThatThrownBy(() -> EvaluationFile.write(EVALUATION, folder.resolve("metrics.xlsx")))
        .hasMessageContaining(".json or .csv");
  }
}
