package org.latens.labels.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.inference.TTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.labels.Learner;
import org.latens.labels.Scaling;
import org.latens.labels.Tagger;
import org.latens.labels.study.Study.Selection;
import org.latens.labels.study.StudyResult.Case;
import org.latens.labels.study.StudyResult.Cell;
import org.latens.labels.study.StudyResult.Outcome;

final class StudyTest {
  private static final Run RUN = Run.defaults().withThreads(1);
  private static final StudyData DATA = Cases.invented("first", 160, 4, 1);
  private static final Learner GOOD = Learner.named("pml-ni");

  /** The trace penalty removes every weight, so all labels tie. */
  private static final Learner BLIND = GOOD.withParameter("beta", 1e6).withParameter("gamma", 1e6);

  private static final Study STUDY =
      Study.defaults().withLearners(List.of("blind", "good"), List.of(BLIND, GOOD)).withFolds(4);

  @TempDir private Path folder;

  private static Cell cell(StudyResult result, String method) {
    return result.cell(result.cases().get(0), method, Metric.AVERAGE_PRECISION);
  }

  @Test
  void agreesWithDoingOneFoldByHand() {
    Features features = DATA.data().features();
    TaggedData noisy = TaggedData.of(features, Noise.gamma(100).apply(features, DATA.truth(), 1));
    Folds folds = Folds.random(160, 4, 1);
    Tagger tagger = GOOD.fit(noisy.selectRows(folds.trainingRows(2)), RUN);
    int[] test = folds.testRows(2);
    Evaluation byHand =
        Metrics.defaults()
            .evaluate(tagger.predict(features.selectRows(test)), DATA.truth().selectRows(test));
    StudyResult result = STUDY.run(List.of(DATA), RUN);
    assertThat(cell(result, "good").values()[2]).isEqualTo(byHand.get(Metric.AVERAGE_PRECISION));
    assertThat(result.cases().get(0).noLabelHammingLoss().values()[2])
        .isCloseTo(byHand.noLabelHammingLoss(), within(1e-12));
    assertThat(cell(STUDY.run(List.of(DATA), RUN.withThreads(2)), "good").values())
        .isEqualTo(cell(result, "good").values());
  }

  @Test
  void testsEachMethodAgainstTheReference() {
    Study study = STUDY.withNoise(List.of(Noise.gamma(50), Noise.flip(0.1)));
    StudyResult result = study.run(List.of(DATA), RUN);
    assertThat(result.cases())
        .extracting(Case::title)
        .containsExactly("first gamma:50", "first flip:0.1");
    double expected =
        TTest.withDefaults()
            .pairedTest(cell(result, "good").values(), cell(result, "blind").values())
            .getPValue();
    assertThat(cell(result, "blind").pValue()).isCloseTo(expected, within(1e-12));
    assertThat(cell(result, "good").outcome()).isEqualTo(Outcome.UNTESTED);
    assertThat(result.count(Outcome.WIN, "blind", Metric.AVERAGE_PRECISION)).isEqualTo(2);
    assertThat(result.count(Outcome.WIN, "blind", Metric.COVERAGE)).isEqualTo(2);
    assertThat(result.rankTest(Metric.COVERAGE).orElseThrow().meanRank("good")).isEqualTo(1);
    assertThat(
            study
                .withReference("blind")
                .run(List.of(DATA), RUN)
                .count(Outcome.LOSS, "good", Metric.COVERAGE))
        .isEqualTo(2);
  }

  @Test
  void callsEqualMethodsATie() {
    StudyResult result =
        STUDY.withLearners(List.of("a", "b"), List.of(GOOD, GOOD)).run(List.of(DATA), RUN);
    assertThat(cell(result, "a").outcome()).isEqualTo(Outcome.TIE);
    assertThat(result.rankTest(Metric.COVERAGE)).isEmpty();
  }

  @Test
  void runsTheFirstFoldsOfASlowMethod() {
    StudyResult result = STUDY.withFoldLimit("good", 2).run(List.of(DATA), RUN);
    assertThat(cell(STUDY.run(List.of(DATA), RUN), "good").values())
        .startsWith(cell(result, "good").values());
    assertThat(List.of(cell(result, "good").folds(), cell(result, "blind").folds()))
        .containsExactly(2, 4);
    assertThat(result.notices())
        .map(Notice::toString)
        .anyMatch(text -> text.contains("good ran the first 2 of 4"));
  }

  @Test
  void resumesAfterAnInterruption() throws IOException {
    Study study = STUDY.withCheckpoints(folder);
    Monitor killer =
        new Monitor() {
          @Override
          public void notice(Notice notice) {}

          @Override
          public void progress(String stage, long done, long total) {
            if (done == 3) {
              throw new IllegalStateException("killed");
            }
          }
        };
    assertThatThrownBy(() -> study.run(List.of(DATA), RUN.withMonitor(killer)))
        .hasMessage("killed");
    List<Path> early = savedFiles();
    assertThat(early).hasSize(3);
    for (Path file : early) {
      Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }
    assertThat(cell(study.run(List.of(DATA), RUN), "good").values())
        .isEqualTo(cell(STUDY.run(List.of(DATA), RUN), "good").values());
    assertThat(savedFiles()).hasSize(8);
    assertThat(early).allMatch(file -> file.toFile().lastModified() == 0);
  }

