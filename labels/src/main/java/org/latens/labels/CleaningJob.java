package org.latens.labels;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Matrix;
import org.latens.core.Message;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Memory;
import org.latens.labels.internal.data.Verified;
import org.latens.labels.internal.features.SentenceStore;
import org.latens.labels.internal.job.Findings;
import org.latens.labels.internal.job.InputDigest;
import org.latens.labels.internal.job.ScoringJob;
import org.latens.labels.internal.job.Tasks;
import org.latens.labels.internal.model.Model;
import org.latens.labels.internal.noise.Annotations;
import org.latens.labels.internal.posterior.Checks;
import org.latens.labels.internal.posterior.Judgement;
import org.latens.labels.internal.store.ModelFile;
import org.latens.labels.internal.votes.Votes;

/** One run of the cleaner, or of one of its two steps. */
final class CleaningJob {
  private final Cleaner.Plan plan;
  private final TaggedData data;
  private final Verdicts verdicts;
  private final Run run;

  /** What concerns the checks is kept apart, since evidence outlives them. */
  private final Notices ofChecks;

  private final Verified verified;
  private final SortedMap<Integer, int[]> gold;
  private final Optional<Votes> votes;

  CleaningJob(Cleaner.Plan plan, TaggedData data, Run run) {
    if (data.rows() < 2) {
      throw new InputException(
          "cleaning judges each row by the others, so it needs at least 2 rows, but the data has "
              + data.rows());
    }
    this.plan = plan;
    this.data = data;
    this.run = run;
    verdicts = plan.learner.verdicts().updatedWith(plan.verdicts);
    ofChecks = new Notices(run.monitor());
    verified = verdicts.locate(data, ofChecks);
    gold = plan.gold.locate(data, ofChecks);
    votes = plan.ratings.locate(data);
  }

  Cleaning clean() {
    CleaningResult result = judge(score());
    result.labelNetwork(); // Now, so that its notices and progress reach the monitor in time.
    return result;
  }

  Evidence score() {
    Notices notices = new Notices(run.monitor());
    Annotations annotations = annotations(notices);
    if (!annotations.needsLearner()) {
      notices.notice(
          Notice.choice(
              "the rows have no features, so they are judged by %s alone, and no tagger is trained",
              plan.scores == null ? Message.plain("their ratings") : Message.setting("scores")));
    }
    requireTaggerRows(annotations);
    String inputs = inputs(annotations);
    Optional<Evidence> earlier =
        Optional.ofNullable(plan.earlier).filter(had -> had.origin.scores().equals(inputs));
    earlier.ifPresent(had -> had.noticesOfScores().forEach(notices::notice));
    ScoringJob job =
        new ScoringJob(
            plan.learner.settings(),
            data,
            annotations,
            earlier.map(had -> had.findings),
            run.withMonitor(notices));
    Findings findings = job.findings();
    CleaningNotices.ofEvidence(findings.scored(), annotations, notices);
    int ofScores = lasting(notices).size();
    Checks checks = checks(annotations.oneClass());
    Optional<Tagger> kept =
        earlier
            .filter(had -> plan.wantsTagger)
            .flatMap(
                had ->
                    Optional.ofNullable(had.tagger)
                        .filter(tagger -> origin(tagger, checks).equals(had.origin.tagger())));
    earlier.filter(had -> kept.isPresent()).ifPresent(had -> had.notices.forEach(notices::notice));
    earlier.ifPresent(had -> CleaningNotices.ofReuse(kept.isPresent(), ofChecks));
    Trained trained =
        kept.isPresent() ? new Trained(kept, findings) : train(job, annotations, checks);
    String ofTagger = trained.tagger.map(tagger -> origin(tagger, checks)).orElse("");
    List<Notice> lasting = lasting(notices);
    Evidence.Origin origin = new Evidence.Origin(inputs, ofTagger, lasting.size() - ofScores);
    return new Evidence(data, trained.findings, trained.tagger.orElse(null), lasting, origin);
  }

  /** What an earlier run spared this one is no fact about the data. */
  private static List<Notice> lasting(Notices notices) {
    return notices.heard().stream()
        .filter(one -> !one.topic().equals(SentenceStore.REUSE))
        .toList();
  }

  boolean wouldRepeat(Evidence evidence) {
    return evidence.origin.scores().equals(inputs(annotations(Monitor.SILENT)));
  }

  private Annotations annotations(Monitor monitor) {
    boolean oneClass =
        Tasks.hasOneClass(plan.learner.settings(), data.candidates(), votes, monitor);
    return new Annotations(
        data.candidates(),
        oneClass,
        votes(oneClass),
        Optional.ofNullable(plan.scores).map(this::probabilities),
        blankRows(data.features()));
  }

  private String inputs(Annotations annotations) {
    return InputDigest.ofScores(plan.learner.settings(), data, annotations, run.seed());
  }

