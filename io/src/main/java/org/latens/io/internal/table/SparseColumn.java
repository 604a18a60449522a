package org.latens.io.internal.table;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.latens.core.Matrix;
import org.latens.core.internal.Names;
import org.latens.io.internal.Limits;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.Positions;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.sheet.Sheet;
import org.latens.io.internal.tags.TagLists;

/**
 * Many sparse features in one column: "f1..f500" in the header and "3:0.5 71:1" in a cell, or
 * Spark's vectors.
 */
public final class SparseColumn {
  private static final Pattern NAME = Pattern.compile("f([01])\\.\\.f(\\d{1,9})");

  /** Visits a row's entries, with features numbered from 0. */
  interface Reader {
    void read(Cells row, Matrix.EntryConsumer action);
  }

  private final Sheet sheet;
  private final int column;
  private final List<String> names;
  private final Reader reader;

  SparseColumn(Sheet sheet, int column, List<String> names, Reader reader) {
    this.sheet = sheet;
    this.column = column;
    this.names = names;
    this.reader = reader;
  }

  /** The header of such a column. */
  public static String name(int first, int count) {
    return "f" + first + "..f" + (first + count - 1);
  }

  static @Nullable SparseColumn find(Sheet sheet) {
    for (int column = 0; column < sheet.width(); column++) {
      Matcher name = NAME.matcher(sheet.names().get(column));
      if (name.matches()) {
        int last = Integer.parseInt(name.group(2));
        if (last > Limits.FEATURES) {
          throw sheet
              .source()
              .error(
                  "the header claims " + last + " features, and the limit is " + Limits.FEATURES);
        }
        int first = Integer.parseInt(name.group(1));
        int place = column;
        return new SparseColumn(
            sheet,
            column,
            Names.numbered("f", first, last - first + 1),
            (row, action) -> readPairs(sheet, row, place, first, last, action));
      }
    }
    return null;
  }

  int column() {
    return column;
  }

  List<String> names() {
    return names;
  }

  /** Those of a model's numbers that have columns of their own. The rest must be this column's. */
  List<String> before(List<String> numbers) {
    int count = numbers.size() - names.size();
    if (count > 0 && numbers.subList(count, numbers.size()).equals(names)) {
      return numbers.subList(0, count);
    }
    Positions.require(sheet.source(), numbers, names.size());
    return List.of();
  }

  void read(Cells row, Matrix.EntryConsumer action) {
    reader.read(row, action);
  }

  private static void readPairs(
      Sheet sheet, Cells row, int column, int first, int last, Matrix.EntryConsumer action) {
    int previous = first - 1;
    for (String entry : TagLists.split(row.text(column), ' ')) {
      int colon = entry.indexOf(':');
      int index = colon < 0 ? -1 : Numbers.index(entry.substring(0, colon));
      double value = Numbers.parse(entry.substring(colon + 1), '.');
      if (index <= previous
          || index > last
          || !(Double.isFinite(value) || entry.endsWith(":NaN"))) {
        throw sheet.error(
            row.line,
            column,
            "%s is not index:value with indices that ascend from %s to %s"
                .formatted(Words.quote(entry), first, last));
      }
      action.accept(index - first, value);
      previous = index;
    }
  }
}
