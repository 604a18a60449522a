package org.latens.io.internal.sheet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.latens.core.Monitor;
import org.latens.core.internal.Names;
import org.latens.io.internal.Settings;
import org.latens.io.internal.Source;

/** One line of a small table, as text. Immutable. */
public final class TextRecord {
  private final String place;
  private final List<String> columns;
  private final List<String> cells;

  public TextRecord(String place, List<String> columns, List<String> cells) {
    this.place = place;
    this.columns = columns;
    this.cells = List.copyOf(cells);
  }

  /** Reads a small table. It must have the given columns, in any case, and may have more. */
  public static List<TextRecord> readAll(Path file, List<String> columns) {
    Source source = Source.of(file, new Settings(), Monitor.SILENT);
    try {
      Records records = Records.read(source, columns);
      return records.lines().stream()
          .map(line -> new TextRecord(line.place(), records.columns(), line.cells()))
          .toList();
    } catch (IOException e) {
      throw source.unreadable(e);
    }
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
