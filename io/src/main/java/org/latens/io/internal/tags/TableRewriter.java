package org.latens.io.internal.tags;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.LabelSets;
import org.latens.io.internal.CsvWriter;
import org.latens.io.internal.Labelled;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.records.JsonValues;
import org.latens.io.internal.records.JsonValues.Numeral;
import org.latens.io.internal.records.RecordFile;
import org.latens.io.internal.sheet.RecordRows;
import org.latens.io.internal.sheet.Sheet;

/**
 * Copies a table from its file, changing only the tags.
 *
 * @param layout null if the tags came from another file, in which case they get a new column
 * @param ratings null unless the table has a line for each rating
 * @param consensus whether each such line gets all its row's tags, and not only its share of them
 */
public record TableRewriter(
    Sheet sheet, @Nullable TagLayout layout, @Nullable RatingLines ratings, boolean consensus)
    implements Labelled.Rewriter {

  @Override
  public TableRewriter asConsensus() {
    return new TableRewriter(sheet, layout, ratings, true);
  }

  @Override
  public char separator() {
    return sheet.separator() == ';' ? ';' : ',';
  }

  @Override
  public void write(int[] rows, LabelSets tags, char separator, OutputStream out)
      throws IOException {
    Set<Integer> tagged = Set.copyOf(tagColumns(tags));
    Set<Integer> dropped = new HashSet<>(layout == null ? List.of() : layout.columns());
    dropped.removeAll(tagged);
    List<Integer> columns = sheet.names().where(column -> !dropped.contains(column));
    boolean brackets = tags.names().stream().anyMatch(TagLists::needsBrackets);
    CsvWriter csv = new CsvWriter(out, separator);
    columns.forEach(column -> csv.text(sheet.spelledNames().get(column)));
    csv.row(layout == null ? List.of(newColumn()) : List.of());
    Iterator<Optional<List<String>>> lines = lines(rows, tags);
    try {
      sheet.forEachRow(
          row ->
              lines
                  .next()
                  .ifPresent(
                      names -> {
                        for (int column : columns) {
                          csv.text(
                              layout != null && tagged.contains(column)
                                  ? layout.rewrite(row, column, names)
                                  : row.text(column));
                        }
                        if (layout == null) {
                          csv.text(brackets ? TagLists.bracketed(names) : String.join(";", names));
                        }
                        endRow(csv);
                      }));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    csv.flush();
  }

  @Override
  public List<Column.Text> columns(Predicate<String> wanted, int most) {
    Map<Integer, List<@Nullable String>> cells = new LinkedHashMap<>();
    sheet.names().where(column -> layout == null || !layout.columns().contains(column)).stream()
        .filter(column -> wanted.test(sheet.names().get(column)))
        .limit(most)
        .forEach(column -> cells.put(column, new ArrayList<>()));
    if (cells.isEmpty()) {
      return List.of();
    }
    (ratings == null ? sheet : ratings.firstLines())
        .forEachRow(
            row ->
                cells.forEach(
                    (column, texts) ->
                        texts.add(row.text(column).isEmpty() ? null : row.text(column))));
    List<Column.Text> columns = new ArrayList<>();
    cells.forEach(
        (column, texts) ->
            columns.add(Column.text(sheet.names().get(column), texts.toArray(String[]::new))));
    return columns;
  }

  @Override
  public Set<String> privateColumns() {
    List<Integer> columns =
        new ArrayList<>(sheet.names().matching(sheet.source().settings().excluded));
    if (ratings != null) {
      columns.add(RatingLines.column(sheet));
    }
    return Set.copyOf(sheet.names().get(columns));
  }

  @Override
  public Optional<String> ownFormat() {
    return Optional.ofNullable(sheet.records())
        .map(records -> records.file().extension())
        .filter(name -> !name.isEmpty());
  }

  @Override
  public void writeInOwnFormat(int[] rows, LabelSets tags, OutputStream out) throws IOException {
    RecordRows records = Objects.requireNonNull(sheet.records());
    List<Integer> columns = tagColumns(tags);
    String added = newColumn();
    Iterator<Optional<List<String>>> lines = lines(rows, tags);
    RecordFile.Editor editor =
        record -> {
          List<String> names = lines.next().orElse(null);
          if (names != null && layout == null) {
            record.put(added, names);
          } else if (names != null && layout != null) {
            Cells row = records.fill(new Cells(), record);
            for (int column : columns) {
              String text = layout.rewrite(row, column, names);
              if (!text.equals(row.text(column))) {
                RecordRows.set(
                    record, records.path(column), value(text, isText(records, row, column)));
              }
            }
          }
          return names != null;
        };
    boolean joined =
        layout instanceof TagColumn column
            && !column.isNested()
            && IntStream.range(0, tags.rows()).anyMatch(row -> tags.size(row) > 1);
    try {
      records
          .file()
          .copy(
              layout == null
                  ? List.of(List.of(added))
                  : columns.stream().map(records::path).toList(),
              joined,
              editor,
              out);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static boolean isText(RecordRows records, Cells row, int column) {
    return row.isEmpty(column) ? records.holdsTexts(column) : row.kind(column) == Cells.Kind.STRING;
  }

  /** A cell's new text as a value of the type that the cell had, or if it had none, its column. */
  private @Nullable Object value(String text, boolean isText) {
    if (layout instanceof TagColumn column && column.isNested()) {
      return JsonValues.parse(text);
    }
    if (isText || text.isEmpty()) {
      return text.isEmpty() ? null : text;
    }
    if (text.matches("true|false")) {
      return Boolean.valueOf(text);
    }
    return text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?") ? new Numeral(text) : text;
  }

  /** The new tags of each line in turn; none for a line that is left out. */
  private Iterator<Optional<List<String>>> lines(int[] rows, LabelSets tags) {
    int[] rowOfLine = ratings == null ? null : ratings.rows();
    return IntStream.iterate(0, line -> line + 1)
        .mapToObj(
            line ->
                Optional.of(Arrays.binarySearch(rows, rowOfLine == null ? line : rowOfLine[line]))
                    .filter(set -> set >= 0)
                    .map(set -> Arrays.stream(tags.row(set)).mapToObj(tags.names()::get).toList())
                    .map(
                        names -> ratings == null || consensus ? names : ratings.share(line, names)))
        .iterator();
  }

  /** The columns that hold these labels. */
  private List<Integer> tagColumns(LabelSets tags) {
    Set<String> labels = Set.copyOf(tags.names());
    return (layout == null ? Stream.<Integer>of() : layout.columns().stream())
        .filter(column -> layout instanceof TagColumn || labels.contains(sheet.names().get(column)))
        .toList();
  }

  private String newColumn() {
    Set<String> taken = new HashSet<>();
    sheet
        .spelledNames()
        .forEach(
            name -> taken.add(sheet.records() == null ? name : name.replaceFirst("\\..*", "")));
    String name = "tags";
    while (taken.contains(name)) {
      name = "new_" + name;
    }
    return name;
  }

  /** A failure to write must not be taken for a failure to read. */
  private static void endRow(CsvWriter csv) {
    try {
      csv.endRow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
