package org.latens.labels.internal.noise;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.data.Verified;
import org.latens.labels.internal.votes.Votes;

/**
 * All that the noise model is told of some rows. There is no place in it for a check.
 *
 * @param given the tags as they were given; with several annotators, all that any of them gave
 * @param oneClass whether a row has exactly one true label, so that one without a tag is unlabelled
 * @param ownScores the held-out probabilities of the user's own model, by row and label
 * @param blankRows the rows that have no text and no feature
 */
public record Annotations(
    LabelSets given,
    boolean oneClass,
    Optional<Votes> votes,
    Optional<float[][]> ownScores,
    BitSet blankRows) {

  /** Tags alone. A sparse row without a stored value is blank. */
  public static Annotations of(LabelSets given, boolean oneClass, Rows features) {
    BitSet blank = new BitSet();
    IntStream.range(0, features.count())
        .filter(row -> features.values(row).length == 0)
        .forEach(blank::set);
    return new Annotations(given, oneClass, Optional.empty(), Optional.empty(), blank);
  }

  public boolean isLabelled(int row) {
    return !oneClass || given.size(row) > 0;
  }

  public int[] labelledRows() {
    return IntStream.range(0, given.rows()).filter(this::isLabelled).toArray();
  }

  /** False if no row has a feature, and ratings or the user's own scores can stand in. */
  public boolean needsLearner() {
    return blankRows.cardinality() < given.rows() || (votes.isEmpty() && ownScores.isEmpty());
  }

  /** What a model learns before anything is judged. */
  public Targets firstTargets() {
    Tags tags = Tags.of(given, Verified.none(given));
    return votes.map(all -> all.shares(tags)).orElseGet(() -> Targets.candidates(tags));
  }

  /** Some rows, which ascend. */
  public Annotations select(int[] rows) {
    if (rows.length == given.rows()) {
      return this;
    }
    BitSet blank = new BitSet();
    IntStream.range(0, rows.length).filter(i -> blankRows.get(rows[i])).forEach(blank::set);
    return new Annotations(
        given.selectRows(rows),
        oneClass,
        votes.map(all -> all.select(rows)),
        ownScores.map(all -> select(all, rows)),
        blank);
  }

  static float[][] select(float[][] byRow, int[] rows) {
    return Arrays.stream(rows).mapToObj(row -> byRow[row]).toArray(float[][]::new);
  }
}
