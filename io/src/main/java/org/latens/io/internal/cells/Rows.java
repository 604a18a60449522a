package org.latens.io.internal.cells;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Rows of cells that can be read again. */
public interface Rows {
  /** Visits the rows in order, while the action returns true. It must copy a row to keep it. */
  void visit(Predicate<Cells> action) throws IOException;

  /** Adds the first rows that are not blank: enough to see the layout of a table. */
  default void sampleInto(List<Cells> sample) throws IOException {
    long[] characters = {0};
    visit(
        row -> {
          if (row.length() > 0) {
            sample.add(row.copy());
            // With its separators, so that every way of splitting a file samples the same rows.
            characters[0] += row.length() + row.size();
          }
          return sample.size() < 200 && (characters[0] < 1 << 19 || sample.size() < 4);
        });
  }

  default List<Cells> sample() throws IOException {
    List<Cells> sample = new ArrayList<>();
    sampleInto(sample);
    return sample;
  }
}
