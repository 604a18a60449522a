package org.latens.labels;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.Matrix;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Memory;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.job.CrossFitting;
import org.latens.labels.internal.job.Fitting;
import org.latens.labels.internal.job.Methods;
import org.latens.labels.internal.methods.JudgingMethod;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.noise.Judgement;
import org.latens.labels.internal.noise.Scored;
import org.latens.labels.internal.noise.Scoring;
import org.latens.labels.internal.noise.Testimony;

/** One run of the cleaner, or of one of its two steps. */
final class CleaningJob {
  private final Cleaner.Plan plan;
  private final TaggedData data;
  private final Verdicts verdicts;
  private final Run run;

  /** What concerns the checks is kept apart, since evidence outlives them. */
  private final Notices ofChecks;

  private final Testimony testimony;

  CleaningJob(Cleaner.Plan plan, TaggedData data, Run run) {
    if (data.rows() < 2) {
      throw new InputException(
          "cleaning judges each row by the others, so it needs at least 2 rows, but there are "
              + data.rows());
    }
    this.plan = plan;
    this.data = data;
    this.run = run;
    verdicts = plan.learner.verdicts().updatedWith(plan.verdicts);
    ofChecks = new Notices(run.monitor());
    testimony =
        new Testimony(
            data.candidates(),
            verdicts.locate(data, ofChecks),
            plan.gold.locate(data, ofChecks),
            plan.falseShare,
            plan.ratings.locate(data),
            List.of(),
            new BitSet());
  }

  Cleaning clean() {
    CleaningResult result = judge(score());
    result.labelNetwork(); // Now, so that its notices and progress reach the monitor in time.
    return result;
  }

  Evidence score() {
    Notices notices = new Notices(run.monitor());
    Run heard = run.withMonitor(notices);
    List<float[][]> ownScores =
        plan.scores == null ? List.of() : List.<float[][]>of(probabilities(plan.scores));
    Testimony all = testimony.withSources(ownScores, blankRows(data.features()));
    Scored scored;
    Tagger tagger = null;
    if (!ownScores.isEmpty() && all.blankRows().cardinality() == data.rows()) {
      notices.notice(
          Notice.choice(
              "the rows have no features, so they are judged by `scores` alone, and no tagger"
                  + " is trained"));
      scored = Scoring.of(List.of(), Rows.dense(0, new float[data.rows()][0]), all, heard);
    } else {
      Settings settings = Fitting.settingsOf(plan.learner);
      Fitting.Encoded encoded = Fitting.encode(settings, data, all.allVerdicts(), null, heard);
      JudgingMethod.Judged judged =
          Methods.named(settings.method()) instanceof JudgingMethod method
              ? method.fitAndJudge(encoded.training(), all, settings, heard)
              : CrossFitting.fitAndJudge(encoded.training(), all, settings, heard);
      List<String> labels = data.candidates().names();
      tagger = new Tagger(Fitting.model(settings, encoded.encoder(), labels, judged.fit(), heard));
      scored = judged.judgement().scored();
    }
    CleaningNotices.ofEvidence(scored, all, notices);
    return new Evidence(data, scored, tagger, notices.heard());
  }

  CleaningResult judge(Evidence evidence) {
    Judgement judgement = new Judgement(evidence.scored, testimony, run);
    CleaningResult result =
        new CleaningResult(evidence, judgement, plan.cut, verdicts, plan.gold, run, ofChecks);
    CleaningNotices.ofChecks(judgement, result.falseRates(), ofChecks);
    return result;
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

  /** The rows without a text, a category or a number. In sparse data a zero is no number. */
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
      blank.set(
          row,
          found[1] == 0
              && (numbers.isSparse() || found[0] == numbers.columns())
              && words.stream()
                  .allMatch(text -> Objects.requireNonNullElse(text.get(at), "").isBlank()));
    }
    return blank;
  }
}
