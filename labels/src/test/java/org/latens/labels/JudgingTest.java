package org.latens.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;

/** Judging from the user's own scores, which needs no training, against a planted truth. */
class JudgingTest {
  private static final List<String> LABELS = List.of("a", "b", "c", "d", "e", "f");
  private static final int ROWS = 1000;
  private static final Run RUN = Run.defaults().withThreads(1);
  private static final Features NOTHING = Features.of(new double[ROWS][0]);
  private static final double[][] CHANCES = chances();
  private static final LabelSets TRUTH = draw(1, (row, label) -> CHANCES[row][label]);

  /**
   * A third of the true tags are left out, and false ones are commoner where they are plausible.
   */
  private static final LabelSets GIVEN =
      draw(2, (row, label) -> TRUTH.contains(row, label) ? 0.67 : 0.03 + 0.3 * CHANCES[row][label]);

  private static final Cleaner CLEANER = Cleaner.defaults().withScores(Matrix.of(CHANCES));
  private static final Evidence EVIDENCE = CLEANER.score(TaggedData.of(NOTHING, GIVEN), RUN);
  private static final Cleaning UNAIDED = CLEANER.judge(EVIDENCE, RUN);
  private static final double FALSE_SHARE = 1 - shared(GIVEN, TRUTH) / shared(GIVEN, GIVEN);
  private static final double MISSING_SHARE = 1 - shared(GIVEN, TRUTH) / shared(TRUTH, TRUTH);

  private interface Chance {
    double of(int row, int label);
  }

  private static double[][] chances() {
    Rng rng = Rng.of(1, "chances");
    double[][] chances = new double[ROWS][LABELS.size()];
    for (double[] row : chances) {
      Arrays.setAll(row, label -> 1 / (1 + Math.exp(3 - 4 * rng.nextGaussian())));
    }
    return chances;
  }

  private static LabelSets draw(long seed, Chance chance) {
    Rng rng = Rng.of(seed, "tags");
    int[][] sets = new int[ROWS][];
    Arrays.setAll(
        sets,
        row ->
            IntStream.range(0, LABELS.size())
                .filter(k -> rng.nextDouble() < chance.of(row, k))
                .toArray());
    return LabelSets.ofIndices(LABELS, sets);
  }

  private static double shared(LabelSets one, LabelSets other) {
    return IntStream.range(0, ROWS)
        .mapToLong(row -> Arrays.stream(one.row(row)).filter(k -> other.contains(row, k)).count())
        .sum();
  }

  private static double f1(LabelSets sets) {
    return 2 * shared(sets, TRUTH) / (shared(sets, sets) + shared(TRUTH, TRUTH));
  }

  private static List<String> names(LabelSets sets, int row) {
    return Arrays.stream(sets.row(row)).mapToObj(LABELS::get).toList();
  }

  private static Gold gold(long seed, int rows) {
    return Gold.of(
        Arrays.stream(Rng.of(seed, "gold").permutation(ROWS), 0, rows)
            .boxed()
            .collect(Collectors.toMap(NOTHING.ids()::get, row -> names(TRUTH, row))));
  }

  private static boolean isTrue(Cleaning.Tag tag) {
    return TRUTH.contains(tag.row(), LABELS.indexOf(tag.label()));
  }

  @Test
  void unaidedItRanksMissingTagsAndStatesWideRanges() {
    assertThat(UNAIDED.hasTagger()).isFalse();
    assertThat(UNAIDED.missing())
        .isSortedAccordingTo(Comparator.comparingDouble(Cleaning.Tag::probability).reversed())
        .allMatch(
            tag ->
                tag.probability() >= 0.02
                    && !GIVEN.contains(tag.row(), LABELS.indexOf(tag.label())));
    assertThat(UNAIDED.missing().stream().limit(100).filter(JudgingTest::isTrue))
        .hasSizeGreaterThan(85);
    assertThat(f1(UNAIDED.corrected())).isGreaterThanOrEqualTo(f1(GIVEN));
    Quality quality = UNAIDED.quality();
    assertThat(quality.falseShare().high() - quality.falseShare().low()).isGreaterThan(0.5);
    assertThat(MISSING_SHARE)
        .isBetween(quality.missingShare().low(), quality.missingShare().high());
    assertThat(FALSE_SHARE).isBetween(quality.falseShare().low(), quality.falseShare().high());
    assertThat(quality.describe()).contains("at a guess").contains("Checking 100 random rows");
  }

