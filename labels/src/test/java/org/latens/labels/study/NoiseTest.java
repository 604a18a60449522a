package org.latens.labels.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;

final class NoiseTest {
  private static final StudyData DATA = Cases.invented("noise", 4000, 8, 1);
  private static final LabelSets TRUTH = DATA.truth();

  private static LabelSets noisy(String text, long seed) {
    return Noise.parse(text).apply(DATA.data().features(), TRUTH, seed);
  }

  private static double falseRate(LabelSets noisy, int label, IntPredicate among) {
    return IntStream.range(0, TRUTH.rows())
        .filter(row -> !TRUTH.contains(row, label) && among.test(row))
        .map(row -> noisy.contains(row, label) ? 1 : 0)
        .average()
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gamma:150", "extra:2", "flip:0.25", "features:0.1", "labels:0.1"})
  void keepsTrueTagsAndFollowsItsSeed(String text) {
    assertThat(Noise.parse(text)).hasToString(text);
    LabelSets noisy = noisy(text, 1);
    assertThat(noisy).isEqualTo(noisy(text, 1)).isNotEqualTo(noisy(text, 2));
    assertThat(IntStream.range(0, TRUTH.rows()))
        .allMatch(row -> Arrays.stream(TRUTH.row(row)).allMatch(k -> noisy.contains(row, k)));
  }

  @Test
  void gammaRoundsAtRandom() {
    LabelSets noisy = noisy("gamma:150", 1);
    Map<Integer, Double> meanAdded =
        IntStream.range(0, TRUTH.rows())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    TRUTH::size, Collectors.averagingInt(i -> noisy.size(i) - TRUTH.size(i))));
    assertThat(meanAdded).containsEntry(0, 0.0).containsEntry(2, 3.0).containsEntry(4, 4.0);
    assertThat(meanAdded.get(1)).isCloseTo(1.5, within(0.05));
  }

  @Test
  void extraAddsAFixedNumberEvenly() {
    LabelSets noisy = noisy("extra:3", 1);
    assertThat(IntStream.range(0, TRUTH.rows()))
        .allMatch(row -> noisy.size(row) == Math.min(8, TRUTH.size(row) + 3));
    assertThat(falseRate(noisy, 0, row -> true))
        .isCloseTo(falseRate(noisy, 7, row -> true), within(0.04));
  }

  @Test
  void flipsEachLabelAtItsRate() {
    LabelSets noisy = noisy("flip:0/0.1/0.2/0.3/0.4/0.5/0.6/0.7", 1);
    for (int label = 0; label < 8; label++) {
      assertThat(falseRate(noisy, label, row -> true)).isCloseTo(0.1 * label, within(0.03));
    }
  }

  @Test
  void featureNoiseFallsOnRowsThatResembleTheLabel() {
    LabelSets noisy = noisy("features:0.2", 1);
    Matrix x = DATA.data().features().numeric();
    assertThat(falseRate(noisy, 3, row -> true)).isCloseTo(0.2, within(0.03));
    assertThat(falseRate(noisy, 3, row -> x.get(row, 3) > 0))
        .isGreaterThan(3 * falseRate(noisy, 3, row -> x.get(row, 3) < 0));
  }

  @Test
  void labelNoiseFollowsOtherTrueLabels() {
    LabelSets noisy = noisy("labels:0.2", 1);
    assertThat(falseRate(noisy, 0, row -> true)).isCloseTo(0.2, within(0.03));
    assertThat(IntStream.range(1, 8))
        .anyMatch(k -> Math.abs(falseRate(noisy, 0, row -> TRUTH.contains(row, k)) - 0.2) > 0.12);
  }

  @ParameterizedTest
  @CsvSource({
    "gauss:1,choices",
    "gamma,level",
    "gamma:-5,-5",
    "extra:1.5,level",
    "flip:NaN,between",
    "flip:0.1/0.2,one per label",
    "none:3,no level"
  })
  void explainsABadText(String text, String clue) {
    assertThatThrownBy(() -> noisy(text, 1))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(clue);
  }
}
