package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.latens.core.Features;
import org.latens.core.TaggedData;
import org.latens.testing.Fixtures;

class SvmTest extends Reads {
  private static Path example(String name) {
    return Fixtures.testCase("labels/" + name);
  }

  @Test
  void libsvm() {
    TaggedData data = tagged(example("libsvm/train.svm"));
    assertThat(tags(data.candidates())).containsExactly("0+2", "", "1", "2");
    assertThat(numbers(data.features()))
        .isEqualTo(new double[][] {{0.5, 0, 0, 1}, {0, 1.5, 0, 0}, {0, 0, 2, 0}, {0, 0, 0, 0}});
    assertThat(data.features().numeric().isSparse()).isTrue();
    assertThat(numbers(batches(example("libsvm/test.svm"), data.features()).get(0)))
        .isEqualTo(new double[][] {{0, 7, 0, 0}});
    assertThat(tags(tagged(example("libsvm/space_after_comma.svm")).candidates()))
        .containsExactly("0+2");
    assertRefused(() -> tagged(example("libsvm/repeated_index.svm")), "line 2", "index 2");
  }

  @Test
  void extremeClassification() {
    TaggedData data = tagged(example("xc-header/train.txt"));
    assertThat(data.candidates().names()).containsExactly("0", "1", "2", "3");
    assertThat(tags(data.candidates())).containsExactly("0+2", "", "1");
    assertThat(numbers(data.features()))
        .isEqualTo(new double[][] {{1, 0, 0, 0, 2}, {0, 3, 0, 0, 0}, {0, 0, 1, 0, 0}});
    Features test = batches(example("xc-header/test.txt"), data.features()).get(0);
    assertThat(test.numeric().row(0)).containsExactly(0, 9, 0, 0, 0);
    assertRefused(() -> tagged(example("xc-header/short.txt")), "3 rows", "2 were found");
    assertRefused(() -> tagged(example("xc-header/label_too_big.txt")), "line 2", "label 4", "0-3");
  }

  @Test
  void theModelDecidesBaseAndWidth() {
    Features fromZero = tagged(write("zero.svm", "a 0:1 2:2\n")).features();
    Path test = write("test.svm", "1:5 9:1\n");
    assertThat(batches(test, fromZero).get(0).numeric().row(0)).containsExactly(0, 5, 0);
    assertThat(said()).contains("never saw");
    Path train = write("one.svm", "a 1:1 2:4 3:2\n");
    Features fromOne = tagged(train).features();
    assertThat(batches(test, fromOne).get(0).numeric().row(0)).containsExactly(5, 0, 0);
    assertRefused(() -> batches(folder.resolve("zero.svm"), fromOne), "line 1", "index 0");
    Features gapped = tagged(train, DEFAULTS.withExcluded(List.of("f2"))).features();
    assertThat(batches(train, gapped).get(0).numeric().row(0)).containsExactly(1, 2);
  }

  @Test
  void labelsAreNamesInNaturalOrderWhateverTheExtension() {
    TaggedData data =
        tagged(write("data.txt", "# made by a script\n10,GO:7 2:1 1:3\n9 qid:4 1:2\n"));
    assertThat(data.candidates().names()).containsExactly("9", "10", "GO:7");
    assertThat(data.features().numeric().row(0)).containsExactly(3, 1);
    assertRefused(() -> tagged(write("bad.svm", "1 1:0,5\n")), "line 1", "\"1:0,5\"");
    assertRefused(() -> tagged(write("bad.svm", "1 -1:5\n")), "line 1", "\"-1:5\"");
  }
}
