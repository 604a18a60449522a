package org.latens.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.labels.study.Noise;
import org.latens.testing.Fixtures;

class CleanerTest {
  private static final List<String> LABELS = List.of("a", "b", "c", "d", "e");
  private static final int ROWS = 300;
  private static final Run RUN = Run.defaults().withThreads(1);

  /** Row i has label i mod 5, which shifts that feature. */
  private static final TaggedData CLEAN = clusters();

  private static final LabelSets TRUTH = CLEAN.candidates();
  private static final TaggedData NOISY =
      TaggedData.of(CLEAN.features(), Noise.flip(0.15).apply(CLEAN.features(), TRUTH, 3));
  private static final Cleaning CLEANING = Cleaner.defaults().clean(NOISY, RUN);

  private static TaggedData clusters() {
    Rng rng = Rng.of(1, "clusters");
    double[][] features = new double[ROWS][LABELS.size()];
    int[][] sets = new int[ROWS][];
    for (int row = 0; row < ROWS; row++) {
      Arrays.setAll(features[row], column -> rng.nextGaussian());
      features[row][row % LABELS.size()] += 3;
      sets[row] = new int[] {row % LABELS.size()};
    }
    return TaggedData.of(Features.of(features), LabelSets.ofIndices(LABELS, sets));
  }

  private static double droppedShare(Cleaning cleaning, boolean ofTrue) {
    return cleaning.tags().stream()
        .filter(tag -> TRUTH.contains(tag.row(), LABELS.indexOf(tag.label())) == ofTrue)
        .mapToDouble(tag -> tag.probability() < cleaning.cut() ? 1 : 0)
        .average()
        .orElseThrow();
  }

  @Test
  void theSixFalseTagsOfTheCaseComeFirst() {
    TaggedData data =
        DataFiles.readTagged(
                Fixtures.testCase("labels/false-labels/candidates.csv"),
                ReadOptions.defaults().withTagColumn("tags"),
                Monitor.SILENT)
            .data();
    List<Cleaning.Tag> tags = Cleaner.defaults().clean(data, RUN).tags();
    assertThat(tags).hasSize(81);
    assertThat(tags.subList(0, 6))
        .extracting(tag -> tag.id() + " " + tag.label())
        .containsExactlyInAnyOrder(
            "i3 hill", "i10 town", "i18 sea", "i26 town", "i34 outdoor", "i42 sea");
    assertThat(tags.get(6).probability()).isGreaterThan(0.5);
  }

  @Test
  void dropsMostFalseTagsAndFewTrueOnes() {
    assertThat(droppedShare(CLEANING, false)).isGreaterThan(0.85);
    assertThat(droppedShare(CLEANING, true)).isLessThan(0.05);
    assertThat(droppedShare(Cleaner.defaults().clean(CLEAN, RUN), true)).isLessThan(0.02);
  }

  @Test
  void falseRatesMatchThePlantedOnes() {
    for (Cleaning.FalseRate rate : CLEANING.falseRates()) {
      double planted = 1 - (double) ROWS / LABELS.size() / rate.given();
      assertThat(rate.rate()).isCloseTo(planted, within(0.08));
      assertThat(planted).isBetween(rate.lower(), rate.upper());
    }
  }

  @Test
  void aLabelThatRepeatsAnotherHidesNoFalseTags() {
    List<List<String>> sets = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      sets.add(
          Arrays.stream(NOISY.candidates().row(row))
              .mapToObj(LABELS::get)
              .flatMap(label -> label.equals("a") ? Stream.of(label, "parent") : Stream.of(label))
              .toList());
    }
    Cleaning twinned =
        Cleaner.defaults().clean(TaggedData.of(CLEAN.features(), LabelSets.ofTags(sets)), RUN);

