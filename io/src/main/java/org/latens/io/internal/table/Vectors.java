package org.latens.io.internal.table;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.latens.core.Message;
import org.latens.core.Notice;
import org.latens.io.internal.ColumnNames;
import org.latens.io.internal.Settings;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Headings;
import org.latens.io.internal.cells.Spellings;
import org.latens.io.internal.sheet.Sheet;

/**
 * Spreads each column of equal-length number lists, such as an embedding, over further columns at
 * the table's end: emb[1], emb[2] and so on.
 */
final class Vectors {
  private static final Pattern LIST =
      Pattern.compile("(?s)\\[.*]|\\{.*}|([\\w.]+\\(|\\([^,]*, ).*\\)");

  private record Vector(int column, int length) {}

  private final Sheet sheet;
  private final List<Vector> vectors = new ArrayList<>();

  private Vectors(Sheet sheet) {
    this.sheet = sheet;
  }

  /** The first rows decide. Columns that hold tags, or that a setting names, stay as they are. */
  static Sheet spread(Sheet sheet, List<Cells> sample) {
    Settings settings = sheet.source().settings();
    ColumnNames names = sheet.names();
    Set<Integer> taken = new HashSet<>(names.matching(settings.excluded));
    taken.addAll(names.matching(settings.textColumns));
    taken.addAll(names.matching(settings.categoryColumns));
    taken.addAll(
        names.matching(
            settings.tagColumn == null
                ? List.copyOf(Headings.OF_TAGS)
                : List.of(settings.tagColumn)));
    Vectors found = new Vectors(sheet);

    names
        .where(column -> !taken.contains(column))
        .forEach(column -> found.consider(column, sample));
    return found.vectors.isEmpty() ? sheet : found.spread();
  }

  private void consider(int column, List<Cells> sample) {
    int length = 0;
    for (Cells row : sample) {
      if (isMissing(row, column)) {
        continue;
      }
      Cells items = new Cells();
      if (!LIST.matcher(row.text(column)).matches()
          || !split(row, column, items)
          || (length > 0 && items.size() > 0 && items.size() != length)) {
        return;
      }
      length = Math.max(length, items.size());
    }
    if (length > 1) {
      vectors.add(new Vector(column, length));
    }
  }

  private Sheet spread() {
    List<String> added = new ArrayList<>();
    for (Vector vector : vectors) {
      String name = sheet.names().get(vector.column());
      IntStream.rangeClosed(1, vector.length()).forEach(k -> added.add(name + "[" + k + "]"));
      sheet
          .source()
          .notice(
              Notice.choice(
                  "read the lists in %s as %s numbers each (`categoryColumns` or `excluded` overrides that)",
                  Words.columns(List.of(name)), vector.length()));
    }
    return sheet.widened(added, vectors.stream().map(Vector::column).toList(), this::extend);
  }

  private void extend(Cells row) {
    for (Vector vector : vectors) {
      int start = row.size();
      boolean numbers = isMissing(row, vector.column()) || split(row, vector.column(), row);
      int count = row.size() - start;
      if (!numbers || (count > 0 && count != vector.length())) {
        throw sheet.error(
            row.line,
            vector.column(),
            Message.of(
                "this is not a list of %s numbers, as in the rows above; correct it, or pass `excluded`",
                vector.length()));
      }
      while (row.size() < start + vector.length()) {
        row.endCell();
      }
    }
  }

  /**
   * Adds the items of [1, 2], [1 2], c(1, 2), [np.float32(1)] or array([1], dtype=int) to {@code
   * into}. False if one is no number.
   */
  private boolean split(Cells row, int column, Cells into) {
    int end = row.length(column);
    for (int from = 0, to = 0; from < end; from = ++to) {
      while (to < end && !isBreak(row.charAt(column, to))) {
        to++;
      }
      if (to == from || (to < end && row.charAt(column, to) == '(')) {
        continue;
      }
      if (row.charAt(column, from) == 'd' && row.text(column).startsWith("dtype=", from)) {
        break;
      }
      into.addNumber(row, column, from, to);
      int item = into.size() - 1;
      if (Double.isNaN(into.number(item, '.'))) {
        String text = into.text(item);
        if (text.equals("...") && item > 0) {
          throw sheet.error(
              row.line,
              column,
              Message.of(
                  "NumPy shortened this list to \"...\"; save lists and not arrays, or save as Parquet, or pass `excluded`"));
        }
        if (!Spellings.isMissing(text) && !text.equals("None")) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isBreak(char c) {
    return c <= ' ' || c == ',' || c == '[' || c == ']' || c == '(' || c == ')' || c == '{'
        || c == '}';
  }

  private static boolean isMissing(Cells row, int column) {
    return row.length(column) < 8 && Spellings.isMissingAmongNumbers(row.text(column));
  }
}
