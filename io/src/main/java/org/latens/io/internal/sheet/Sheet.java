package org.latens.io.internal.sheet;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.core.internal.Memory;
import org.latens.io.internal.ColumnNames;
import org.latens.io.internal.Source;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.cells.Headings;
import org.latens.io.internal.cells.Meaning;
import org.latens.io.internal.cells.Rows;
import org.latens.io.internal.records.RecordFile;

/** A table's named columns and its rows of data, whatever surrounded them in the file. */
public final class Sheet {
  /** What the rows were read from. */
  public enum Origin {
    TEXT("line "),
    WORKBOOK("row "),
    JSON_LINES("line "),
    RECORDS("record "),
    TRANSPOSED("column ");

    private final String unit;

    Origin(String unit) {
      this.unit = unit;
    }

    /** Whether the file tells numbers from texts. */
    public boolean isTyped() {
      return this != TEXT && this != TRANSPOSED;
    }

    /** Whether titles, notes and blank rows may stand among the data. */
    boolean isLaidOut() {
      return this == TEXT || this == WORKBOOK;
    }

    public String place(long line) {
      return unit + line;
    }
  }

  /** The bytes from which a text is worth a second thread. */
  private static final long LEAST_TO_SHARE = 1 << 20;

  private final Source source;
  private final Rows rows;
  private final Header header;
  private final char separator;
  private final Origin origin;
  private final ColumnNames names;

  /** The sheet that this one is a view of; itself if it is the file's own. */
  private Sheet original = this;

  /** What the view makes of each of the original's rows; null leaves the row out. */
  private Function<Cells, @Nullable Cells> view = row -> row;

  /** The columns whose values {@link #widened} has spread over further ones. */
  private List<Integer> spread = List.of();

  Sheet(Source source, Rows rows, Header header, char separator, Origin origin) {
    Memory.require(
        "reading the " + header.names().size() + " columns of " + source.name(),
        800.0 * header.names().size());
    this.source = source;
    this.rows = rows;
    this.header = header;
    this.separator = separator;
    this.origin = origin;
    this.names =
        new ColumnNames(
            source,
            IntStream.range(0, header.names().size())
                .mapToObj(
                    column ->
                        isUnnamed(column) ? "column " + (column + 1) : header.names().get(column))
                .toList());
  }

  public static Sheet open(Source source) throws IOException {
    Sheet sheet;
    if (RecordFile.isOne(source)) {
      sheet = of(source, RecordFile.open(source));
    } else if (Workbook.isOne(source)) {
      Rows rows = Workbook.read(source);
      sheet = new Sheet(source, rows, Header.find(source, rows), ',', Origin.WORKBOOK);
    } else {
      Signatures.requireText(source);
      char separator = Separators.of(source);
      Rows rows = DelimitedReader.rows(source, separator, source::notice);
      sheet = new Sheet(source, rows, Header.find(source, rows), separator, Origin.TEXT);
    }
    return source.settings().transposed ? Transposer.turn(sheet) : sheet;
  }

  public static Sheet of(Source source, RecordFile records) throws IOException {
    RecordRows rows = new RecordRows(source, records);
    Origin origin = records.extension().equals("jsonl") ? Origin.JSON_LINES : Origin.RECORDS;
    return new Sheet(source, rows, rows.header(), ',', origin);
  }

  /** Rows that come from no file's cells. */
  public static Sheet of(Source source, List<String> names, Rows rows) {
    return new Sheet(source, rows, new Header(names, new Cells(), 0), ',', Origin.RECORDS);
  }

  /** A view with more columns, which {@code extend} adds to a copy of each row. */
  public Sheet widened(List<String> added, List<Integer> spread, Consumer<Cells> extend) {
    List<String> all = Stream.concat(header.names().stream(), added.stream()).toList();
    Sheet wide = new Sheet(source, rows, new Header(all, header.row(), 0), separator, origin);
    wide.original = this;
    wide.spread = spread;
    wide.view =
        row -> {
          Cells longer = new Cells();
          longer.clear(row.line);
          longer.share = row.share;
          IntStream.range(0, width()).forEach(column -> longer.add(row, column));
          extend.accept(longer);
          return longer;
        };
    return wide;
  }

