package org.latens.network.internal.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Table;

/** Whose measure each row is. Rows that are independent count as those of one subject. */
final class Subjects implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each subject's rows, in the order of the table. */
  private final int[][] rows;

  /** Numbers from 0 the sets of rows that are drawn together; null if those are the subjects. */
  private final int @Nullable [] blocks;

  private Subjects(int[][] rows, int @Nullable [] blocks) {
    this.rows = rows;
    this.blocks = blocks;
  }

  static Subjects one(int rows) {
    return new Subjects(
        new int[][] {IntStream.range(0, rows).toArray()}, IntStream.range(0, rows).toArray());
  }

  /** The subjects that a column names. Every row needs one, and enough rows must repeat one. */
  static Subjects of(Table table, String name) {
    Column column = Checks.subjects(table, name);
    for (int row = 0; row < column.rows(); row++) {
      if (column.isMissing(row)) {
        throw new InputException(
            "the subject column \"%s\" is empty in %s; fill it in, or remove the row"
                .formatted(name, Typing.place(table, row)));
      }
    }
    Subjects subjects = of(codes(column));
    if (table.rows() - subjects.count() < Designs.LEAST_ROWS - 1) {
      throw InputException.of(
          "the subject column \"%s\" has %d different values in %d rows, so too few are"
              + " repeated measures; remove `subject`",
          name, subjects.count(), table.rows());
    }
    return subjects;
  }

  private static Subjects of(int[] codes) {
    int[][] rows = members(codes);
    return rows.length == 1 ? one(codes.length) : new Subjects(rows, null);
  }

  /** The rows that have each code, for the codes that occur. */
  private static int[][] members(int[] codes) {
    int[] sizes = sizes(codes);
    int[][] rows = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    for (int row = codes.length - 1; row >= 0; row--) {
      rows[codes[row]][--sizes[codes[row]]] = row;
    }
    return Arrays.stream(rows).filter(own -> own.length > 0).toArray(int[][]::new);
  }

  /** Numbers a column's values in the order in which they first occur. */
  static int[] codes(Column column) {
    Map<Double, Integer> known = new HashMap<>();
    int[] codes = new int[column.rows()];
    for (int row = 0; row < codes.length; row++) {
      double value =
          column instanceof Column.Text text ? text.code(row) : ((Column.Numeric) column).get(row);
      known.putIfAbsent(value + 0.0, known.size());
      codes[row] = known.getOrDefault(value + 0.0, 0);
    }
    return codes;
  }

  static int[] sizes(int[] codes) {
    int[] sizes = new int[Arrays.stream(codes).max().orElse(-1) + 1];
    Arrays.stream(codes).forEach(code -> sizes[code]++);
    return sizes;
  }

  int count() {
    return rows.length;
  }

  /** Takes each subject's mean out of the cells that {@code values} has, and zeroes the others. */
  void centre(double[] column, double[] values) {
    for (int[] own : rows) {
      double sum = 0;
      int present = 0;
      for (int row : own) {
        if (!Double.isNaN(values[row])) {
          sum += column[row];
          present++;
        }
      }
      for (int row : own) {
        column[row] = Double.isNaN(values[row]) ? 0 : column[row] - sum / present;
      }
    }
  }

  /** To read only. */
  int[][] rowsOfEach() {
    return rows;
  }

  /** These subjects, but if there is one, its rows are drawn in blocks of this many. */
  Subjects inBlocksOf(int length) {
    return blocks == null
        ? this
        : new Subjects(rows, Arrays.stream(blocks).map(row -> row / length).toArray());
  }

  /** The subjects of these rows. */
  Subjects select(int[] selected) {
    int[] codes = ofRows();
    int[] units = units();
    Subjects kept = of(Arrays.stream(selected).map(row -> codes[row]).toArray());
    return blocks == null
        ? kept
        : new Subjects(
            kept.rows, numbered(members(Arrays.stream(selected).map(row -> units[row]).toArray())));
  }

  int[] ofRows() {
    return numbered(rows);
  }

  private static int[] numbered(int[][] sets) {
    int[] codes = new int[Arrays.stream(sets).mapToInt(own -> own.length).sum()];
    for (int set = 0; set < sets.length; set++) {
      for (int row : sets[set]) {
        codes[row] = set;
      }
    }
    return codes;
  }

  /** Each row's subject or, if there is only one, its block. Independent rows are a block each. */
  int[] units() {
    return blocks == null ? ofRows() : blocks;
  }
}
