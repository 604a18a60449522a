package org.latens.labels;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.Names;
import org.latens.labels.internal.noise.Judgement;
import org.latens.labels.internal.noise.Scored;
import org.latens.labels.internal.noise.Testimony;

/** What a user should know about a cleaning. */
final class CleaningNotices {
  private static final int FEW_ROWS = 100;

  private CleaningNotices() {}

  /** What could not be judged, and why. */
  static void ofEvidence(Scored scored, Testimony testimony, Monitor monitor) {
    LabelSets given = testimony.given();
    int rows = given.rows();
    if (rows < FEW_ROWS) {
      monitor.notice(
          Notice.warning("with only %s rows, trust the order of tags more than the cut", rows));
    }
    int[] counts = given.counts();
    BitSet unjudged = scored.unjudgedLabels();
    name(given, label -> counts[label] == 0, "never given, so they cannot be learnt", monitor);
    name(
        given,
        label -> unjudged.get(label) && counts[label] == rows,
        "given to every row, so their tags could not be judged and are kept",
        monitor);
    name(
        given,
        label -> unjudged.get(label) && counts[label] < rows,
        "given fewer than %d times, too rarely to learn, so their tags could not be judged and are kept"
            .formatted(Scored.LEAST_EXAMPLES),
        monitor);
    if (scored.blankRows() > 0) {
      monitor.notice(
          Notice.warning(
              "%d of %d rows have no text or features, so their tags could not be judged and"
                  + " are kept",
              scored.blankRows(), rows));
    }
    testimony
        .votes()
        .ifPresent(
            votes ->
                monitor.notice(
                    Notice.routine(
                        "the checks",
                        "%d ratings by %d annotators are weighed by each one's reliability; a row's"
                            + " given tags are all that anyone gave it",
                        votes.byRow().stream().mapToInt(List::size).sum(),
                        votes.annotators().size())));
  }

  /** How the checks were used, and what they leave open. */
  static void ofChecks(Judgement judgement, List<Cleaning.FalseRate> rates, Monitor monitor) {
    Testimony testimony = judgement.testimony();
    if (judgement.isSingleLabel()) {
      monitor.notice(
          Notice.choice("every row has one tag, so each doubtful tag comes with a replacement"));
    }
    int added = 0;
    int disputed = 0;
    for (int row : testimony.checkedRows()) {
      for (int label : testimony.verdicts().yes().row(row)) {
        added += testimony.given().contains(row, label) ? 0 : 1;
      }
      disputed += testimony.disputed(row);
    }
    if (added > 0) {
      monitor.notice(
          Notice.routine(
              "the checks",
              "labels that were not given but have the verdict yes are added: %s",
              added));
    }
    if (disputed > 0) {
      monitor.notice(
          Notice.warning("verdicts that contradict a gold row, and win over it: %s", disputed));
    }
    if (testimony.falseShare().isPresent() && !judgement.usesStatedShare()) {
      monitor.notice(
          Notice.warning(
              "the checked tags rule out a `falseShare` of %s, so it is not used",
              testimony.falseShare().getAsDouble()));
    }
    long loose = rates.stream().filter(rate -> !rate.isPinnedDown()).count();
    if (loose > 0 && testimony.gold().isEmpty()) {
      monitor.notice(
          Notice.routine(
              "false rates",
              "the data cannot pin down the false rate of %d of %d labels: false tags that"
                  + " imitate true ones show only in rows that someone checks",
              loose,
              rates.size()));
    }
  }

  private static void name(LabelSets given, IntPredicate concerns, String what, Monitor monitor) {
    List<String> names =
        IntStream.range(0, given.labels()).filter(concerns).mapToObj(given.names()::get).toList();
    if (!names.isEmpty()) {
      monitor.notice(
          Notice.warning(
              "%d of %d labels are %s: %s",
              names.size(), given.labels(), what, Names.quote(names)));
    }
  }
}