  /** A view of some rows. */
  public Sheet where(Predicate<Cells> wanted) {
    Sheet part = new Sheet(source, rows, header, separator, origin);
    part.original = this;
    part.spread = spread;
    part.view = row -> wanted.test(row) ? row : null;
    return part;
  }

  /** The records that the rows stand for; null for any other file. */
  public @Nullable RecordRows records() {
    return rows instanceof RecordRows records ? records : null;
  }

  /** The first rows below the header. */
  public List<Cells> sample() {
    Rows body = action -> visit(rows, action);
    try {
      return body.sample();
    } catch (IOException e) {
      throw source.unreadable(e);
    }
  }

  public Source source() {
    return source;
  }

  public ColumnNames names() {
    return names;
  }

  /** The names as the file spells them, empty ones included. */
  public List<String> spelledNames() {
    return header.names();
  }

  public int width() {
    return header.names().size();
  }

  public char separator() {
    return separator;
  }

  public Origin origin() {
    return origin;
  }

  public Meaning meaning(int column) {
    return rows instanceof RecordRows records ? records.meaning(column) : Meaning.NONE;
  }

  /** Whether the file, or the name that R or pandas gave a column, says that it names the rows. */
  public boolean holdsRowNames(int column) {
    return meaning(column).role() == Meaning.Role.ROW_NAMES
        || Headings.isRowNames(header.names().get(column));
  }

  public boolean isUnnamed(int column) {
    return header.names().get(column).isEmpty();
  }

  /**
   * The columns that {@code excluded} names. When transposing, it may have named a former column.
   */
  public List<Integer> excluded() {
    List<String> patterns = source.settings().excluded;
    List<Integer> named =
        origin == Origin.TRANSPOSED
            ? names.matching(patterns)
            : names.require(Message.setting("excluded"), patterns);
    return Stream.concat(named.stream(), spread.stream()).toList();
  }

  public String place(long line) {
    return origin.place(line);
  }

  public InputException error(long line, int column, String text) {
    return error(line, column, Message.plain(text));
  }

  public InputException error(long line, int column, Message message) {
    String kind = origin == Origin.TRANSPOSED ? ", variable " : ", column ";
    return source.error(place(line) + kind + Words.quote(names.get(column)), message);
  }

  /** Visits the rows of data, each of which has a cell for every column. */
  public void forEachRow(Consumer<Cells> action) {
    if (original != this) {
      original.forEachRow(row -> Optional.ofNullable(view.apply(row)).ifPresent(action));
      return;
    }
    Body body = new Body(this, header.row(), action);
    boolean isDecoded = origin == Origin.TEXT || rows instanceof RecordRows;
    visit(isDecoded && source.size() > LEAST_TO_SHARE ? ReadAhead.of(rows) : rows, body);
    body.finish();
  }

  /** Visits every row below the header that is not blank. It may end early. */
  void forEachRecord(Consumer<Cells> action) {
    visit(
        rows,
        row -> {
          if (row.length() > 0) {
            requireWidth(row, 0);
            action.accept(row);
          }
          return true;
        });
  }

  private void visit(Rows all, Predicate<Cells> action) {
    try {
      all.visit(row -> row.line < header.firstLine() || action.test(row));
    } catch (IOException e) {
      throw source.unreadable(e);
    }
  }

  void requireWidth(Cells row, int least) {
    if (row.size() < least || !row.isEmptyFrom(width())) {
      String remedy =
          row.size() < least
              ? "give every row all its cells, even empty ones"
              : "name every column, and put quotes around a cell that holds the separator";
      throw source.error(
          place(row.line),
          Message.of(
              "the row has %s where the table has %s, separated by %s; %s, or pass `separator` or `headerLine`",
              Words.count(row.size(), "cell"),
              Words.count(width(), "column"),
              Separators.describe(separator),
              remedy));
    }
  }
}
