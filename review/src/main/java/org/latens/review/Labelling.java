package org.latens.review;

import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.labels.Cleaning;

/**
 * How the data was labelled. It is settled when the app starts, so that neither the form nor the
 * length of the audit changes under the reader's hands.
 *
 * @param isRated whether the given tags are all that several annotators gave
 * @param unlabelled the number of rows that have one true class, and were given none
 * @param tags the number that were given or, with ratings, that their consensus has
 */
record Labelling(LabelSets given, boolean oneClass, boolean isRated, int unlabelled, long tags) {
  /** So many independent tags fix any share to within 1.96 sqrt(0.25 / 100), or 10 points. */
  private static final int AUDIT_TAGS = 100;

  static Labelling of(Cleaning cleaning) {
    LabelSets given = cleaning.data().candidates();
    boolean oneClass = cleaning.isSingleLabel();
    long empty = IntStream.range(0, given.rows()).filter(row -> given.size(row) == 0).count();
    return new Labelling(
        given,
        oneClass,
        !cleaning.annotators().isEmpty(),
        oneClass ? (int) empty : 0,
        cleaning.falseRates().stream().mapToLong(Cleaning.FalseRate::given).sum());
  }

  boolean isUnlabelled(int row) {
    return oneClass && given.size(row) == 0;
  }

  /**
   * The rows after which the audit stops. No verdict moves this number: whoever stops as soon as
   * the interval looks narrow stops after a lucky run of clean rows, and finds too few errors. The
   * tags of one row err together, so they count as one.
   */
  int auditRows() {
    double rows = given.rows() - unlabelled;
    return (int) Math.min(rows, Math.ceil(AUDIT_TAGS * Math.max(1, rows / Math.max(1, tags))));
  }
}
