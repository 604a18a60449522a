package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.labels.Learner;
import org.latens.labels.Scaling;
import org.latens.labels.Tagger;
import org.latens.testing.Fixtures;

class OnnxExportTest {
  private static final double TOLERANCE = 2e-5;
  private static final List<String> LABELS = List.of("a", "b", "c");
  private static final int ROWS = 160;

  @ParameterizedTest
  @ValueSource(strings = {"auto", "ridge", "fpml", "pml-ni", "pml-md", "upml-hl", "upml-rl"})
  void onnxRuntimeGivesTheSameScores(String method) throws Exception {
    check(Learner.named(method).fit(mixed(1)), mixed(2).features());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 9})
  void pardIsExportedWithOrWithoutAHiddenLayer(int units) throws Exception {
    Learner learner = Learner.named("pard").withHiddenUnits(units).withEpochs(4);
    check(learner.fit(mixed(1)), mixed(2).features());
  }

  @ParameterizedTest
  @EnumSource(Scaling.class)
  void everyScalingIsExported(Scaling scaling) throws Exception {
    check(Learner.named("ridge").withScaling(scaling).fit(mixed(1)), mixed(2).features());
  }

  @Test
  void autoIsExportedOnSparseRows() throws Exception {
    check(Learner.auto().fit(sparse(1)), sparse(2).features());
  }

  @Test
  void oneClassToARowIsExported() throws Exception {
    int[][] classes =
        IntStream.range(0, ROWS).mapToObj(row -> new int[] {row % 3}).toArray(int[][]::new);
    Tagger tagger =
        Learner.named("ridge").fit(mixed(1).withCandidates(LabelSets.ofIndices(LABELS, classes)));
    assertThat(tagger.isSingleLabel()).isTrue();
    check(tagger, mixed(2).features());
  }

  /** At unit length, a year and a price leave the rows almost parallel. */
  @Test
  void rowsThatLieCloseKeepTheirDigits() throws Exception {
    Path file = Fixtures.testCase("files/onnx-auto-tolerance/o3.csv");
    TaggedData data = DataFiles.readTagged(file, ReadOptions.defaults(), Monitor.SILENT).data();
    check(Learner.auto().fit(data), data.features());
  }

  @Test
  void columnsThatAreNeverUsedAreStillInputs() throws Exception {
    int[][] indices =
        IntStream.range(0, 20)
            .mapToObj(row -> new int[] {row % 3, 69_000 + row})
            .toArray(int[][]::new);
    double[][] ones = Stream.generate(() -> new double[] {1, 1}).limit(20).toArray(double[][]::new);
    Features wide = Features.of(Matrix.sparse(70_000, indices, ones));
    int[][] tags =
        IntStream.range(0, 20).mapToObj(row -> new int[] {row % 3}).toArray(int[][]::new);
    check(Learner.auto().fit(TaggedData.of(wide, LabelSets.ofIndices(LABELS, tags))), wide);
  }

  @Test
  void categoriesAloneNeedNoNumericInput() throws Exception {
    TaggedData data = mixed(1);
    Features only = Features.of(new double[ROWS][0]).withCategories(data.features().categories());
    check(Learner.named("ridge").fit(TaggedData.of(only, data.candidates())), only);
  }

  @Test
  void whatCannotBeExportedIsNamedAndLeavesTheOldFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("model.onnx"), "earlier");
    TaggedData data = mixed(1);
    assertThatThrownBy(() -> OnnxExport.write(Learner.named("par-map").fit(data), file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("a par-map model cannot be exported");
    Features texts = Features.of(new double[ROWS][0]).withTexts(data.features().categories());
    Tagger reader = Learner.named("ridge").fit(TaggedData.of(texts, data.candidates()));
    assertThatThrownBy(() -> OnnxExport.write(reader, file))
        .hasMessageContaining("the text column \"colour\" cannot be exported");
    assertThat(file).hasContent("earlier");
  }

  private static void check(Tagger tagger, Features rows) throws IOException, OrtException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    OnnxExport.write(tagger, bytes);
    OrtEnvironment environment = OrtEnvironment.getEnvironment();
    Map<String, OnnxTensor> inputs = inputs(environment, rows);
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      try (OrtSession session = environment.createSession(bytes.toByteArray(), options);
          OrtSession.Result result = session.run(inputs)) {
        assertThat(session.getMetadata().getCustomMetadata())
            .containsEntry("labels", "[\"" + String.join("\",\"", tagger.labels()) + "\"]");
        float[][] scores = (float[][]) result.get("scores").orElseThrow().getValue();
        boolean[][] tags = (boolean[][]) result.get("tags").orElseThrow().getValue();
        compare(tagger, rows, scores, tags);
      }
    } finally {
      inputs.values().forEach(OnnxTensor::close);
    }
  }

  private static void compare(Tagger tagger, Features rows, float[][] scores, boolean[][] tags) {
    Matrix expected = tagger.predict(rows);
    LabelSets expectedTags = tagger.tag(expected);
    for (int row = 0; row < rows.rows(); row++) {
      for (int label = 0; label < expected.columns(); label++) {
        double score = expected.get(row, label);
        assertThat((double) scores[row][label]).isCloseTo(score, within(TOLERANCE));
        if (Math.abs(score - tagger.thresholds()[label]) > TOLERANCE) {
          assertThat(tags[row][label]).isEqualTo(expectedTags.contains(row, label));
        }
      }
    }
  }

  private static Map<String, OnnxTensor> inputs(OrtEnvironment environment, Features rows)
      throws OrtException {
    float[][] numbers = new float[rows.rows()][rows.numeric().columns()];
    String[][] words = new String[rows.rows()][rows.categories().size()];
    for (int row = 0; row < rows.rows(); row++) {
      for (int column = 0; column < numbers[row].length; column++) {
        numbers[row][column] = (float) rows.numeric().get(row, column);
      }
      for (int column = 0; column < words[row].length; column++) {
        words[row][column] = Objects.requireNonNullElse(rows.categories().get(column).get(row), "");
      }
    }
    Map<String, OnnxTensor> inputs = new HashMap<>();
    if (numbers[0].length > 0) {
      inputs.put("features", OnnxTensor.createTensor(environment, numbers));
    }
    if (words[0].length > 0) {
      inputs.put("categories", OnnxTensor.createTensor(environment, words));
    }
    return inputs;
  }

  /** Unlike units, missing values, an outlier, and a level that only this seed's rows have. */
  private static TaggedData mixed(long seed) {
    Rng rng = Rng.of(seed, "mixed");
    double[][] x = new double[ROWS][];
    String[] colours = new String[ROWS];
    boolean[][] tags = new boolean[ROWS][];
    for (int row = 0; row < ROWS; row++) {
      double u = rng.nextGaussian();
      double v = rng.nextGaussian();
      int colour = rng.nextInt(4);
      x[row] = new double[] {u, 50 + 9 * v, row % 7 == 0 ? Double.NaN : 1e-3 * rng.nextDouble(), 3};
      if (colour > 0) {
        colours[row] = List.of("red", "grün", "shade " + seed).get(colour - 1);
      }
      tags[row] = new boolean[] {u > 0.3 || rng.nextInt(9) == 0, u * v > 0.2, colour == 2 || v > 1};
    }
    x[5][0] = 300;
    x[6][1] = Double.NaN;
    Features features = Features.of(x).withCategories(List.of(Column.text("colour", colours)));
    return TaggedData.of(features, LabelSets.of(LABELS, tags));
  }

  /** Counts, with one empty row. */
  private static TaggedData sparse(long seed) {
    Rng rng = Rng.of(seed, "sparse");
    double[][] x = new double[ROWS][60];
    boolean[][] tags = new boolean[ROWS][LABELS.size()];
    for (int row = 1; row < ROWS; row++) {
      int topic = rng.nextInt(LABELS.size());
      tags[row][topic] = true;
      tags[row][rng.nextInt(LABELS.size())] = true;
      for (int word = 0; word < 6; word++) {
        x[row][word < 3 ? 10 * topic + rng.nextInt(10) : rng.nextInt(60)]++;
      }
    }
    return TaggedData.of(Features.of(x), LabelSets.of(LABELS, tags));
  }
}
