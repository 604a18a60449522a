package org.latens.network.internal.lasso;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A response with its missing and held-out rows switched off. */
final class Observed {
  /** The response, with 0 for the rows that are off. */
  final double[] values;

  /** 1 for the rows that count and 0 for the others. */
  final double[] used;

  /** One over the number of rows in use, whether or not their value is missing. */
  final double perRow;

  /**
   * @param rows those in use, or null for all
   */
  Observed(double[] response, int @Nullable [] rows) {
    values = new double[response.length];
    used = new double[response.length];
    int count = rows == null ? response.length : rows.length;
    perRow = 1.0 / count;
    for (int i = 0; i < count; i++) {
      int row = rows == null ? i : rows[i];
      if (!Double.isNaN(response[row])) {
        values[row] = response[row];
        used[row] = 1;
      }
    }
  }

  double count() {
    return Arrays.stream(used).sum();
  }
}
