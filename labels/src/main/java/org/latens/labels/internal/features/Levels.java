package org.latens.labels.internal.features;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.labels.internal.store.Part;

/**
 * A categorical feature: a 0/1 column for each level, all 0 for a missing or unknown one.
 *
 * @param levels in ascending order
 */
record Levels(String name, List<String> levels) {
  private static final String KIND = "category";

  /** The levels that two of the witnesses have. */
  static Levels fit(Column.Text column, BitSet witnesses) {
    List<String> all = column.levels();
    int[] counts = new int[all.size()];
    witnesses.stream().map(column::code).filter(c -> c >= 0).forEach(c -> counts[c]++);

    return new Levels(
        column.name(),
        IntStream.range(0, all.size()).filter(c -> counts[c] >= 2).mapToObj(all::get).toList());
  }

  static Levels read(Part part) {
    part.require(KIND, 1);
    return new Levels(part.text("name"), part.texts("levels"));
  }

  Part toPart() {
    return Part.of(KIND, 1).with("name", name).withTexts("levels", levels);
  }

  void encode(@Nullable String value, int firstColumn, RowBuffer out) {
    int level = value == null ? -1 : Collections.binarySearch(levels, value);
    if (level >= 0) {
      out.add(firstColumn + level, 1);
    }
  }
}
