package org.latens.labels.internal.noise;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;

/** The first step of cleaning: from held-out scores and the given tags to a {@link Scored}. */
public final class Scoring {
  private static final String STAGE = "weighing tags";
  private static final int PARTS = 64;

  // Each row lists as many absent labels as keep their total within this, between two limits.
  private static final int MOST_ABSENT_CELLS = 4_000_000;
  private static final int LEAST_ABSENT_IN_ROW = 4;
  private static final int MOST_ABSENT_IN_ROW = 100;

  /** Where this share of rows have the same number of tags, the others give each tag away. */
  static final double SET_SIZE_SHARE = 0.9;

  /** Odds of 1 to 2 that a true tag was left out, until checks say otherwise. */
  private static final double LOG_ODDS_OF_OMISSION = Math.log(0.5);

  private static final double MOST_LOG_ODDS = 30;

  private final LabelSets given;
  private final float[][] estimates;
  private final double[] rates;
  private final Twins twins;
  private final Company company;
  private final Company withoutTwins;
  private final boolean usesCompany;
  private final int[] grounds;
  private final int[] starts;
  private final int[] labels;
  private final float[] logOdds;
  private final float[] alone;
  private final float[] added;

  private Scoring(Testimony testimony, Targets first, float[][] estimates, Run run) {
    this.estimates = estimates;
    given = testimony.given();
    rates = first.means();
    twins = new Twins(given);
    company = new Company(first, estimates, run.threads());
    withoutTwins =
        twins.any()
            ? new Company(twins.merge(first), twins.merge(estimates), run.threads())
            : company;
    int[] rowsOfSize = new int[given.labels() + 1];
    int absent = Math.max(LEAST_ABSENT_IN_ROW, MOST_ABSENT_CELLS / given.rows());
    grounds = new int[given.rows()];
    starts = new int[given.rows() + 1];
    for (int row = 0; row < given.rows(); row++) {
      rowsOfSize[given.size(row)]++;
      int listed = given.size(row) + Math.min(MOST_ABSENT_IN_ROW, absent);
      starts[row + 1] = Math.addExact(starts[row], Math.min(given.labels(), listed));
      grounds[row] = grounds(testimony, row);
    }
    usesCompany = Arrays.stream(rowsOfSize).allMatch(rows -> rows < SET_SIZE_SHARE * given.rows());
    labels = new int[starts[given.rows()]];
    logOdds = new float[labels.length];
    alone = new float[labels.length];
    added = new float[labels.length];
  }

  /**
   * Weighs every given tag, and the likeliest absent ones. Verdicts and gold rows play no part.
   *
   * @param heldOut for each of some models, its scores for the rows, none of which it trained on
   * @param features the rows, scaled so that distances between them mean something
   */
  public static Scored of(List<float[][]> heldOut, Rows features, Testimony testimony, Run run) {
    run.monitor().progress(STAGE, 0, 3);
    List<float[][]> scores =
        Stream.concat(heldOut.stream(), testimony.ownScores().stream()).toList();
    Targets first = testimony.firstTargets();
    float[][] estimates = new BlendFit(scores, first, run.threads()).heldOutEstimates();
    run.monitor().progress(STAGE, 1, 3);
    Scoring scoring = new Scoring(testimony, first, estimates, run);
    double visibleShare =
        testimony.votes().isPresent()
            ? scoring.weighVotes(testimony.votes().get(), run)
            : scoring.weighTags(run);
    run.monitor().progress(STAGE, 2, 3);
    FloatBlock profiles =
        Profiles.of(
            List.of(
                new Profiles.View(features, 4),
                new Profiles.View(Rows.dense(first.labels(), estimates), 1),
                new Profiles.View(asRows(first), 1)),
            run);
    run.monitor().progress(STAGE, 3, 3);
    return new Scored(
        testimony.given(),
        scoring.starts,
        scoring.grounds,
        profiles,
        visibleShare,
        scoring.labels,
        List.of(scoring.logOdds, scoring.alone, scoring.added));
  }

  private static int grounds(Testimony testimony, int row) {
    if (testimony.votes().filter(votes -> votes.byRow().get(row).size() > 1).isPresent()) {
      return Scored.RATINGS;
    }
    boolean blank = testimony.blankRows().get(row) && testimony.ownScores().isEmpty();
    return blank ? Scored.BLANK : Scored.FEATURES;
  }

  private static Rows asRows(Targets targets) {
    return Rows.sparse(
        targets.labels(),
        IntStream.range(0, targets.rows())
            .mapToObj(targets.tags()::candidates)
            .toArray(int[][]::new),
        IntStream.range(0, targets.rows()).mapToObj(targets::values).toArray(float[][]::new));
  }

  private double weighVotes(Votes votes, Run run) {
    IntFunction<double[]> model = new AnnotatorModel(votes, estimates, rates, run).fit();
    forEachRow(
        run,
        row -> {
          double[] all = model.apply(row);
          list(row, effects(row), all);
          for (int cell = starts[row]; cell < starts[row + 1]; cell++) {
            logOdds[cell] = bounded(all[labels[cell]]);
          }
        });
    return falseShare(judgedCells());
  }

