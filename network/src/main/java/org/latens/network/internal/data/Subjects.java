package org.latens.network.internal.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Table;

/** Whose measure each row is. Rows that are independent count as those of one subject. */
final class Subjects implements Serializable {
  private static final long serialVersionUID = 1;

  /** Each subject's rows, in the order of the table. */
  private final int[][] rows;

  private Subjects(int[][] rows) {
    this.rows = rows;
  }

  static Subjects one(int rows) {
    return new Subjects(new int[][] {IntStream.range(0, rows).toArray()});
  }

  /** The subjects that a column names. Every row needs one, and enough rows must repeat one. */
  static Subjects of(Table table, String name) {
    Column column = table.column(name);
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
    int[] sizes = sizes(codes);
    int[][] rows = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    for (int row = codes.length - 1; row >= 0; row--) {
      rows[codes[row]][--sizes[codes[row]]] = row;
    }
    return new Subjects(Arrays.stream(rows).filter(own -> own.length > 0).toArray(int[][]::new));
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

  /**
   * How many rows count as one, because a subject's next row resembles its last. For centred
   * columns of autocorrelation r, that is (1 + r^2) / (1 - r^2), by Bartlett's formula.
   */
  double rowsPerIndependentRow(double[][] columns) {
    if (rows.length == 1) {
      return 1;
    }
    double products = 0;
    double squares = Double.MIN_NORMAL;
    for (double[] column : columns) {
      for (int[] own : rows) {
        for (int i = 0; i < own.length; i++) {
          double x = column[own[i]];
          // Centring alone gives a subject with T rows an autocorrelation of -1 / T.
          products += x * x / own.length + (i > 0 ? x * column[own[i - 1]] : 0);
          squares += x * x;
        }
      }
    }
    double r = Math.max(0, products / squares);
    return (1 + r * r) / Math.max(1.0 / columns[0].length, 1 - r * r);
  }

  /** The subjects of these rows. */
  Subjects select(int[] selected) {
    int[] codes = ofRows();
    return of(Arrays.stream(selected).map(row -> codes[row]).toArray());
  }

  int[] ofRows() {
    int[] codes = new int[Arrays.stream(rows).mapToInt(own -> own.length).sum()];
    for (int subject = 0; subject < rows.length; subject++) {
      for (int row : rows[subject]) {
        codes[row] = subject;
      }
    }
    return codes;
  }

  /** Each row's subject, or its own number if rows are independent. */
  int[] units() {
    return rows.length == 1 ? IntStream.range(0, rows[0].length).toArray() : ofRows();
  }
}
