package org.latens.labels.internal.model;

import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/** An immutable function from rows to scores. Each kind has one line in {@link Scorers}. */
public interface Scorer {
  /** The number of scores for each row. */
  int labels();

  /**
   * A new block of rows by labels, stored row by row, with values from 0 to 1. A row's scores
   * depend neither on the other rows nor on the thread count. Rows may be dense or sparse.
   */
  FloatBlock score(Rows rows, int threads);

  /** The same scores in any algebra. */
  default <R, T> T formula(Algebra<R, T> algebra, R rows) {
    return algebra.call(this, rows);
  }

  /** Everything that {@link Scorers#read} needs to make this scorer again. */
  Part toPart();
}
