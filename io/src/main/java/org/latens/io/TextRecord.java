package org.latens.io;

import java.util.List;
import org.latens.core.internal.Names;

/** One line of a small table, as text. Immutable. */
public final class TextRecord {
  private final String place;
  private final List<String> columns;
  private final List<String> cells;

  TextRecord(String place, List<String> columns, List<String> cells) {
    this.place = place;
    this.columns = columns;
    this.cells = List.copyOf(cells);
  }

  /** The file and line, to start a message: "verdicts.csv, line 3". */
  public String place() {
    return place;
  }

  /** The names of the file's columns. Those that were asked for are spelt as they were asked. */
  public List<String> columns() {
    return columns;
  }

  /** The cell's text without surrounding spaces; empty if the cell is. */
  public String get(String column) {
    return cells.get(Names.require("column", column, columns));
  }
}
