package org.latens.io.internal.sheet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.latens.core.Monitor;
import org.latens.io.internal.Budget;
import org.latens.io.internal.Source;
import org.latens.io.internal.Words;

/** A small table as text, such as verdicts or the types of variables. */
public record Records(List<String> columns, List<Line> lines) {
  /** A cell for every column, and the file and line that they came from. */
  public record Line(String place, List<String> cells) {}

  public static Records read(Source source, List<String> required) throws IOException {
    Sheet sheet = Sheet.open(source);
    List<String> columns = new ArrayList<>(sheet.names().all());
    for (String name : required) {
      int column = sheet.names().find(name);
      if (column < 0) {
        throw source.error(
            "the header must name %s, but it has %s"
                .formatted(Words.quote(required), Words.quote(sheet.names().all())));
      }
      columns.set(column, name);
    }
    List<Line> lines = new ArrayList<>();
    long[] bytes = {0};
    sheet.forEachRecord(
        row -> {
          List<String> cells = IntStream.range(0, sheet.width()).mapToObj(row::text).toList();
          lines.add(new Line(source.name() + ", " + sheet.place(row.line), cells));
          bytes[0] += row.bytes() + source.name().length() + 56L * cells.size();
          Budget.check(source, lines.size(), bytes[0], row.share);
        });
    return new Records(List.copyOf(columns), lines);
  }

  /** The names of the columns, in lower case. Nothing is said about how the file was read. */
  public static List<String> header(Source source) throws IOException {
    return Sheet.open(Source.of(source.path(), source.settings(), Monitor.SILENT))
        .names()
        .all()
        .stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .toList();
  }
}
