package org.latens.review;

import org.jspecify.annotations.Nullable;

/**
 * One answer in a sheet, with what is known of its past. This is the one rule by which a person's
 * edit is told from what a sheet only repeats.
 *
 * @param typed what the cell holds
 * @param printed what it held when this copy of the sheet was printed
 * @param written what it held in the last printing
 * @param taken what the journal last took from it, if anything
 * @param isTakenSince whether that was after the last printing
 */
record Cell<T>(T typed, T printed, T written, @Nullable T taken, boolean isTakenSince) {
  /** A spreadsheet that stayed open saves an older sheet over the present one. */
  boolean isOlder() {
    return !printed.equals(written);
  }

  /** Whether it differs from our last look, and is not an older copy's old news. */
  boolean isEdit() {
    boolean isOldNews = isOlder() && (typed.equals(printed) || typed.equals(taken));
    return !typed.equals(isTakenSince ? taken : written) && !isOldNews;
  }
}
