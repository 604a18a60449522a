package org.latens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.cli.Invocation.SONGS;
import static org.latens.cli.Invocation.latens;
import static org.latens.testing.Fixtures.testCase;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.internal.Json;

class LabelsCommandsTest {
  private static final Path CANDIDATES = testCase("labels/false-labels/candidates.csv");

  @TempDir Path folder;

  @Test
  void cleanPutsTheFalseTagsFirstAndWritesEveryFile() throws IOException {
    latens("labels", "clean", CANDIDATES, "--out", folder).succeeds();
    List<String> review = Files.readAllLines(folder.resolve("review.csv"));
    assertThat(review).hasSize(82).startsWith("id,label,probability,verdict,reason");
    assertThat(review.subList(1, 7))
        .map(line -> ReviewLines.brief(line).replaceFirst(",$", ""))
        .containsExactlyInAnyOrder(
            "i3,hill", "i10,town", "i18,sea", "i26,town", "i34,outdoor", "i42,sea");
    assertThat(folder.toFile().list()).contains("cleaned.csv", "model.latens", "report.html");
    Map<String, Object> summary =
        Json.parseObject(Files.readString(folder.resolve("summary.json")));
    assertThat(summary).containsKeys("version", "settings", "seed", "notices");
    assertThat(summary.get("seconds"))
        .asInstanceOf(InstanceOfAssertFactories.MAP)
        .containsKeys("read", "fit", "write");
  }

  @Test
  void aFilesTruthCannotChangeWhatIsLearnt() throws IOException {
    // The same features and candidates, with two different matrices named as the truth.
    Path withTruth = folder.resolve("noisy.mat");
    Path source = Files.write(folder.resolve("few.csv"), Files.readAllLines(SONGS).subList(0, 120));
    latens("labels", "corrupt", source, "--exclude", "recording", "--gamma", 50, "--out", withTruth)
        .succeeds();
    for (String truth : List.of("target", "partial_labels")) {
      latens(
              "labels",
              "train",
              withTruth,
              "--mat-candidates",
              "partial_labels",
              "--mat-truth",
              truth,
              "--out",
              folder.resolve(truth))
          .succeeds();
    }
    assertThat(folder.resolve("target")).hasSameBinaryContentAs(folder.resolve("partial_labels"));
  }

  @Test
  void aTrainedTaggerPredictsTheTrueTags() throws IOException {
    Path model = folder.resolve("songs.latens");
    Path scores = folder.resolve("scores.csv");
    latens("labels", "train", SONGS, "--method", "ridge", "--out", model).succeeds();
    latens("labels", "predict", model, SONGS, "--out", scores).succeeds();
    assertThat(Files.readAllLines(scores))
        .hasSize(801)
        .first()
        .asString()
        .startsWith("id,acoustic,");
    String report =
        latens("labels", "evaluate", scores, SONGS.resolveSibling("songs-truth.csv"))
            .succeeds()
            .out();
    assertThat(report)
        .containsIgnoringCase("convention")
        .containsPattern("(?i)average.precision +0\\.[89]");

    latens("labels", "predict", model, SONGS, "--top", 2, "--out", scores).succeeds();
    assertThat(Files.readAllLines(scores)).hasSize(1601);
    latens("labels", "export", model, "--out", folder.resolve("songs.onnx")).succeeds();
    assertThat(folder.resolve("songs.onnx")).isNotEmptyFile();
  }

  @Test
  void badInputLeavesEarlierOutputsIntact() throws IOException {
    Path model = folder.resolve("model.latens");
    latens(
            "labels",
            "train",
            testCase("labels/libsvm/train.svm"),
            "--method",
            "ridge",
            "--out",
            model)
        .succeeds();
    byte[] earlier = Files.readAllBytes(model);
    latens("labels", "train", testCase("labels/libsvm/repeated_index.svm"), "--out", model)
        .isRefused("line 2", "index 2");
    assertThat(model).hasBinaryContent(earlier);

    Path scores = Files.writeString(folder.resolve("scores.csv"), "earlier");
    latens("labels", "predict", model, SONGS, "--out", scores).isRefused("songs.csv");
    earlier[earlier.length / 2] ^= 1;
    Files.write(model, earlier);
    latens("labels", "predict", model, testCase("labels/libsvm/test.svm"), "--out", scores)
        .isRefused("damaged");
    assertThat(scores).hasContent("earlier");
  }

  @Test
  void evaluateGivesEitherConventionsNumbers() {
    Path scores = testCase("labels/metrics-ties/scores.csv");
    Path truth = testCase("labels/metrics-ties/truth.csv");
    assertThat(latens("labels", "evaluate", scores, truth, "--json").succeeds().out())
        .contains("paper", "0.40625", "0.65476");
    assertThat(
            latens("labels", "evaluate", scores, truth, "--json", "--convention", "sklearn")
                .succeeds()
                .out())
        .contains("sklearn", "2.625", "0.69791");
  }

  @Test
  void compareWritesItsTablesAndResumes() throws IOException {
    Object[] command = {
      "labels",
      "compare",
      SONGS,
      "--methods",
      "ridge,pml-ni",
      "--gamma",
      "50,100",
      "--folds",
      3,
      "--out",
      folder
    };
    latens(command).succeeds();
    String first = Files.readString(folder.resolve("folds.csv"));
    latens(command).succeeds();
    assertThat(folder.resolve("folds.csv")).hasContent(first);
    assertThat(Files.readString(folder.resolve("tables.md"))).contains("ridge", "pml-ni");
  }
}