  @Test
  void goldRowsCalibrateBothWays() {
    Gold gold = gold(1, 100);
    Cleaning cleaning = CLEANER.withGold(gold).judge(EVIDENCE, RUN);

    assertThat(f1(cleaning.corrected())).isGreaterThan(f1(GIVEN) + 0.1);
    for (List<Cleaning.Tag> tags : List.of(cleaning.tags(), cleaning.missing())) {
      List<Cleaning.Tag> likely = tags.stream().filter(tag -> tag.probability() > 0.5).toList();
      assertThat(
              likely.stream()
                  .mapToDouble(tag -> tag.probability() - (isTrue(tag) ? 1 : 0))
                  .average()
                  .orElseThrow())
          .isCloseTo(0, within(0.07));
    }
    assertThat(shared(cleaning.cleaned(), GIVEN))
        .isEqualTo(shared(cleaning.cleaned(), cleaning.cleaned()));
    for (String id : gold.ids()) {
      assertThat(names(cleaning.corrected(), NOTHING.ids().indexOf(id)))
          .containsExactlyElementsOf(gold.tags(id));
    }
  }

  @Test
  void intervalsCoverTheTrueSharesAndBeatCounting() {
    int draws = 40;
    int covered = 0;
    double width = 0;
    for (int draw = 0; draw < draws; draw++) {
      Quality quality = CLEANER.withGold(gold(draw, 60)).judge(EVIDENCE, RUN).quality();
      Quality.Share ofFalse = quality.falseShare();
      Quality.Share ofMissing = quality.missingShare();
      covered += ofFalse.low() <= FALSE_SHARE && FALSE_SHARE <= ofFalse.high() ? 1 : 0;
      covered += ofMissing.low() <= MISSING_SHARE && MISSING_SHARE <= ofMissing.high() ? 1 : 0;
      width += (ofMissing.high() - ofMissing.low()) / draws;
    }
    double trials = shared(TRUTH, TRUTH) * 60 / ROWS;
    assertThat(covered).isGreaterThanOrEqualTo(72);
    assertThat(width)
        .isLessThan(0.9 * 2 * 1.96 * Math.sqrt(MISSING_SHARE * (1 - MISSING_SHARE) / trials));
  }

  @Test
  void theRowsToCheckCountDownWhateverTheyShow() {
    int all = CLEANER.judge(EVIDENCE, RUN).quality().rowsToSettle();
    for (int checked : new int[] {17, 18, 60}) {
      assertThat(CLEANER.withGold(gold(1, checked)).judge(EVIDENCE, RUN).quality().rowsToSettle())
          .isEqualTo(all - checked);
    }
  }

  @Test
  void withEveryRowCheckedTheSharesAreExact() {
    Cleaning cleaning = CLEANER.withGold(gold(1, ROWS)).judge(EVIDENCE, RUN);

    assertThat(cleaning.corrected()).isEqualTo(TRUTH);
    assertThat(cleaning.quality().falseShare().low()).isCloseTo(FALSE_SHARE, within(1e-12));
    assertThat(cleaning.quality().falseShare().high()).isCloseTo(FALSE_SHARE, within(1e-12));
    assertThat(cleaning.quality().missingShare().high()).isCloseTo(MISSING_SHARE, within(1e-12));
    assertThat(cleaning.quality().rowsToSettle()).isZero();
  }

