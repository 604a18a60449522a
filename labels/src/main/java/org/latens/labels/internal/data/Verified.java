package org.latens.labels.internal.data;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;

/** For each training row, the labels known to be true and those known to be false. */
public record Verified(LabelSets yes, LabelSets no) {
  /** No verdict on any of these rows. */
  public static Verified none(LabelSets candidates) {
    LabelSets empty = LabelSets.ofIndices(candidates.names(), new int[candidates.rows()][0]);
    return new Verified(empty, empty);
  }

  /** The number of verdicts. */
  public int count() {
    return Arrays.stream(yes.counts()).sum() + Arrays.stream(no.counts()).sum();
  }

  public Verified select(int[] rows) {
    return new Verified(yes.selectRows(rows), no.selectRows(rows));
  }

  /** The candidates without the tags known to be false, and with those known to be true. */
  public LabelSets correct(LabelSets candidates) {
    if (count() == 0) {
      return candidates;
    }
    int[][] sets = new int[candidates.rows()][];
    Arrays.setAll(
        sets,
        row ->
            IntStream.concat(Arrays.stream(candidates.row(row)), Arrays.stream(yes.row(row)))
                .filter(label -> !no.contains(row, label))
                .toArray());
    return LabelSets.ofIndices(candidates.names(), sets);
  }
}
