package org.latens.bench.cleaning;

import java.util.Arrays;
import org.latens.core.LabelSets;

/**
 * How some rows' tags compare with the truth.
 *
 * @param exact the share of the rows whose tags are exactly the true ones
 */
record Counts(double right, double tags, double due, double exact) {
  static Counts of(LabelSets sets, LabelSets truth, int[] rows) {
    return new Counts(
        Arrays.stream(rows)
            .mapToDouble(
                row -> Arrays.stream(sets.row(row)).filter(k -> truth.contains(row, k)).count())
            .sum(),
        Arrays.stream(rows).map(sets::size).sum(),
        Arrays.stream(rows).map(truth::size).sum(),
        Arrays.stream(rows).filter(row -> Arrays.equals(sets.row(row), truth.row(row))).count()
            / (double) rows.length);
  }

  /** Accuracy with one class to a row, and otherwise F1. */
  double quality(boolean oneClass) {
    return oneClass ? exact : 2 * right / (tags + due);
  }

  double falseShare() {
    return 1 - right / tags;
  }

  double missingShare() {
    return 1 - right / due;
  }
}
