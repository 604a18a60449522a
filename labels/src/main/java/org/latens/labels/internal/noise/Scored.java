package org.latens.labels.internal.noise;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.store.Part;

/**
 * The value between scoring and judging: what the features and the tags themselves say, before any
 * check. It lists cells, each one label of one row. A row has first its given tags and then its
 * most probable absent ones, both in ascending order of label; no other label of it is judged. The
 * arrays are filled by {@link Scoring} and never changed afterwards.
 */
public final class Scored {
  /** A label that is given less often has too few examples for a held-out model to know it. */
  public static final int LEAST_EXAMPLES = 10;

  /** What a row is judged by: nothing, its features, or several ratings too. */
  static final int BLANK = 0;

  static final int FEATURES = 1;
  static final int RATINGS = 2;

  private static final String KIND = "scored-tags";

  final LabelSets given;
  final int[] counts;

  /** For each label, the log odds that a row is given it. */
  final double[] baseLogits;

  /** Each row's first cell, and then the number of cells. */
  final int[] starts;

  /** By row: {@link #BLANK}, {@link #FEATURES} or {@link #RATINGS}. */
  final int[] grounds;

  final FloatBlock profiles;

  /** The share of given tags whose falsity shows in the data. */
  final double visibleShare;

  // By cell: its label; the log odds that it is true; the log odds that it is given, from the
  // features; and what the row's other tags add to those.
  final int[] labels;
  final float[] logOdds;
  final float[] alone;
  final float[] company;

  Scored(
      LabelSets given,
      int[] starts,
      int[] grounds,
      FloatBlock profiles,
      double visibleShare,
      int[] labels,
      List<float[]> values) {
    Arguments.sameCount("scored rows", grounds.length, given.rows());
    values.forEach(byCell -> Arguments.sameCount("cells", byCell.length, starts[given.rows()]));
    this.given = given;
    this.starts = starts;
    this.grounds = grounds;
    this.profiles = profiles;
    this.visibleShare = visibleShare;
    this.labels = labels;
    logOdds = values.get(0);
    alone = values.get(1);
    company = values.get(2);
    counts = given.counts();
    baseLogits =
        Arrays.stream(counts).mapToDouble(n -> Odds.logit((n + 0.5) / (rows() + 1))).toArray();
  }

  /** Reads what was scored for these tags. */
  public static Scored read(Part part, LabelSets given) {
    part.require(KIND, 1);
    return new Scored(
        given,
        part.ints("starts"),
        part.ints("grounds"),
        part.block("profiles"),
        part.number("visible_share"),
        part.ints("labels"),
        List.of(part.floats("log_odds"), part.floats("alone"), part.floats("company")));
  }

  public Part toPart() {
    return Part.of(KIND, 1)
        .with("starts", starts)
        .with("grounds", grounds)
        .with("profiles", profiles)
        .with("visible_share", visibleShare)
        .with("labels", labels)
        .with("log_odds", logOdds)
        .with("alone", alone)
        .with("company", company);
  }

  static boolean hasOneTagEach(LabelSets given) {
    return given.labels() > 1
        && IntStream.range(0, given.rows()).allMatch(row -> given.size(row) == 1);
  }

  int rows() {
    return grounds.length;
  }

  /** The cell after a row's given tags. */
  int firstAbsent(int row) {
    return starts[row] + given.size(row);
  }

  boolean lists(int row, int label) {
    return given.contains(row, label)
        || Arrays.binarySearch(labels, firstAbsent(row), starts[row + 1], label) >= 0;
  }

  /** Whether anything could speak against a tag, or for adding one. */
  boolean hasEvidence(int row, int label) {
    return hasEvidence(grounds[row], counts[label], rows());
  }

  static boolean hasEvidence(int grounds, int count, int rows) {
    return grounds == RATINGS || (grounds == FEATURES && count >= LEAST_EXAMPLES && count < rows);
  }

  /** The labels with a tag that cannot be judged, though its row has features. */
  public BitSet unjudgedLabels() {
    BitSet unjudged = new BitSet();
    for (int row = 0; row < rows(); row++) {
      for (int label : given.row(row)) {
        if (grounds[row] != BLANK && !hasEvidence(row, label)) {
          unjudged.set(label);
        }
      }
    }
    return unjudged;
  }

  public long blankRows() {
    return Arrays.stream(grounds).filter(ground -> ground == BLANK).count();
  }
}
