package org.latens.labels.internal.model;

import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;

/** A scorer that is wholly its {@link #formula}, which thus serves prediction and export alike. */
public interface FormulaScorer extends Scorer {
  /** Few enough that their similarities to the landmarks stay small. */
  int ROWS_AT_ONCE = 192;

  @Override
  <R, T> T formula(Algebra<R, T> algebra, R rows);

  @Override
  default FloatBlock score(Rows rows, int threads) {
    FloatBlock scores = FloatBlock.zeros(rows.count(), labels());
    Parallel.forEach(
        threads,
        (rows.count() + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE,
        task -> {
          int from = task * ROWS_AT_ONCE;
          Rows some = rows.range(from, Math.min(rows.count(), from + ROWS_AT_ONCE));
          float[] own = formula(Arithmetic.FLOATS, some).data();
          System.arraycopy(own, 0, scores.data(), scores.index(from, 0), own.length);
        });
    return scores;
  }
}
