package org.latens.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;

/** Immutable named columns of equal length: the input of a network fit. */
public final class Table {
  private final List<Column> columns;
  private final List<String> names;
  private final IntFunction<String> places;

  private Table(List<? extends Column> columns, IntFunction<String> places) {
    this.places = places;
    this.columns = List.copyOf(columns);
    this.names = Names.distinct("column", columns.stream().map(Column::name).toList());
    for (Column column : columns) {
      Arguments.sameCount("rows in column \"" + column.name() + "\"", column.rows(), rows());
    }
  }

  public static Table of(List<? extends Column> columns) {
    return new Table(columns, row -> "row " + (row + 1));
  }

  /** Copies numeric rows; NaN means missing. */
  public static Table of(List<String> names, double[][] rows) {
    for (int row = 0; row < rows.length; row++) {
      Arguments.sameCount("values in row " + row, rows[row].length, names.size());
    }
    List<Column> columns = new ArrayList<>();
    double[] values = new double[rows.length];
    for (int column = 0; column < names.size(); column++) {
      for (int row = 0; row < rows.length; row++) {
        values[row] = rows[row][column];
      }
      columns.add(Column.numeric(names.get(column), values));
    }
    return of(columns);
  }

  /** Says where each row came from, for messages. */
  public Table withPlaces(IntFunction<String> places) {
    return new Table(columns, places);
  }

  /** Where a row is, for a message: "line 3" if it was read from a file, else "row 2", from 1. */
  public String place(int row) {
    return places.apply(row);
  }

  public int rows() {
    return columns.isEmpty() ? 0 : columns.get(0).rows();
  }

  public List<Column> columns() {
    return columns;
  }

  public List<String> names() {
    return names;
  }

  /** The column of that name; an {@link InputException} if there is none. */
  public Column column(String name) {
    return columns.get(Names.require("column", name, names));
  }

  /** The given rows, in the given order. */
  public Table selectRows(int[] rows) {
    int[] chosen = rows.clone();
    return new Table(
        columns.stream().map(column -> column.selectRows(chosen)).toList(),
        row -> place(chosen[row]));
  }
}