  /**
   * A tagger is kept in a file of its own, which may have been replaced, so its bytes count too.
   */
  private String origin(Tagger tagger, Checks checks) {
    return InputDigest.ofTagger(checks, plan.taggerRows)
        + " "
        + ModelFile.checksum(tagger.model().withReading(Map.of()).toPart());
  }

  private void requireTaggerRows(Annotations annotations) {
    int[] some = plan.taggerRows;
    if (some != null) {
      Arguments.between("a row for the tagger", some[0], 0, data.rows() - 1);
      Arguments.between("a row for the tagger", some[some.length - 1], 0, data.rows() - 1);
      Arguments.atLeast(
          "labelled rows for the tagger", annotations.select(some).labelledRows().length, 2);
    }
  }

  private record Trained(Optional<Tagger> tagger, Findings findings) {}

  /** For some rows, all the steps are taken once more. Their notices would repeat those of all. */
  private Trained train(ScoringJob job, Annotations annotations, Checks checks) {
    int[] rows = plan.taggerRows;
    if (!plan.wantsTagger || rows == null) {
      Optional<Model> model = plan.wantsTagger ? job.tagger(checks) : Optional.empty();
      return new Trained(model.map(Tagger::new), job.findings().withoutSubset());
    }
    TaggedData some = data.selectRows(rows);
    ScoringJob own =
        new ScoringJob(
            plan.learner.settings(),
            some,
            annotations.select(rows),
            job.findings().of(rows, some.candidates()),
            run.withMonitor(progressOnly()));
    return new Trained(
        own.tagger(checks.select(rows)).map(Tagger::new),
        job.findings().withSubset(rows, own.findings()));
  }

  private Monitor progressOnly() {
    return new Monitor() {
      @Override
      public void notice(Notice repeated) {}

      @Override
      public void progress(String stage, long done, long total) {
        run.monitor().progress(stage, done, total);
      }
    };
  }

  CleaningResult judge(Evidence evidence) {
    boolean oneClass = evidence.findings.scored().hasOneClass();
    Judgement judgement = new Judgement(evidence.findings.scored(), checks(oneClass), run);
    CleaningResult result =
        new CleaningResult(
            evidence,
            judgement,
            new CleaningResult.Inputs(plan.cut, verdicts, plan.gold, votes(oneClass)),
            run,
            ofChecks);
    CleaningNotices.ofChecks(judgement, result.falseRates(), ofChecks);
    return result;
  }

  private Optional<Votes> votes(boolean oneClass) {
    return oneClass ? votes.map(Votes::withoutSkips) : votes;
  }

  /** Gold rows can show that rows have several labels, unless the user has said otherwise. */
  private Checks checks(boolean oneClass) {
    boolean isSet = plan.learner.settings().oneClass().isPresent();
    return new Checks(
        data.candidates(),
        verified,
        gold,
        plan.falseShare,
        oneClass && (isSet || Tasks.allowOneClass(gold.values())));
  }

  private float[][] probabilities(Matrix scores) {
    Arguments.sameCount(Message.of("rows of `scores`"), scores.rows(), data.rows());
    Arguments.sameCount(
        Message.of("columns of `scores`"), scores.columns(), data.candidates().labels());
    Memory.require(Message.of("judging by `scores`"), 8.0 * scores.rows() * scores.columns());
    float[][] rows = new float[scores.rows()][scores.columns()];
    for (int row = 0; row < rows.length; row++) {
      double[] values = scores.row(row);
      for (int label = 0; label < values.length; label++) {
        if (!(values[label] >= 0 && values[label] <= 1)) {
          throw InputException.of(
              "`scores` must be probabilities from 0 to 1, but row \"%s\" has %s for \"%s\"",
              data.features().ids().get(row), values[label], data.candidates().names().get(label));
        }
        rows[row][label] = (float) values[label];
      }
    }
    return rows;
  }

  /**
   * The rows without a text, a category or a number. In sparse data a zero is no number. A row
   * whose picture cannot be read counts too: its tags may be about that.
   */
  private static BitSet blankRows(Features features) {
    Matrix numbers = features.numeric();
    List<Column.Text> words =
        Stream.concat(features.texts().stream(), features.categories().stream()).toList();
    BitSet blank = new BitSet();
    for (int row = 0; row < features.rows(); row++) {
      int at = row;
      // Of the values that are not zero: all, and those that are not missing.
      int[] found = new int[2];
      numbers.forEachNonZero(
          row,
          (column, value) -> {
            found[0]++;
            found[1] += Double.isNaN(value) ? 0 : 1;
          });
      boolean hasNoOther =
          found[1] == 0
              && (numbers.isSparse() || found[0] == numbers.columns())
              && words.stream()
                  .allMatch(text -> Objects.requireNonNullElse(text.get(at), "").isBlank());
      blank.set(
          row,
          features
              .pictures()
              .flatMap(
                  pictures ->
                      pictures
                          .vectors()
                          .map(
                              vectors ->
                                  !vectors.has(at) && (hasNoOther || pictures.nameOf(at) != null)))
              .orElse(hasNoOther));
    }
    return blank;
  }
}