  @Test
  void neverReusesAFoldWithOtherInputs() {
    Study study = STUDY.withLearners(List.of("good"), List.of(GOOD)).withCheckpoints(folder);
    study.run(List.of(DATA), RUN);
    assertThat(savedFolds(study, DATA, RUN)).isEqualTo(4);
    assertThat(savedFolds(study, DATA, RUN.withSeed(2))).isZero();
    Features others = Cases.invented("first", 160, 4, 2).data().features();
    assertThat(savedFolds(study, StudyData.clean("first", others, DATA.truth()), RUN)).isZero();
    assertThat(savedFolds(study, DATA.withFolds(Folds.random(160, 4, 9)), RUN)).isZero();
    for (Study changed :
        List.of(
            study.withNoise(List.of(Noise.gamma(150))),
            study.withFolds(5),
            study.withStratification(true),
            study.withHeldOutShare(0.1),
            study.withTopLabels(3),
            study.withConvention(Convention.SKLEARN),
            study.withLearners(List.of("good"), List.of(GOOD.withParameter("lambda", 3))),
            study.withLearners(List.of("good"), List.of(GOOD.withScaling(Scaling.NONE))))) {
      assertThat(savedFolds(changed, DATA, RUN)).isZero();
    }
    study.withHeldOutShare(0.1).run(List.of(DATA), RUN);
    assertThat(savedFolds(study.withSelection(Selection.HELD_OUT_TRUTH), DATA, RUN)).isZero();
  }

  @Test
  void runsADamagedFoldAgain() throws IOException {
    Study study = STUDY.withCheckpoints(folder);
    double[] before = cell(study.run(List.of(DATA), RUN), "good").values();
    for (UnaryOperator<String> damage :
        List.<UnaryOperator<String>>of(
            text -> text.substring(0, text.length() / 2),
            text -> text.replace("\"average-precision\": ", "\"average-precision\": -"))) {
      for (Path file : savedFiles()) {
        Files.writeString(file, damage.apply(Files.readString(file)));
      }
      assertThat(savedFolds(study, DATA, RUN)).isZero();
      assertThat(cell(study.run(List.of(DATA), RUN), "good").values()).isEqualTo(before);
    }
  }

  @Test
  void showsALearnerNoTruthButThatOfHeldOutRows() {
    Features features = DATA.data().features();
    TaggedData noisy = TaggedData.of(features, Noise.extra(1).apply(features, DATA.truth(), 1));
    Folds folds = Folds.random(160, 4, 0.2, 1);
    Study study = STUDY.withMethods(List.of("pml-md")).withFoldLimit(1);
    BiFunction<Selection, int[], Double> withoutTruthOf =
        (selection, rows) -> {
          int[][] sets = IntStream.range(0, 160).mapToObj(DATA.truth()::row).toArray(int[][]::new);
          Arrays.stream(rows).forEach(row -> sets[row] = new int[] {0});
          LabelSets truth = LabelSets.ofIndices(DATA.truth().names(), sets);
          StudyData data = StudyData.of("real", noisy, truth).withFolds(folds);
          return cell(study.withSelection(selection).run(List.of(data), RUN), "pml-md").mean();
        };
    double aided = withoutTruthOf.apply(Selection.HELD_OUT_TRUTH, new int[0]);
    assertThat(withoutTruthOf.apply(Selection.HELD_OUT_TRUTH, folds.trainingRows(0)))
        .isEqualTo(aided);
    assertThat(withoutTruthOf.apply(Selection.HELD_OUT_TRUTH, folds.heldOutRows()))
        .isLessThan(aided);
    assertThat(withoutTruthOf.apply(Selection.CANDIDATES, folds.heldOutRows()))
        .isEqualTo(withoutTruthOf.apply(Selection.CANDIDATES, new int[0]));
  }

  @Test
  void thePapersProtocolCutsAndCorruptsOnlyCleanData() {
    StudyData clean = Cases.invented("clean", 100, 20, 1);
    Features features = clean.data().features();
    TaggedData noisy = TaggedData.of(features, Noise.extra(1).apply(features, clean.truth(), 1));
    StudyResult plan =
        Study.paper().saved(List.of(clean, StudyData.of("real", noisy, clean.truth())), RUN);
    assertThat(plan.cases()).extracting(Case::labels).containsExactly(15, 15, 15, 15, 20);
    assertThat(plan.cases())
        .extracting(row -> row.noise().level())
        .containsExactly(100.0, 150.0, 200.0, 250.0, 0.0);
    assertThat(plan.cases().get(4).split().heldOutRows()).hasSize(10);
    assertThat(plan.reference()).isEqualTo("pard");
  }

  @Test
  void explainsWhatItCannotRun() {
    assertThatThrownBy(() -> STUDY.withFoldLimit("god", 1).run(List.of(DATA), RUN))
        .hasMessageContainingAll("\"god\"", "\"good\"");
    assertThatThrownBy(() -> STUDY.withFolds(161).run(List.of(DATA), RUN))
        .hasMessageContainingAll("first", "161", "160");
    assertThatThrownBy(
            () ->
                STUDY
                    .withSelection(Selection.HELD_OUT_TRUTH)
                    .withHeldOutShare(0)
                    .run(List.of(DATA), RUN))
        .hasMessageContaining("no row is held out");
  }

  private static int savedFolds(Study study, StudyData data, Run run) {
    return cell(study.saved(List.of(data), run), "good").folds();
  }

  private List<Path> savedFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
