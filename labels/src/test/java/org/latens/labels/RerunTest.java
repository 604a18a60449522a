package org.latens.labels;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.labels.text.SentenceEncoder;

/** A cleaning that is offered an earlier one gives what it would have given alone. */
class RerunTest {
  private static final Planted SET = Planted.dense(200, 3);
  private static final TaggedData DATA = SET.data();
  private static final Run RUN = Run.defaults();
  private static final Verdicts CHECKS =
      Verdicts.ofRows(DATA.selectRows(first(40)), SET.truth().selectRows(first(40)));

  private static final class Listener implements Monitor {
    final Set<String> stages = ConcurrentHashMap.newKeySet();
    final List<Notice> notices = new CopyOnWriteArrayList<>();

    @Override
    public void notice(Notice notice) {
      notices.add(notice);
    }

    @Override
    public void progress(String stage, long done, long total) {
      stages.add(stage);
    }
  }

  private static int[] first(int rows) {
    return IntStream.range(0, rows).toArray();
  }

  private static byte[] bytes(Evidence evidence) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    evidence.save(out);
    return out.toByteArray();
  }

  private static Evidence reloaded(Evidence evidence, TaggedData data) throws IOException {
    return Evidence.load(new ByteArrayInputStream(bytes(evidence)), data);
  }

  /** Scores with and without the earlier evidence, and says what the first way did. */
  private static Listener rerun(Cleaner cleaner, Evidence earlier, TaggedData data)
      throws IOException {
    Listener heard = new Listener();
    Evidence again =
        cleaner.withEarlier(reloaded(earlier, data)).score(data, RUN.withMonitor(heard));
    assertThat(bytes(again)).isEqualTo(bytes(cleaner.score(data, RUN.withThreads(1))));
    return heard;
  }

  @Test
  void onlyTheWorkThatChangedIsDone() throws IOException {
    for (String method : List.of("auto", "ridge")) {
      Cleaner cleaner = Cleaner.defaults().withLearner(Learner.named(method));
      Evidence first = cleaner.score(DATA, RUN);

      Listener same = rerun(cleaner.withCut(0.3), first, DATA);
      assertThat(same.stages).isEmpty();
      assertThat(same.notices.toString()).contains("reused the scores and the tagger of");
      assertThat(rerun(cleaner.withVerdicts(CHECKS).withoutTagger(), first, DATA).stages).isEmpty();

      Listener checked = rerun(cleaner.withVerdicts(CHECKS), first, DATA);
      assertThat(checked.stages).doesNotContain("weighing tags", "scoring held-out folds");
      assertThat(checked.notices.toString()).contains("reused the scores of");
      assertThat(rerun(cleaner, cleaner.withoutTagger().score(DATA, RUN), DATA).stages)
          .doesNotContain("weighing tags", "scoring held-out folds");
    }
  }

  @Test
  void theScoresOfATaggersOwnRowsAreReusedForThoseRowsAlone() throws IOException {
    Cleaner split = Cleaner.defaults().withTaggerRows(first(100));
    Evidence first = split.score(DATA, RUN);

    assertThat(rerun(split, first, DATA).stages).isEmpty();
    assertThat(rerun(split.withoutTagger(), first, DATA).stages).isEmpty();
    assertThat(rerun(split.withVerdicts(CHECKS), first, DATA).stages)
        .doesNotContain("weighing tags");
    assertThat(rerun(split.withTaggerRows(first(99)), first, DATA).stages)
        .contains("weighing tags");
    assertThat(rerun(Cleaner.defaults(), first, DATA).stages).doesNotContain("weighing tags");
  }

  @Test
  void aNoticeOfTheSecondFitLastsAsLongAsItsTagger() throws IOException {
    Cleaner cleaner = Cleaner.defaults().withLearner(Learner.named("pml-md"));
    Verdicts few = Verdicts.ofRows(DATA.selectRows(first(19)), SET.truth().selectRows(first(19)));
    Listener heard = new Listener();
    Cleaning checked = cleaner.withVerdicts(few).clean(DATA, RUN.withMonitor(heard));
    assertThat(checked.evidence().origin.taggerNotices()).isPositive();
    assertThat(checked.notices()).containsExactlyInAnyOrderElementsOf(heard.notices);
    rerun(cleaner.withVerdicts(few), checked.evidence(), DATA);
    rerun(cleaner, checked.evidence(), DATA);
  }

  @Test
  void aTaggerIsTrainedAgainIfItsChecksRowsOrBytesDiffer() throws IOException {
    Cleaner cleaner = Cleaner.defaults();
    Evidence first = cleaner.score(DATA, RUN);
    Tagger other = Learner.named("ridge").fit(DATA);

    for (Listener heard :
        List.of(
            rerun(cleaner, first.withTagger(other), DATA),
            rerun(cleaner.withFalseShare(0.1), first, DATA),
            rerun(cleaner.withGold(Gold.of(Map.of("1", List.of("a")))), first, DATA),
            rerun(cleaner.withTaggerRows(first(100)), first, DATA))) {
      assertThat(heard.notices.toString()).contains("reused the scores of");
    }
  }

  @Test
  void aCheckMayLabelARowThatTheScoringModelsNeverLearnt() throws IOException {
    int[][] classes = new int[DATA.rows()][];
    Arrays.setAll(
        classes,
        row ->
            row % 10 == 0
                ? new int[0]
                : new int[] {DATA.features().numeric().get(row, 0) > 0 ? 0 : 1});
    TaggedData data = DATA.withCandidates(LabelSets.ofIndices(List.of("a", "b"), classes));
    Cleaner checked =
        Cleaner.defaults().withVerdicts(Verdicts.builder().add("1", "a", true).build());

    assertThat(rerun(checked, Cleaner.defaults().score(data, RUN), data).stages)
        .contains("training networks")
        .doesNotContain("weighing tags");
  }

  @Test
  void anyChangeInTheDataOrSettingsEndsTheReuse() throws IOException {
    Cleaner cleaner = Cleaner.defaults().withoutTagger();
    Evidence first = cleaner.score(DATA, RUN);
    double[][] moved = Planted.rows(DATA.features().numeric());
    moved[199][6] = Math.nextUp(moved[199][6]);
    String[] halves = IntStream.range(0, 200).mapToObj(row -> "g" + row / 2).toArray(String[]::new);
    Column.Text column = Column.text("kind", halves);
    Ratings.Builder ratings = Ratings.builder();
    for (int row = 0; row < DATA.rows(); row++) {
      ratings.add(
          DATA.features().ids().get(row),
          "first",
          Arrays.stream(DATA.candidates().row(row)).mapToObj(Planted.LABELS::get).toList());
    }
    Map<String, Boolean> reusable = new LinkedHashMap<>();

    Map.of(
            "a value", DATA.withFeatures(Features.of(moved)),
            "a category", DATA.withFeatures(DATA.features().withCategories(List.of(column))),
            "a text", DATA.withFeatures(DATA.features().withTexts(List.of(column))),
            "groups", DATA.withGroups(column))
        .forEach(
            (change, data) ->
                reusable.put(
                    change,
                    cleaner.canReuse(
                        new Evidence(data, first.findings, null, List.of(), first.origin), RUN)));
    Map.of(
            "method", cleaner.withLearner(Learner.named("ridge")),
            "units", cleaner.withLearner(Learner.auto().withHiddenUnits(8)),
            "epochs", cleaner.withLearner(Learner.auto().withEpochs(2)),
            "scaling", cleaner.withLearner(Learner.auto().withScaling(Scaling.NONE)),
            "ratings", cleaner.withRatings(ratings.build()),
            "scores", cleaner.withScores(Matrix.of(new double[200][4])))
        .forEach((change, other) -> reusable.put(change, other.canReuse(first, RUN)));
    reusable.put("seed", cleaner.canReuse(first, RUN.withSeed(RUN.seed() + 1)));

    assertThat(reusable).doesNotContainValue(true);
    assertThat(cleaner.withVerdicts(CHECKS).canReuse(reloaded(first, DATA), RUN.withThreads(1)))
        .isTrue();
    Listener heard = rerun(cleaner, first, DATA.withFeatures(Features.of(moved)));
    assertThat(heard.stages).contains("weighing tags");
    assertThat(heard.notices.toString()).doesNotContain("reused");
  }

  @Test
  void theFirstRunsNoticesAreGivenAgainWithTheirSettings() throws IOException {
    Cleaner cleaner =
        Cleaner.defaults().withLearner(Learner.auto().withEncoder(new Counting("one")));
    Listener first = new Listener();
    Evidence evidence = cleaner.score(DATA, RUN.withMonitor(first));

    assertThat(first.notices).anyMatch(one -> one.message().settings().contains("encoder"));
    assertThat(rerun(cleaner, evidence, DATA).notices)
        .containsAll(first.notices)
        .hasSize(first.notices.size() + 1);
  }

  private record Counting(String fingerprint, List<String> asked) implements SentenceEncoder {
    Counting(String fingerprint) {
      this(fingerprint, new CopyOnWriteArrayList<>());
    }

    @Override
    public String name() {
      return "counting";
    }

    @Override
    public float[] embed(String text) {
      asked.add(text);
      return new float[] {text.length(), text.hashCode() % 7, fingerprint.length()};
    }

    List<String> rows() {
      return asked.stream().filter(text -> text.startsWith("row")).toList();
    }
  }

  @Test
  void aTextIsEncodedOnceByEachEncoder(@TempDir Path folder) throws IOException {
    String[] texts = IntStream.range(0, 200).mapToObj(row -> "row " + row).toArray(String[]::new);
    List<Counting> encoders = new ArrayList<>();
    List<Evidence> results = new ArrayList<>();
    List<Listener> heard = new ArrayList<>();

    for (String fingerprint : List.of("one", "one", "another")) {
      Counting encoder = new Counting(fingerprint);
      Listener listener = new Listener();
      TaggedData data =
          DATA.withFeatures(DATA.features().withTexts(List.of(Column.text("text", texts))));
      Learner learner = Learner.auto().withEncoder(encoder);
      Cleaner keeping = Cleaner.defaults().withLearner(learner.withVectorsKeptIn(folder));
      if (!results.isEmpty()) {
        assertThat(keeping.canReuse(results.get(results.size() - 1), RUN))
            .isEqualTo(fingerprint.equals("one"));
      }
      results.add(keeping.score(data, RUN.withMonitor(listener)));
      Cleaner plain =
          Cleaner.defaults().withLearner(Learner.auto().withEncoder(new Counting(fingerprint)));
      assertThat(bytes(results.get(results.size() - 1))).isEqualTo(bytes(plain.score(data, RUN)));
      encoders.add(encoder);
      heard.add(listener);
      texts[5] = "row five";
    }

    assertThat(encoders.get(0).rows()).hasSize(200);
    assertThat(encoders.get(1).rows()).containsExactly("row five");
    assertThat(encoders.get(2).rows()).hasSize(200);
    assertThat(heard)
        .extracting(one -> one.notices.toString().contains("reused the sentence vectors"))
        .containsExactly(false, true, false);
  }
}
