package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Features;
import org.latens.core.TaggedData;
import org.latens.io.ReadOptions.LabelLayout;
import org.latens.testing.Fixtures;

class MatrixFilesTest extends Reads {
  /** As in make.py. */
  private static final double[][] FEATURES = {{0.5, 1}, {1.5, 0}, {2.5, 3}, {3.5, 2}, {-4.5, 7}};

  private static Path example(String name) {
    return Fixtures.testCase("labels/mat/" + name + ".mat");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"labels_by_rows", "instances_by_rows", "pm1", "sparse", "narrow_storage", "v73"})
  void everyStorageGivesTheSameData(String name) {
    LabelFile file = file(example(name), DEFAULTS);
    assertThat(numbers(file.data().features()))
        .isEqualTo(new double[][] {{0.5, 1}, {1.5, 0}, {2.5, 3}, {3.5, 2}, {4.5, 7}});
    assertThat(tags(file.truth().orElseThrow()))
        .containsExactly("label1", "label2", "label2+label3", "label3", "");
    assertThat(tags(file.data().candidates()))
        .containsExactly("label1+label2", "label2", "label1+label2+label3", "label2+label3", "");
    assertThat(said())
        .contains("data 5x2", "target", "5 rows, 2 features and 3 labels")
        .contains(name.equals("instances_by_rows") ? "instances by labels" : "labels by instances");
  }

  @Test
  void aSquareLabelMatrixStatesItsAssumption() {
    TaggedData assumed = tagged(example("square"));
    assertThat(said()).contains("labels by instances (assumed");
    TaggedData turned =
        tagged(example("square"), DEFAULTS.withLabelLayout(LabelLayout.LABELS_IN_COLUMNS));
    assertThat(turned.candidates()).isNotEqualTo(assumed.candidates());
    for (int k = 0; k < 9; k++) {
      assertThat(turned.candidates().contains(k / 3, k % 3))
          .isEqualTo(assumed.candidates().contains(k % 3, k / 3));
    }
  }

  @Test
  void truthOutsideTheCandidatesIsReportedButNotAdded() {
    assertThat(tagged(example("truth_not_candidate")).candidates().contains(0, 0)).isFalse();
    assertThat(said()).contains("1 true label (instance 1, label 1) is not a candidate");
  }

  @Test
  void otherVariablesCanBeNamed() {
    assertRefused(
        () -> tagged(example("other_names")), "feats 5x2", "tags 5x3", "`featureVariable`");
    LabelFile file =
        file(
            example("other_names"),
            DEFAULTS.withFeatureVariable("feats").withCandidateVariable("tags"));
    assertThat(file.data().candidates().labels()).isEqualTo(3);
    assertThat(file.truth()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"named.mat", "named-v73.mat"})
  void compressedSparseAndNamed(String name) {
    TaggedData data = tagged(resource(name));
    assertThat(numbers(data.features())).isEqualTo(FEATURES);
    assertThat(tags(data.candidates()))
        .containsExactly("oak+café", "café", "oak+café+stone", "café+stone", "");
    assertThat(numbers(batches(resource(name), data.features()).get(0))).isEqualTo(FEATURES);
  }

  @Test
  void topLabelsGoByTheCandidatesAndKeepRowNumbers() {
    LabelFile file = file(example("labels_by_rows"), DEFAULTS.withTopLabels(2));
    // label1 and label3 tie among the candidates; the truth would prefer label3.
    assertThat(file.data().candidates().names()).containsExactly("label1", "label2");
    assertThat(file.data().features().ids()).containsExactly("1", "2", "3", "4");
    assertThat(tags(file.truth().orElseThrow())).containsExactly("label1", "label2", "label2", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"half.npy", "big-endian.npy", "by-columns.npy"})
  void numpyBesideItsTags(String name) throws IOException {
    Path array = Files.copy(resource(name), folder.resolve("plots.npy"));
    assertRefused(() -> tagged(array), "`labelFile`", "plots.csv");
    write("plots.csv", "id,tags\ne,a;b\nd,\nc,b\nb,a\na,a\n");
    TaggedData data = tagged(array);
    assertThat(numbers(data.features())).isEqualTo(FEATURES);
    assertThat(data.features().ids()).containsExactly("e", "d", "c", "b", "a");
    assertThat(tags(data.candidates())).containsExactly("a+b", "", "b", "a", "a");
    assertThat(numbers(batches(array, data.features()).get(0))).isEqualTo(FEATURES);
    assertRefused(() -> batches(array, Features.of(new double[1][3])), "3 features", "has 2");
  }

  @Test
  void numpyTagsAsPairsOrOneColumn() {
    Path array = resource("half.npy");
    ReadOptions pairs = DEFAULTS.withLabelFile(write("pairs.csv", "id,tag\n4,a\n0,b\n4,b\n"));
    assertThat(tags(tagged(array, pairs).candidates())).containsExactly("b", "", "", "", "a+b");
    ReadOptions column =
        DEFAULTS.withLabelFile(write("one.csv", "tags\na;b\n\"\"\na;c\nb;c\na;b\n"));
    assertThat(tags(tagged(array, column).candidates()))
        .containsExactly("a+b", "", "a+c", "b+c", "a+b");
    ReadOptions few = DEFAULTS.withLabelFile(write("few.csv", "id,tags\nx,a\ny,b\n"));
    assertRefused(() -> tagged(array, few), "2 rows", "have 5");
  }
}
