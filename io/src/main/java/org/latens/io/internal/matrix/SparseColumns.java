package org.latens.io.internal.matrix;

import java.io.IOException;
import org.latens.core.InputException;
import org.latens.io.internal.Source;

/** Checks and unpacks MATLAB's compressed sparse columns. */
final class SparseColumns {
  /** The stored values, in order. */
  interface Values {
    double next() throws IOException;
  }

  private SparseColumns() {}

  static void fill(
      ColumnStore store, int[] starts, int[] rows, Values values, Source source, String name)
      throws IOException {
    if (starts.length != store.columns() + 1 || starts[0] != 0) {
      throw damaged(source, name);
    }
    for (int column = 0; column < store.columns(); column++) {
      if (starts[column + 1] < starts[column] || starts[column + 1] > rows.length) {
        throw damaged(source, name);
      }
      int previous = -1;
      for (int k = starts[column]; k < starts[column + 1]; k++) {
        if (rows[k] <= previous || rows[k] >= store.rows()) {
          throw damaged(source, name);
        }
        previous = rows[k];
        store.add(previous, values.next());
      }
      store.endColumn();
    }
  }

  private static InputException damaged(Source source, String name) {
    return source.error(
        "the sparse matrix " + name + " has indices out of order or range; save the file again");
  }
}