  @Test
  void verdictsOnMissingTagsCountButAreNoSample() {
    Cleaning.Tag first = UNAIDED.missing().get(0);
    Cleaning.Tag last = UNAIDED.missing().get(UNAIDED.missing().size() - 1);
    Verdicts verdicts =
        Verdicts.builder()
            .add(first.id(), first.label(), false)
            .add(last.id(), last.label(), true)
            .build();

    Cleaning cleaning = CLEANER.withVerdicts(verdicts).judge(EVIDENCE, RUN);

    assertThat(cleaning.unusedVerdicts().isEmpty()).isTrue();
    assertThat(names(cleaning.corrected(), last.row())).contains(last.label());
    assertThat(names(cleaning.corrected(), first.row())).doesNotContain(first.label());
    assertThat(cleaning.missing().stream().filter(tag -> tag.verdict().isPresent()))
        .extracting(Cleaning.Tag::probability)
        .containsExactly(1.0, 0.0);
    assertThat(cleaning.quality().checkedRows()).isZero();
    assertThat(cleaning.auditOrder())
        .isEqualTo(UNAIDED.auditOrder())
        .doesNotHaveDuplicates()
        .hasSize(ROWS);
  }

  @Test
  void aStatedShareSetsTheLevelUnlessGoldRowsRuleItOut() {
    Cleaning stated = CLEANER.withFalseShare(0.6).judge(EVIDENCE, RUN);
    Cleaning refuted = CLEANER.withFalseShare(0.6).withGold(gold(1, 100)).judge(EVIDENCE, RUN);

    assertThat(
            stated.tags().stream().mapToDouble(Cleaning.Tag::probability).average().orElseThrow())
        .isCloseTo(0.4, within(1e-3));
    assertThat(stated.quality().falseShare().estimate()).hasValue(0.6);
    assertThat(refuted.notices())
        .map(Notice::toString)
        .anyMatch(notice -> notice.contains("rule out"));
    assertThat(refuted.tags())
        .isEqualTo(CLEANER.withGold(gold(1, 100)).judge(EVIDENCE, RUN).tags());
  }

  @Test
  void annotatorsAreWeighedByTheirReliability() {
    Map<String, LabelSets> byAnnotator = new TreeMap<>();
    byAnnotator.put("careful", draw(3, (row, k) -> TRUTH.contains(row, k) ? 0.95 : 0.02));
    byAnnotator.put("guessing", draw(4, (row, k) -> 0.3));
    byAnnotator.put("hasty", draw(5, (row, k) -> TRUTH.contains(row, k) ? 0.5 : 0.02));
    Ratings.Builder ratings = Ratings.builder();
    byAnnotator.forEach(
        (name, sets) ->
            IntStream.range(0, ROWS)
                .forEach(row -> ratings.add(NOTHING.ids().get(row), name, names(sets, row))));
    Chance votes =
        (row, k) -> byAnnotator.values().stream().filter(sets -> sets.contains(row, k)).count();
    Cleaner cleaner = CLEANER.withRatings(ratings.build());

    Cleaning cleaning = cleaner.clean(TaggedData.of(NOTHING, draw(1, votes)), RUN.withThreads(2));

    assertThat(f1(cleaning.corrected()))
        .isGreaterThan(0.95)
        .isGreaterThan(f1(draw(1, (row, k) -> votes.of(row, k) > 1 ? 1 : 0)) + 0.1);
    assertThat(cleaning.annotators())
        .extracting(Cleaning.Annotator::name)
        .containsExactlyElementsOf(byAnnotator.keySet());
    assertThat(cleaning.annotators().get(1).falseShare())
        .isGreaterThan(cleaning.annotators().get(0).falseShare() + 0.3);
    // Until checks show that these annotators err independently, their consensus is in doubt.
    Cleaning checked = cleaner.withGold(gold(1, 100)).judge(cleaning.evidence(), RUN);
    for (Cleaning.Annotator annotator : checked.annotators()) {
      LabelSets own = byAnnotator.get(annotator.name());
      assertThat(annotator.falseShare())
          .isCloseTo(1 - shared(own, TRUTH) / shared(own, own), within(0.04));
      assertThat(annotator.missingShare())
          .isCloseTo(1 - shared(own, TRUTH) / shared(TRUTH, TRUTH), within(0.04));
    }
    assertThatThrownBy(() -> cleaner.clean(EVIDENCE.data(), RUN))
        .hasMessageContaining("any of its ratings");
    assertThatThrownBy(() -> ratings.add("1", "hasty", List.of())).hasMessageContaining("twice");
  }

