package org.latens.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.TaggedData;
import org.latens.testing.Fixtures;

class WritingTest extends Reads {
  private Path cleaned(LabelFile file, LabelSets kept) throws IOException {
    Path path = folder.resolve("cleaned.csv");
    try (OutputStream out = Files.newOutputStream(path)) {
      file.writeCleaned(kept, out);
    }
    return path;
  }

  @Test
  void aTableKeepsItsColumnsTextAndTagLayout() throws IOException {
    String text = "id,x,note,tags\n007,-1.50,=SUM(A1),c| a| b\n008,NA,\"p, q\",b| a\n";
    LabelFile file = file(csv(text), DEFAULTS.withExcluded(List.of("note")));
    assertThat(cleaned(file, sets(file, new int[] {0, 2}, new int[] {0, 1})))
        .hasContent("id,x,note,tags\n007,-1.50,'=SUM(A1),c| a\n008,NA,\"p, q\",b| a\n");
    file = file(csv("x;tag_a;tag_b\n0,5;Yes;No\n1,5;Yes;Yes\n"), DEFAULTS);
    assertThat(cleaned(file, sets(file, new int[] {}, new int[] {1})))
        .hasContent("x;tag_a;tag_b\n0,5;No;No\n1,5;No;Yes\n");
    file = file(csv("x,tags\n1,\"['a', 'b', 'c']\"\n"), DEFAULTS);
    assertThat(cleaned(file, sets(file, new int[] {1}))).hasContent("x,tags\n1,['b']\n");
  }

  @Test
  void whatTopLabelsSetAsideIsKept() throws IOException {
    LabelFile file = file(csv("x,tags\n1,a;rare\n2,odd\n3,a\n"), DEFAULTS.withTopLabels(1));
    assertThat(cleaned(file, sets(file, new int[] {}, new int[] {0})))
        .hasContent("x,tags\n1,rare\n2,odd\n3,a\n");
  }

  @Test
  void tagsFromAnotherFileGetAColumn() throws IOException {
    Path pairs = write("pairs.csv", "id,tag\nq,\"a, b\"\nq,c\n");
    LabelFile file = file(csv("id,x\np,1\nq,2\n"), DEFAULTS.withLabelFile(pairs));
    assertThat(tags(tagged(cleaned(file, sets(file, new int[] {}, new int[] {0}))).candidates()))
        .containsExactly("", "a, b");
  }

  @Test
  void anotherFormatBecomesACsvThatReadsBack() throws IOException {
    LabelFile file = file(Fixtures.testCase("labels/arff-sparse/sparse.arff"), DEFAULTS);
    TaggedData again = tagged(cleaned(file, file.data().candidates()));
    assertThat(values(again.features())).isEqualTo(values(file.data().features()));
    assertThat(tags(again.candidates())).containsExactly("red", "blue", "", "blue+red", "");
  }

  @Test
  void wideSparseDataStaysSparseInCsv() throws IOException {
    String rows =
        IntStream.range(1, 101)
            .mapToObj(i -> "a " + i + ":0.5 200000:-" + i)
            .collect(Collectors.joining("\n"));
    LabelFile file = file(write("wide.svm", rows), DEFAULTS);
    Path cleaned = cleaned(file, file.data().candidates());
    assertThat(Files.readString(cleaned)).startsWith("f1..f200000,tags\n1:0.5 200000:-1,a\n");
    Features features = file.data().features();
    for (Features again : List.of(tagged(cleaned).features(), batches(cleaned, features).get(0))) {
      assertThat(again.numericNames().get(199_999)).isEqualTo("f200000");
      assertThat(Arrays.equals(again.numeric().row(41), features.numeric().row(41))).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "arff", "svm", "mat", "arff.gz"})
  void otherCandidatesReadBackFromEveryFormat(String extension) throws IOException {
    String dense = "id,x,it's y,z,tags\n=p,0.1,,0,a\nq r,0,0,0,\ns,-3e-9,2,0,é\n";
    String sparse = "a 2:1.5 9:0\n 3:0\né 4:nan\n";
    for (Path input : List.of(csv(dense), write("data.svm", sparse))) {
      LabelFile file = file(input, DEFAULTS);
      Path output = folder.resolve("noisy." + extension);
      file.writeWithCandidates(
          sets(file, new int[] {0, 1}, new int[] {}, new int[] {1}), output, monitor);
      LabelFile again = file(output, DEFAULTS);
      assertThat(tags(again.data().candidates())).containsExactly("a+é", "", "é");
      assertThat(numbers(again.data().features())).isEqualTo(numbers(file.data().features()));
      assertThat(again.truth().map(Reads::tags))
          .isEqualTo(Optional.of(List.of("a", "", "é")).filter(truth -> extension.equals("mat")));
      if (!extension.equals("svm")) {
        assertThat(again.data().features().ids()).isEqualTo(file.data().features().ids());
        assertThat(again.data().features().numericNames())
            .isEqualTo(file.data().features().numericNames());
      }
    }
  }

  @Test
  void categoriesInFormatsWithoutThem() throws IOException {
    LabelFile file = file(csv("x,c,tags\n1,p,a b\n2,q,a b\n3,,a b\n4,p,c\n"), DEFAULTS);
    Path output = folder.resolve("out.svm");
    file.writeWithCandidates(file.data().candidates(), output, monitor);
    assertThat(numbers(tagged(output).features()))
        .isEqualTo(new double[][] {{1, 1, 0}, {2, 0, 1}, {3, 0, 0}, {4, 1, 0}});
    assertThat(said()).contains("0/1 feature for each value", "numbered from 0");
    assertRefused(
        () ->
            file.writeWithCandidates(file.data().candidates(), folder.resolve("out.json"), monitor),
        ".arff");
    assertThat(folder.resolve("out.json")).doesNotExist();
  }

  @Test
  void aTableThatChangedMeanwhileIsNotCopied() {
    LabelFile file = file(csv("x,tags\n1,a\n"), DEFAULTS);
    csv("x,tags\n2,b\n1,a\n");
    assertRefused(() -> cleaned(file, file.data().candidates()), "changed");
  }
}
