package org.latens.labels;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.noise.Audit;
import org.latens.labels.internal.noise.Interval;

/**
 * A label's share of false tags. The checked tags count exactly. The others' share gets a Wilson
 * interval, in which each verdict is one trial and the model's own opinion is worth a few. It is
 * worth fewer against a high rate, because a false tag that imitates true ones leaves no trace in
 * the candidates.
 */
record LabelFalseRate(String label, int given, double rate, double lower, double upper)
    implements Cleaning.FalseRate {
  private static final double TRIALS_AGAINST_LOW = 12;
  private static final double TRIALS_AGAINST_HIGH = 3;

  /** Verdicts on other labels test the same model, so they count in part, up to a limit. */
  private static final double TRIALS_PER_OTHER_VERDICT = 0.25;

  private static final double MOST_BORROWED_TRIALS = 40;

  static List<Cleaning.FalseRate> of(
      List<String> labels, Targets posterior, Set<Integer> goldRows) {
    Tags tags = posterior.tags();
    int[] checked = new int[labels.size()];
    int[] refuted = new int[labels.size()];
    double[] suspected = new double[labels.size()];
    for (int row = 0; row < tags.rows(); row++) {
      for (int tag = 0; tag < tags.candidates(row).length; tag++) {
        int label = tags.candidates(row)[tag];
        float probability = posterior.values(row)[tag];
        boolean known = tags.verdicts(row)[tag] != Tags.UNCHECKED || goldRows.contains(row);
        checked[label] += known ? 1 : 0;
        refuted[label] += known && probability == 0 ? 1 : 0;
        suspected[label] += known ? 0 : 1 - probability;
      }
    }
    int[] given = tags.counts();
    int verdicts = IntStream.of(checked).sum();
    return IntStream.range(0, labels.size())
        .mapToObj(k -> of(labels.get(k), given[k], checked[k], refuted[k], suspected[k], verdicts))
        .toList();
  }

  private static Cleaning.FalseRate of(
      String label, int given, int checked, int refuted, double suspected, int allVerdicts) {
    double trials =
        checked
            + Math.min(MOST_BORROWED_TRIALS, TRIALS_PER_OTHER_VERDICT * (allVerdicts - checked));
    int unchecked = given - checked;
    double share = suspected / Math.max(1, unchecked);
    // One trial's worth of suspicion may be the model's own error, so a small rate may be none.
    double against = trials + TRIALS_AGAINST_LOW;
    double lower = share <= 1 / against ? 0 : Interval.wilson(share - 1 / against, against).low();
    double upper = Interval.wilson(share, trials + TRIALS_AGAINST_HIGH).high();
    double total = Math.max(1, given);
    return new LabelFalseRate(
        label,
        given,
        (refuted + share * unchecked) / total,
        (refuted + Math.max(0, lower) * unchecked) / total,
        (refuted + Math.min(1, upper) * unchecked) / total);
  }

  @Override
  public boolean isPinnedDown() {
    return upper - lower <= Audit.SETTLED_WIDTH;
  }
}
