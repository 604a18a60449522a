package org.latens.labels.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.InputException;
import org.latens.core.LabelSets;

final class FoldsTest {
  @TempDir private Path folder;

  @Test
  void stratifiesSortedRows() throws IOException {
    LabelSets labels = Cases.labels("folds/data.csv", 1);
    for (long seed = 0; seed < 20; seed++) {
      Folds folds = Folds.stratified(labels, 3, seed);
      for (int fold = 0; fold < 3; fold++) {
        assertThat(folds.testRows(fold)).hasSize(4);
        assertThat(labels.selectRows(folds.testRows(fold)).counts()).containsExactly(2, 1);
      }
    }
  }

  @Test
  void refusesMoreFoldsThanRows() throws IOException {
    LabelSets labels = Cases.labels("folds/data.csv", 1);
    assertThatThrownBy(() -> Folds.stratified(labels, 13, 1))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("13", "12");
  }

  @Test
  void putsEachRowInOnePart() {
    LabelSets labels = Cases.invented("folds", 103, 4, 1).truth();
    for (Folds folds : List.of(Folds.random(103, 7, 0.1, 1), Folds.stratified(labels, 7, 0.1, 1))) {
      assertThat(folds.heldOutRows()).hasSize(10);
      for (int fold = 0; fold < 7; fold++) {
        assertThat(folds.testRows(fold)).hasSizeBetween(13, 14);
        assertThat(
                Stream.of(folds.testRows(fold), folds.trainingRows(fold), folds.heldOutRows())
                    .flatMapToInt(Arrays::stream)
                    .sorted()
                    .toArray())
            .isEqualTo(IntStream.range(0, 103).toArray());
      }
    }
  }

  /** The stored rows stand for another process: a seed must mean the same in every one. */
  @Test
  void dependsOnTheSeedAlone() {
    assertThat(Folds.random(12, 3, 1).testRows(0)).containsExactly(0, 1, 7, 9);
    assertThat(Folds.random(12, 3, 1)).isNotEqualTo(Folds.random(12, 3, 2));
  }

  @Test
  void survivesSaving() throws IOException {
    Folds folds = Folds.random(30, 4, 0.2, 5);
    folds.save(folder.resolve("folds.csv"));
    assertThat(Folds.load(folder.resolve("folds.csv"))).isEqualTo(folds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"id,fold 1,1|line 1", "row,fold 1,1 3,2|line 3", "row,fold 1,1 2,3|none empty"})
  void explainsABadFile(String lines, String clue) throws IOException {
    Path file = Files.writeString(folder.resolve("folds.csv"), lines.replace(' ', '\n'));
    assertThatThrownBy(() -> Folds.load(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(clue);
  }
}