    assertThat(twinned.tags())
        .filteredOn(tag -> !tag.label().equals("parent"))
        .filteredOn(tag -> !TRUTH.contains(tag.row(), LABELS.indexOf(tag.label())))
        .filteredOn(tag -> tag.probability() >= twinned.cut())
        .hasSizeLessThan(ROWS / 12);
  }

  @Test
  void anotherMethodCleansToo() {
    Cleaning cleaning = Cleaner.defaults().withLearner(Learner.named("ridge")).clean(NOISY, RUN);
    assertThat(cleaning.tagger().method()).isEqualTo("ridge");
    assertThat(droppedShare(cleaning, false)).isGreaterThan(0.8);
    assertThat(droppedShare(cleaning, true)).isLessThan(0.05);
  }

  @Test
  void threadsChangeNothing() {
    Cleaning threaded = Cleaner.defaults().clean(NOISY, RUN.withThreads(2));
    assertThat(threaded.tags()).isEqualTo(CLEANING.tags());
    assertThat(threaded.suggestions()).isEqualTo(CLEANING.suggestions());
  }

  @Test
  void verdictsRevealFalseTagsThatImitateTrueOnes() {
    int[][] sets = new int[ROWS][];
    Arrays.setAll(sets, row -> TRUTH.contains(row, 0) ? new int[] {0, 1} : TRUTH.row(row));
    TaggedData data = TaggedData.of(CLEAN.features(), LabelSets.ofIndices(LABELS, sets));
    Cleaning before = Cleaner.defaults().clean(data, RUN);
    assertThat(before.falseRates().get(1).isPinnedDown()).isFalse();

    int[] rows = before.suggestions().stream().limit(40).mapToInt(s -> s.row()).toArray();
    Verdicts verdicts = Verdicts.ofRows(data.selectRows(rows), TRUTH.selectRows(rows));
    Cleaning after = Cleaner.defaults().withVerdicts(verdicts).clean(data, RUN);
    assertThat(droppedShare(before, false)).isLessThan(0.5);
    assertThat(droppedShare(after, false)).isGreaterThan(0.9);
    assertThat(after.tagger().predict(Features.of(new double[][] {{3, 0, 0, 0, 0}})).get(0, 1))
        .isLessThan(0.3);
    assertThat(after.suggestions())
        .extracting(Cleaning.Suggestion::id)
        .doesNotContainAnyElementsOf(verdicts.ids());
  }

  @Test
  void verdictsAreKeptWhetherOrNotTheyApply() {
    Verdicts unused = Verdicts.builder().add("none", "a", true).add("1", "z", false).build();
    Verdicts used = Verdicts.builder().add("1", "a", false).add("2", "e", true).build();
    Cleaning cleaning = Cleaner.defaults().withVerdicts(used.updatedWith(unused)).clean(CLEAN, RUN);
    assertThat(cleaning.unusedVerdicts()).isEqualTo(unused);
    assertThat(cleaning.notices())
        .map(Notice::toString)
        .anyMatch(notice -> notice.contains("2 of 4 verdicts"));
    assertThat(cleaning.tags().get(0).verdict()).isEqualTo(Optional.of(false));
    assertThat(cleaning.cleaned(0).row(0)).isEmpty();
    assertThat(cleaning.cleaned(1).contains(1, 4)).isTrue();
    assertThatThrownBy(() -> Cleaner.defaults().withVerdicts(unused).clean(CLEAN, RUN))
        .isInstanceOf(InputException.class);
    assertThatThrownBy(() -> Verdicts.builder().add("1", "a", true).add("1", "a", false))
        .hasMessageContaining("both verdicts");
  }

  @Test
  void degenerateDataGivesProbabilities() {
    for (int[][] sets :
        List.of(new int[][] {{0}, {0}}, new int[][] {{}, {}, {}}, new int[][] {{0}, {}, {0}})) {
      Features constant = Features.of(new double[sets.length][1]);
      TaggedData data = TaggedData.of(constant, LabelSets.ofIndices(List.of("a"), sets));
      Cleaning cleaning = Cleaner.defaults().clean(data, RUN);
      assertThat(cleaning.cleaned()).isEqualTo(data.candidates());
      assertThat(cleaning.tagger().predict(constant).get(0, 0)).isBetween(0.0, 1.0);
    }
    TaggedData one = CLEAN.selectRows(IntStream.of(0).toArray());
    assertThatThrownBy(() -> Cleaner.defaults().clean(one, RUN)).hasMessageContaining("2 rows");
  }
}
