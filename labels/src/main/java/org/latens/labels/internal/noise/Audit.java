package org.latens.labels.internal.noise;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.LabelSets;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Tags;

/**
 * The share of given tags that are false, and of true tags that are missing. Gold rows are a random
 * sample, so the mean error of the probabilities there corrects their sum over the other rows
 * without bias, however poor they are (prediction-powered inference; Angelopoulos and others,
 * 2023).
 */
public record Audit(Interval falseShare, Interval missingShare, int goldRows, int rowsToSettle) {
  /** A range no wider than this counts as settled. */
  public static final double SETTLED_WIDTH = 0.2;

  /** So many independent tags settle any share. */
  private static final int TAGS_TO_SETTLE = 100;

  /** On data without false tags, the label-set model has found up to this share. */
  private static final double SLIPS_BY_CHANCE = 0.1;

  /** Fewer gold rows cannot say how good the probabilities are, and are only counted. */
  private static final int LEAST_ROWS_TO_PREDICT = 20;

  private static final int FOLDS = 5;

  /** The numbers of false, kept and missing tags in some rows, known or expected. */
  record Counts(double refuted, double kept, double missing) implements Serializable {
    static final Counts NONE = new Counts(0, 0, 0);

    Counts plus(double times, Counts other) {
      return new Counts(
          refuted + times * other.refuted,
          kept + times * other.kept,
          missing + times * other.missing);
    }

    double errors(boolean ofMissing) {
      return ofMissing ? missing : refuted;
    }

    double total(boolean ofMissing) {
      return errors(ofMissing) + kept;
    }
  }

  /**
   * What an audit needs to know of some rows. The totals of a cluster's blocks add up.
   *
   * @param visible how many of the tags the label-set model takes for false
   * @param known what the checks say
   * @param counted the same for each gold row, and {@code predicted} what was expected there
   * @param rest what is expected in the other rows, if there are gold rows
   */
  public record Totals(
      long rows,
      double tags,
      double visible,
      Counts known,
      List<Counts> counted,
      List<Counts> predicted,
      Counts rest)
      implements Serializable {
    public Totals plus(Totals other) {
      return new Totals(
          rows + other.rows,
          tags + other.tags,
          visible + other.visible,
          known.plus(1, other.known),
          Stream.concat(counted.stream(), other.counted.stream()).toList(),
          Stream.concat(predicted.stream(), other.predicted.stream()).toList(),
          rest.plus(1, other.rest));
    }
  }

  /** {@code logOdds} are those of all cells, calibrated by every check. */
  static Audit of(Scored scored, Testimony testimony, float[] logOdds) {
    return of(totals(scored, testimony, logOdds, scored.rows()), testimony.falseShare());
  }

  /** The totals of the first {@code rows}. Later rows only lend their checks. */
  static Totals totals(Scored scored, Testimony testimony, float[] logOdds, int rows) {
    int[] gold = testimony.gold().keySet().stream().mapToInt(Integer::intValue).toArray();
    List<Counts> counted =
        Arrays.stream(gold)
            .filter(row -> row < rows)
            .mapToObj(row -> known(testimony, row))
            .toList();
    double tags = 0;
    Counts known = Counts.NONE;
    Counts rest = Counts.NONE;
    for (int row = 0; row < rows; row++) {
      tags += scored.given.size(row);
      known = testimony.isChecked(row) ? known.plus(1, known(testimony, row)) : known;
      if (gold.length > 0 && !testimony.gold().containsKey(row)) {
        rest = rest.plus(1, expected(scored, row, logOdds, scored.starts[row]));
      }
    }
    List<Counts> predicted =
        counted.isEmpty()
            ? List.of()
            : crossFitted(scored, testimony, gold).stream().limit(counted.size()).toList();
    return new Totals(rows, tags, scored.visibleShare * tags, known, counted, predicted, rest);
  }

  public static Audit of(Totals totals, OptionalDouble statedShare) {
    double tags = totals.tags;
    Counts known = totals.known;
    double scale = Math.max(1, tags);
    Interval falseLimits = Interval.between(known.refuted / scale, (tags - known.kept) / scale);
    double found = known.missing / Math.max(1, known.missing + tags - known.refuted);
    int gold = totals.counted.size();
    double others = (double) (totals.rows - gold);
    Interval missingLimits = Interval.between(found, others == 0 ? found : 1);
    if (gold == 0) {
      Interval visible = Interval.between(Math.max(0, totals.visible / scale - SLIPS_BY_CHANCE), 1);
      Interval stated = statedShare.stream().mapToObj(Interval::exactly).findAny().orElse(visible);
      double needed = Math.ceil(TAGS_TO_SETTLE * Math.max(1, (double) totals.rows / scale));
      return new Audit(
          stated.within(falseLimits), missingLimits, 0, (int) Math.min(others, needed));
    }
    Interval ofFalse =
        estimate(totals.counted, totals.predicted, totals.rest, others, false).within(falseLimits);
    Interval ofMissing =
        estimate(totals.counted, totals.predicted, totals.rest, others, true).within(missingLimits);
    double excess = Math.pow(Math.max(ofFalse.width(), ofMissing.width()) / SETTLED_WIDTH, 2) - 1;
    double needed =
        Math.max(
            gold * excess, gold < LEAST_ROWS_TO_PREDICT && excess > 0 ? TAGS_TO_SETTLE - gold : 0);
    return new Audit(ofFalse, ofMissing, gold, (int) Math.min(others, Math.ceil(needed)));
  }

