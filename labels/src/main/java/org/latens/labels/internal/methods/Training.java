package org.latens.labels.internal.methods;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Verified;
import org.latens.labels.internal.features.ColumnRoles;
import org.latens.labels.internal.features.Scale;
import org.latens.labels.internal.features.Scaler;

/**
 * All that a method may learn from.
 *
 * @param numericColumns how many of the first columns are numeric features; the others (missing
 *     marks, categories and TF-IDF) already lie between 0 and 1
 * @param given the candidates as they were given
 * @param candidates the same, corrected by the verdicts
 * @param trusted further rows with their true labels, which only a study supplies
 * @param groups the rows that are held out together
 */
public record Training(
    Rows rows,
    int numericColumns,
    LabelSets given,
    LabelSets candidates,
    Verified verified,
    Optional<Labelled> trusted,
    ColumnRoles roles,
    Groups groups) {

  private static final double HELD_OUT_SHARE = 0.15;
  private static final int MOST_HELD_OUT = 20_000;
  private static final int LEAST_ROWS_TO_SPLIT = 10;

  /** Rows with a set of labels each. */
  public record Labelled(Rows rows, LabelSets labels) {}

  /**
   * The training input under one scaling; a {@code ScaledScorer} completes a scorer fitted to it.
   */
  public record View(Scaler scaler, Training training) {}

  /**
   * Rows to fit, and others on which to choose settings.
   *
   * @param isTruth whether the held-out labels are true ones, as opposed to candidates
   */
  public record Split(Training fit, Labelled heldOut, boolean isTruth) {}

  /** Plain columns, and each row by itself. */
  public Training(
      Rows rows,
      int numericColumns,
      LabelSets given,
      LabelSets candidates,
      Verified verified,
      Optional<Labelled> trusted) {
    this(
        rows,
        numericColumns,
        given,
        candidates,
        verified,
        trusted,
        ColumnRoles.PLAIN,
        Groups.none(rows.count()));
  }

  /** Rows and their candidates alone. */
  public static Training of(Rows rows, LabelSets candidates) {
    return new Training(
        rows, rows.columns(), candidates, candidates, Verified.none(candidates), Optional.empty());
  }

  /** The given candidates, and any further label whose verdict is yes. */
  public Tags tags() {
    return Tags.of(given, verified);
  }

  /** The same rows with other sets to learn, which the verdicts correct. */
  public Training with(LabelSets sets, Verified verdicts) {
    return new Training(
        rows, numericColumns, sets, verdicts.correct(sets), verdicts, trusted, roles, groups);
  }

  public int count() {
    return rows.count();
  }

  public int labels() {
    return candidates.labels();
  }

  /** The given rows, in the given order. The trusted rows stay. */
  public Training select(int[] some) {
    return new Training(
        rows.select(some),
        numericColumns,
        given.selectRows(some),
        candidates.selectRows(some),
        verified.select(some),
        trusted,
        roles,
        groups.select(some));
  }

  /** Fits a scaling to these rows, and applies it to them and to the trusted rows. */
  public View view(Scale scaling) {
    Scaler scaler = Scaler.fit(rows, numericColumns, roles, scaling);
    Optional<Labelled> scaled = trusted.map(t -> new Labelled(scaler.apply(t.rows()), t.labels()));
    return new View(
        scaler,
        new Training(
            scaler.apply(rows),
            numericColumns,
            given,
            candidates,
            verified,
            scaled,
            roles,
            groups));
  }

  /**
   * Holds out the trusted rows if there are any, and otherwise a random share with its candidates.
   * A handful of rows cannot spare any, and serves as both parts.
   */
  public Split split(long seed) {
    if (trusted.isPresent()) {
      return new Split(this, trusted.get(), true);
    }
    if (count() < LEAST_ROWS_TO_SPLIT) {
      return new Split(this, new Labelled(rows, candidates), false);
    }

    int size = (int) Math.min(MOST_HELD_OUT, Math.ceil(HELD_OUT_SHARE * count()));
    int[] held = groups.splittable().deal(size, 1, Rng.of(seed, "held-out"))[0];
    int[] kept =
        IntStream.range(0, count()).filter(row -> Arrays.binarySearch(held, row) < 0).toArray();
    return new Split(
        select(kept), new Labelled(rows.select(held), candidates.selectRows(held)), false);
  }
}
