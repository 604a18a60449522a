package org.latens.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;
import org.latens.testing.Fixtures;

/** One class to a row, on cases whose truth is known. */
class OneClassTest {
  private static final Run RUN = Run.defaults().withThreads(1);
  private static final Cleaner QUICK =
      Cleaner.defaults().withLearner(Learner.auto().withHiddenUnits(0));

  private static final TaggedData NOISY = read("one-empty-label");
  private static final Map<String, String> TRUTH = truth("one-empty-label");
  private static final Cleaning CLEANING = Cleaner.defaults().clean(NOISY, RUN);

  private static List<List<String>> lines(String name, String file) {
    try {
      return Files.readAllLines(Fixtures.testCase("labels/" + name + "/" + file)).stream()
          .map(line -> List.of(line.split(",", -1)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The first column has the ids, and those named x1, x2 and so on are features. */
  private static Features features(List<List<String>> lines) {
    List<String> header = lines.get(0);
    int[] columns =
        IntStream.range(0, header.size()).filter(i -> header.get(i).matches("x\\d")).toArray();
    List<List<String>> rows = lines.subList(1, lines.size());
    return Features.of(
            rows.stream()
                .map(
                    row ->
                        Arrays.stream(columns)
                            .mapToDouble(i -> Double.parseDouble(row.get(i)))
                            .toArray())
                .toArray(double[][]::new))
        .withIds(rows.stream().map(row -> row.get(0)).toList());
  }

  private static TaggedData read(String name) {
    List<List<String>> lines = lines(name, "data.csv");
    int label = lines.get(0).indexOf("label");
    List<List<String>> tags =
        lines.stream()
            .skip(1)
            .map(row -> Stream.of(row.get(label)).filter(tag -> !tag.isEmpty()).toList())
            .toList();
    return TaggedData.of(features(lines), LabelSets.ofTags(tags));
  }

  private static Map<String, String> truth(String name) {
    return lines(name, "truth.csv").stream()
        .skip(1)
        .collect(Collectors.toMap(row -> row.get(0), row -> row.get(1)));
  }

  private static double accuracy(LabelSets sets, List<String> ids, Map<String, String> truth) {
    assertThat(IntStream.range(0, sets.rows()).map(sets::size)).containsOnly(1);
    return IntStream.range(0, sets.rows())
        .filter(row -> truth.containsKey(ids.get(row)))
        .mapToDouble(
            row -> sets.names().get(sets.row(row)[0]).equals(truth.get(ids.get(row))) ? 1 : 0)
        .average()
        .orElseThrow();
  }

  private static List<Cleaning.Tag> doubted(
      Cleaning cleaning, Map<String, String> truth, boolean right) {
    return cleaning.tags().stream()
        .filter(tag -> tag.probability() < 0.5 && tag.label().equals(truth.get(tag.id())) == right)
        .toList();
  }

  @Test
  void anEmptyLabelLeavesTheFalseOnesDoubtedAndReplaced() {
    List<Cleaning.Tag> found = doubted(CLEANING, TRUTH, false);

    assertThat(found).hasSizeGreaterThanOrEqualTo(30);
    assertThat(doubted(CLEANING, TRUTH, true)).hasSizeLessThanOrEqualTo(15);
    assertThat(found)
        .filteredOn(
            tag ->
                CLEANING.replacement(tag.row()).orElseThrow().label().equals(TRUTH.get(tag.id())))
        .hasSizeGreaterThanOrEqualTo(30);
    assertThat(accuracy(CLEANING.corrected(), NOISY.features().ids(), TRUTH))
        .isGreaterThan(1 - 30.0 / 728);
    assertThat(CLEANING.notices())
        .map(Notice::toString)
        .anyMatch(text -> text.contains("1 of 729 without one"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "ridge"})
  void unlabelledRowsGetAClassAndDisturbNothing(String method) {
    LabelSets given = NOISY.candidates();
    int[][] sets = new int[given.rows()][];
    Arrays.setAll(sets, row -> row % 5 < 2 ? new int[0] : given.row(row));
    TaggedData partly = NOISY.withCandidates(LabelSets.ofIndices(given.names(), sets));
    int[] labelled = IntStream.range(0, sets.length).filter(row -> sets[row].length > 0).toArray();
    Cleaner cleaner = Cleaner.defaults().withLearner(Learner.named(method).withHiddenUnits(0));

    Cleaning with = cleaner.clean(partly, RUN);
    Cleaning without = cleaner.clean(partly.selectRows(labelled), RUN);

    for (Cleaning.Tag tag : without.tags()) {
      assertThat(with.probability(labelled[tag.row()], given.names().indexOf(tag.label())))
          .isCloseTo(tag.probability(), within(0.01));
    }
    assertThat(with.tagger().predict(NOISY.features()).row(0))
        .containsExactly(without.tagger().predict(NOISY.features()).row(0), within(0.02));
    int[] others = IntStream.range(0, sets.length).filter(row -> row % 5 < 2).toArray();
    assertThat(
            accuracy(
                with.corrected().selectRows(others),
                NOISY.selectRows(others).features().ids(),
                TRUTH))
        .isGreaterThan(0.9);
    assertThat(given.names().indexOf(with.replacement(0).orElseThrow().label()))
        .isEqualTo(with.corrected().row(0)[0]);
  }

  @Test
  void theConfusionsAndEachLabelsRateAddUpToTheFalseShare() {
    double falseTags = CLEANING.quality().falseShare().estimate().orElseThrow() * 728;

    assertThat(CLEANING.tags().stream().mapToDouble(tag -> 1 - tag.probability()).sum())
        .isCloseTo(falseTags, within(0.01));
    assertThat(CLEANING.falseRates().stream().mapToDouble(rate -> rate.rate() * rate.given()).sum())
        .isCloseTo(falseTags, within(0.01));
    assertThat(CLEANING.confusions().stream().mapToDouble(Cleaning.Confusion::rows).sum())
        .isCloseTo(falseTags, within(0.5));
    assertThat(CLEANING.confusions())
        .isSortedAccordingTo(Comparator.comparingDouble(pair -> -pair.rows()));
  }

  @Test
  void aDoubtfulTagHasAReasonAndAFirmOneNone() {
    List<String> labels = NOISY.candidates().names();
    Cleaning.Tag worst = CLEANING.tags().get(0);
    Cleaning.Tag best = CLEANING.tags().get(727);

    assertThat(CLEANING.reason(worst.row(), labels.indexOf(worst.label())))
        .matches(
            "the model gives it \\d%, and "
                + TRUTH.get(worst.id())
                + " (9\\d|100)%; [0-2] of the 10 nearest rows ha(s|ve) it");
    assertThat(CLEANING.reason(best.row(), labels.indexOf(best.label()))).isEmpty();
  }

  @Test
  void aYesRulesOutTheOtherClassesAndANoPassesItsShareOn() {
    Cleaning.Tag first = CLEANING.tags().get(727);
    Cleaning.Tag second = CLEANING.tags().get(726);
    String other = CLEANING.replacement(first.row()).orElseThrow().label();
    Verdicts verdicts =
        Verdicts.builder()
            .add(first.id(), other, true)
            .add(second.id(), second.label(), false)
            .build();
    List<String> labels = NOISY.candidates().names();

    Cleaning checked = Cleaner.defaults().withVerdicts(verdicts).judge(CLEANING.evidence(), RUN);

    assertThat(checked.probability(first.row(), labels.indexOf(first.label()))).isZero();
    assertThat(checked.corrected().row(first.row())).containsExactly(labels.indexOf(other));
    assertThat(checked.corrected().row(second.row()))
        .hasSize(1)
        .doesNotContain(labels.indexOf(second.label()));
    assertThat(checked.replacement(second.row()).orElseThrow().probability())
        .isGreaterThanOrEqualTo(0.5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "ridge"})
  void noCheckReachesTheScores(String method) {
    Gold gold =
        Gold.of(
            NOISY.features().ids().stream()
                .limit(100)
                .collect(Collectors.toMap(id -> id, id -> List.of("billing"))));
    Cleaner cleaner = Cleaner.defaults().withLearner(Learner.named(method).withHiddenUnits(0));

    Evidence checked = cleaner.withGold(gold).score(NOISY, RUN);

    assertThat(cleaner.judge(checked, RUN).tags()).isEqualTo(cleaner.clean(NOISY, RUN).tags());
  }

  @Test
  void theTaggerLearnsFromItsRowsAlone() {
    int[] some = IntStream.range(0, 300).toArray();

    Cleaning split = QUICK.withTaggerRows(some).clean(NOISY, RUN);
    Cleaning bare = QUICK.withoutTagger().clean(NOISY, RUN);

    assertThat(bare.hasTagger()).isFalse();
    assertThat(split.tags()).isEqualTo(bare.tags()).hasSize(728);
    assertThat(split.tagger().predict(NOISY.features()).row(500))
        .containsExactly(
            QUICK.clean(NOISY.selectRows(some), RUN).tagger().predict(NOISY.features()).row(500));
  }

  @Test
  void aSavedTaggerPredictsOneClass() throws IOException {
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    Cleaner.defaults().clean(read("one-class-sets"), RUN).tagger().save(saved);
    Features rows = features(lines("one-class-sets", "new.csv"));

    LabelSets sets = Tagger.load(new ByteArrayInputStream(saved.toByteArray())).tag(rows);

    assertThat(accuracy(sets, rows.ids(), truth("one-class-sets"))).isGreaterThanOrEqualTo(0.57);
  }

  @Test
  void theTaskCanBeSet() {
    Learner ridge = Learner.named("ridge");

    assertThat(ridge.fit(NOISY, RUN).isSingleLabel()).isTrue();
    assertThat(ridge.withTask(Task.MULTI).fit(NOISY, RUN).isSingleLabel()).isFalse();
    assertThatThrownBy(() -> ridge.withTask(Task.SINGLE).fit(Planted.dense(50, 1).data(), RUN))
        .hasMessageContaining("of 50 rows have several labels");
  }

  @Test
  void trainingNamesTheLabelsThatAreNeverOrAlwaysGiven() {
    int[][] sets = new int[40][];
    Arrays.setAll(sets, row -> row % 2 == 0 ? new int[] {0} : new int[] {0, 1});
    LabelSets tags = LabelSets.ofIndices(List.of("always", "half", "never"), sets);
    Notices notices = new Notices(Monitor.SILENT);

    Learner.named("ridge")
        .fit(TaggedData.of(Planted.dense(40, 1).data().features(), tags), RUN.withMonitor(notices));

    assertThat(notices.heard())
        .map(Notice::toString)
        .anyMatch(text -> text.contains("never given") && text.endsWith(": \"never\""))
        .anyMatch(text -> text.contains("every row") && text.endsWith(": \"always\""));
  }

  @Test
  void scoresFromAModelOfCleanLabelsCountInFull() {
    TaggedData data = read("confident-scores");
    List<List<String>> lines = lines("confident-scores", "scores.csv");
    int[] columns = data.candidates().names().stream().mapToInt(lines.get(0)::indexOf).toArray();
    double[][] scores =
        lines.stream()
            .skip(1)
            .map(
                row ->
                    Arrays.stream(columns)
                        .mapToDouble(i -> Double.parseDouble(row.get(i)))
                        .toArray())
            .toArray(double[][]::new);

    Cleaning cleaning = Cleaner.defaults().withScores(Matrix.of(scores)).clean(data, RUN);

    assertThat(doubted(cleaning, truth("confident-scores"), false)).hasSizeGreaterThanOrEqualTo(25);
    assertThat(doubted(cleaning, truth("confident-scores"), true)).hasSizeLessThanOrEqualTo(13);
  }

  @Test
  void cleanScoresExposeErrorsThatTheLearnerLearns() {
    Rng rng = Rng.of(1, "rule");
    double[][] values = new double[600][2];
    double[][] scores = new double[values.length][];
    int[][] sets = new int[values.length][];
    for (int row = 0; row < values.length; row++) {
      values[row] = new double[] {(row % 2 == 0 ? -2 : 2) + rng.nextGaussian(), rng.nextGaussian()};
      double chance = 1 / (1 + Math.exp(-4 * values[row][0]));
      scores[row] = new double[] {1 - chance, chance};
      sets[row] = new int[] {values[row][1] > 1 ? 1 : row % 2};
    }
    TaggedData data =
        TaggedData.of(Features.of(values), LabelSets.ofIndices(List.of("a", "b"), sets));

    Cleaning cleaning = QUICK.withScores(Matrix.of(scores)).clean(data, RUN);

    assertThat(cleaning.tags().subList(0, 30)).allMatch(tag -> sets[tag.row()][0] != tag.row() % 2);
  }

  @Test
  void beingRareIsNoEvidenceOfBeingFalse() {
    TaggedData data = read("rare-class-overlap");
    int fraud = data.candidates().names().indexOf("fraud");
    int[] rows =
        IntStream.range(0, data.rows())
            .filter(row -> data.candidates().contains(row, fraud))
            .toArray();

    Cleaning cleaning = Cleaner.defaults().clean(data, RUN);

    assertThat(rows).hasSize(80);
    assertThat(cleaning.corrected().selectRows(rows).counts()[fraud]).isGreaterThanOrEqualTo(78);
    assertThat(cleaning.cleaned().selectRows(rows).counts()[fraud]).isGreaterThanOrEqualTo(72);
    assertThat(cleaning.falseRates().get(fraud).lower()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void annotatorsWhoAlwaysGiveOneAnswerAreIgnored(boolean hasFeatures) {
    List<List<String>> lines = lines("crowd-same-answer", "data.csv");
    Map<String, List<List<String>>> byId =
        lines.stream()
            .skip(1)
            .collect(Collectors.groupingBy(row -> row.get(0), TreeMap::new, Collectors.toList()));
    List<String> ids = List.copyOf(byId.keySet());
    Features features =
        hasFeatures
            ? features(
                Stream.concat(
                        Stream.of(lines.get(0)), byId.values().stream().map(rows -> rows.get(0)))
                    .toList())
            : Features.of(new double[ids.size()][0]).withIds(ids);
    LabelSets union =
        LabelSets.ofTags(
            byId.values().stream()
                .map(rows -> rows.stream().map(row -> row.get(2)).distinct().toList())
                .toList());
    Ratings.Builder ratings = Ratings.builder();
    lines.stream().skip(1).forEach(row -> ratings.add(row.get(0), row.get(1), List.of(row.get(2))));
    Cleaning cleaning =
        QUICK.withRatings(ratings.build()).clean(TaggedData.of(features, union), RUN);
    ids.forEach(id -> ratings.add(id, "skipper", List.of()));

    Cleaning skipped = QUICK.withRatings(ratings.build()).clean(cleaning.data(), RUN);

    double accuracy = accuracy(cleaning.corrected(), ids, truth("crowd-same-answer"));
    assertThat(accuracy).isGreaterThanOrEqualTo(0.9);
    assertThat(1 - accuracy)
        .isBetween(cleaning.quality().falseShare().low(), cleaning.quality().falseShare().high());
    assertThat(cleaning.quality().describe()).contains("consensus");
    assertThat(cleaning.hasTagger()).isEqualTo(hasFeatures);
    assertThat(cleaning.annotators()).filteredOn(one -> one.falseShare() > 0.6).hasSize(4);
    assertThat(skipped.tags()).isEqualTo(cleaning.tags());
  }
}