  /**
   * With false rate r and a share m of true tags left out, a label that is given with probability q
   * but is absent has odds of about m / (1 - m) times those of (q - r) / (1 - r).
   */
  private double weighTags(Run run) {
    Tags merged = withoutTwins.tags();
    boolean single = Scored.hasOneTagEach(given);
    double[][] ofGiven =
        single
            ? new SingleTagModel(merged, estimates, run.seed()).logOdds(run.threads())
            : NoiseSearch.logOdds(withoutTwins, run);
    double[] floors = NoiseSearch.floors(merged, ofGiven);
    forEachRow(
        run,
        row -> {
          float[] effects = effects(row);
          double[] chances = new double[rates.length];
          for (int label = 0; label < chances.length; label++) {
            double estimate = estimates[row][label] + NoiseSearch.TRUST_IN_COMPANY * effects[label];
            double floor = floors[twins.place(label)];
            chances[label] = (estimate - floor) / (1 - floor);
          }
          list(row, effects, chances);
          for (int cell = starts[row]; cell < starts[row + 1]; cell++) {
            int tag = Arrays.binarySearch(merged.candidates(row), twins.place(labels[cell]));
            logOdds[cell] =
                bounded(
                    tag >= 0
                        ? ofGiven[row][tag]
                        : LOG_ODDS_OF_OMISSION
                            + Odds.softLogit(chances[labels[cell]], rates[labels[cell]]));
          }
        });
    int[] judged = judgedCells();
    double slips = falseShare(judged);
    if (!single) {
      allowForMistakes(judged, slips);
    }
    return slips;
  }

  private void allowForMistakes(int[] judged, double slips) {
    for (int row = 0; row < given.rows(); row++) {
      int size = withoutTwins.tags().candidates(row).length;
      for (int cell = starts[row]; cell < starts[row] + given.size(row); cell++) {
        double base = Odds.logit(rates[labels[cell]]);
        logOdds[cell] =
            (float) Mistakes.logOdds(slips, logOdds[cell], alone[cell], added[cell], base, size);
      }
    }
    double shift = Mistakes.shiftToShare(logOdds, judged, Math.max(Mistakes.LEAST_SHARE, slips));
    for (int row = 0; row < given.rows(); row++) {
      for (int cell = starts[row]; cell < starts[row] + given.size(row); cell++) {
        logOdds[cell] += (float) shift;
      }
    }
  }

  /** Writes a row's labels and clues: the given ones, then the absent ones of highest merit. */
  private void list(int row, float[] effects, double[] merits) {
    int[] tags = given.row(row);
    System.arraycopy(tags, 0, labels, starts[row], tags.length);
    int next = starts[row] + tags.length;
    double[] others = merits.clone();
    Arrays.stream(tags).forEach(label -> others[label] = Double.NEGATIVE_INFINITY);
    int wanted = starts[row + 1] - next;
    if (wanted > 0) {
      double[] sorted = others.clone();
      Arrays.sort(sorted);
      double least = sorted[sorted.length - wanted];
      int ties = wanted - (int) Arrays.stream(others).filter(merit -> merit > least).count();
      for (int label = 0; label < others.length; label++) {
        if (others[label] > least || (others[label] == least && ties-- > 0)) {
          labels[next++] = label;
        }
      }
    }
    for (int cell = starts[row]; cell < starts[row + 1]; cell++) {
      int label = labels[cell];
      alone[cell] = (float) Odds.softLogit(estimates[row][label], rates[label]);
      added[cell] =
          (float) Odds.softLogit(estimates[row][label] + effects[label], rates[label])
              - alone[cell];
    }
  }

  private float[] effects(int row) {
    return usesCompany ? company.effects(row, -1) : new float[rates.length];
  }

  /** The cells of the given tags that there is evidence on. */
  private int[] judgedCells() {
    int[] counts = given.counts();
    return IntStream.range(0, given.rows())
        .flatMap(
            row ->
                IntStream.range(starts[row], starts[row] + given.size(row))
                    .filter(
                        cell ->
                            Scored.hasEvidence(grounds[row], counts[labels[cell]], given.rows())))
        .toArray();
  }

  private double falseShare(int[] cells) {
    return Arrays.stream(cells)
        .mapToDouble(cell -> Odds.sigmoid(-logOdds[cell]))
        .average()
        .orElse(0);
  }

  private static float bounded(double logOdds) {
    return (float) Math.max(-MOST_LOG_ODDS, Math.min(MOST_LOG_ODDS, logOdds));
  }

  private void forEachRow(Run run, IntConsumer action) {
    Parallel.forEach(
        run.threads(),
        PARTS,
        part ->
            IntStream.range(
                    (int) ((long) part * given.rows() / PARTS),
                    (int) ((part + 1L) * given.rows() / PARTS))
                .forEach(action));
  }
}