  private static Counts known(Testimony testimony, int row) {
    LabelSets given = testimony.given();
    int[] yes = testimony.answered(row, Tags.YES);
    long kept = Arrays.stream(yes).filter(label -> given.contains(row, label)).count();
    long refuted =
        Arrays.stream(given.row(row))
            .filter(label -> testimony.answer(row, label) == Tags.NO)
            .count();
    return new Counts((double) refuted, (double) kept, (double) (yes.length - kept));
  }

  private static Counts expected(Scored scored, int row, float[] logOdds, int from) {
    int size = scored.given.size(row);
    double kept = 0;
    double missing = 0;
    for (int i = 0; i < scored.starts[row + 1] - scored.starts[row]; i++) {
      double probability = Odds.sigmoid(logOdds[from + i]);
      kept += i < size ? probability : 0;
      missing += i < size ? 0 : probability;
    }
    return new Counts(size - kept, kept, missing);
  }

  /** What each gold row would have been expected to hold, had it not been checked. */
  private static List<Counts> crossFitted(Scored scored, Testimony testimony, int[] gold) {
    if (gold.length < LEAST_ROWS_TO_PREDICT) {
      return List.of();
    }
    Counts[] expected = new Counts[gold.length];
    float[] logOdds = new float[scored.given.labels()];
    int[] checked = testimony.checkedRows();
    for (int fold = 0; fold < FOLDS; fold++) {
      int heldOut = fold;
      int[] others =
          Arrays.stream(checked)
              .filter(
                  row ->
                      Arrays.binarySearch(gold, row) < 0
                          || Arrays.binarySearch(gold, row) % FOLDS != heldOut)
              .toArray();
      Calibration without = new Calibration(scored, testimony, others);
      for (int i = fold; i < gold.length; i += FOLDS) {
        without.logOdds(gold[i], logOdds, 0);
        expected[i] = expected(scored, gold[i], logOdds, 0);
      }
    }
    return List.of(expected);
  }

  /** The narrower of the intervals with and without the probabilities. */
  private static Interval estimate(
      List<Counts> counted, List<Counts> predicted, Counts rest, double others, boolean ofMissing) {
    Counts sum = counted.stream().reduce(Counts.NONE, (a, b) -> a.plus(1, b));
    double tags = sum.total(ofMissing);
    if (tags == 0) {
      return Interval.between(0, 1);
    }
    double share = sum.errors(ofMissing) / tags;
    if (share == 0 || share == 1 || counted.size() == 1) {
      // Such a sample cannot show how far one row's tags err together. A small one assumes fully.
      double rows = counted.stream().filter(row -> row.total(ofMissing) > 0).count();
      return Interval.wilson(share, predicted.isEmpty() ? rows : tags);
    }
    Counts scaled = sum.plus(others / counted.size(), sum);
    Interval byCounting = interval(scaled, counted, others, tags, ofMissing);
    if (predicted.isEmpty()) {
      return byCounting;
    }
    List<Counts> errors =
        IntStream.range(0, counted.size())
            .mapToObj(i -> counted.get(i).plus(-1, predicted.get(i)))
            .toList();
    Counts corrected = sum.plus(1, rest);
    for (Counts error : errors) {
      corrected = corrected.plus(others / errors.size(), error);
    }
    if (!(corrected.errors(ofMissing) > 0 && corrected.kept > 0)) {
      return byCounting;
    }
    Interval byPredicting = interval(corrected, errors, others, 2 * tags, ofMissing);
    return byPredicting.width() < byCounting.width() ? byPredicting : byCounting;
  }

  /**
   * Wilson's interval for a ratio of totals, with as many trials as match its linearised variance
   * over rows. A small sample may understate that variance by chance, hence a limit on the trials.
   */
  private static Interval interval(
      Counts totals, List<Counts> errors, double others, double mostTrials, boolean ofMissing) {
    double share = totals.errors(ofMissing) / totals.total(ofMissing);
    double[] residuals =
        errors.stream()
            .mapToDouble(e -> e.errors(ofMissing) - share * e.total(ofMissing))
            .toArray();
    double mean = Arrays.stream(residuals).average().orElse(0);
    int n = residuals.length;
    // Dividing by n - 3 and not n - 1 widens the interval about as Student's t would.
    double spread =
        Arrays.stream(residuals).map(r -> (r - mean) * (r - mean)).sum() / Math.max(0.5, n - 3);
    double variance = spread * others * (others + n) / n / Math.pow(totals.total(ofMissing), 2);
    double limit = mostTrials * (others + n) / Math.max(1, others);
    return Interval.wilson(share, Math.min(limit, share * (1 - share) / variance));
  }
}