  @Test
  void aSingleTagIsReplaced() {
    Rng rng = Rng.of(1, "single");
    double[][] scores = new double[ROWS][LABELS.size()];
    int[][] sets = new int[ROWS][];
    for (int row = 0; row < ROWS; row++) {
      Arrays.setAll(scores[row], label -> 0.01 * rng.nextDouble());
      scores[row][row % LABELS.size()] += 0.85;
      sets[row] = new int[] {(row % 7 == 0 ? row + 1 + rng.nextInt(5) : row) % LABELS.size()};
    }
    TaggedData data = TaggedData.of(NOTHING, LabelSets.ofIndices(LABELS, sets));

    Cleaning cleaning = Cleaner.defaults().withScores(Matrix.of(scores)).clean(data, RUN);

    assertThat(cleaning.isSingleLabel()).isTrue();
    assertThat(cleaning.notices())
        .map(Notice::toString)
        .anyMatch(notice -> notice.contains("every row has one tag"));
    for (int row = 0; row < ROWS; row++) {
      assertThat(cleaning.corrected().row(row))
          .as("row %d", row)
          .containsExactly(row % LABELS.size());
      Cleaning.Tag other = cleaning.replacement(row).orElseThrow();
      assertThat(other.label().equals(LABELS.get(row % LABELS.size()))).isEqualTo(row % 7 == 0);
      assertThat(other.probability() > 0.5).isEqualTo(row % 7 == 0);
    }
  }

  @Test
  void storedEvidenceJudgesAsAFreshCleaningDoes() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    EVIDENCE.save(out);
    Evidence stored = Evidence.load(new ByteArrayInputStream(out.toByteArray()), EVIDENCE.data());

    Cleaning again = Cleaner.defaults().withGold(gold(1, 50)).judge(stored, RUN.withThreads(2));
    Cleaning fresh = CLEANER.withGold(gold(1, 50)).clean(EVIDENCE.data(), RUN);

    assertThat(again.tags()).isEqualTo(fresh.tags());
    assertThat(again.missing()).isEqualTo(fresh.missing());
    assertThat(again.summary()).isEqualTo(fresh.summary());
    assertThatThrownBy(
            () ->
                Evidence.load(
                    new ByteArrayInputStream(out.toByteArray()), TaggedData.of(NOTHING, TRUTH)))
        .hasMessageContaining("other rows or tags");
  }

  @Test
  void badScoresAndGoldRowsAreNamed() {
    double[][] logits = chances();
    logits[4][1] = 2;
    assertThatThrownBy(() -> CLEANER.withScores(Matrix.of(logits)).score(EVIDENCE.data(), RUN))
        .hasMessageContaining("row \"5\" has 2.0 for \"b\"");
    assertThatThrownBy(
            () -> CLEANER.withGold(Gold.of(Map.of("x", List.of("a")))).judge(EVIDENCE, RUN))
        .hasMessageContaining("no row of `gold`");
    assertThat(
            CLEANER
                .withGold(Gold.of(Map.of("x", List.of("a"), "1", List.of("a", "aa"))))
                .judge(EVIDENCE, RUN)
                .notices())
        .map(Notice::toString)
        .anyMatch(notice -> notice.contains("1 of 2 gold rows"))
        .anyMatch(notice -> notice.contains("\"aa\""));
  }

  @Test
  void theTaggerLearnsTheTagsThatGoldRowsShowToBeMissing() {
    int[] some = IntStream.range(0, 400).toArray();
    LabelSets rarelyA = draw(6, (row, k) -> TRUTH.contains(row, k) ? (k == 0 ? 0.3 : 0.8) : 0);
    TaggedData data = TaggedData.of(Features.of(CHANCES), rarelyA).selectRows(some);
    Cleaner cleaner = Cleaner.defaults().withLearner(Learner.auto().withHiddenUnits(0));
    Features clearlyA = Features.of(new double[][] {{0.99, 0, 0, 0, 0, 0}});

    assertThat(cleaner.clean(data, RUN).tagger().predict(clearlyA).get(0, 0)).isLessThan(0.5);
    assertThat(cleaner.withGold(gold(1, 200)).clean(data, RUN).tagger().predict(clearlyA).get(0, 0))
        .isGreaterThan(0.7);
  }
}
