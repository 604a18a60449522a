package org.latens.io.internal.table;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.latens.core.LabelSets;
import org.latens.io.internal.CsvWriter;
import org.latens.io.internal.Labelled;

/**
 * Copies a table from its file, changing only the tags.
 *
 * @param layout null if the tags came from another file, in which case they get a new column
 */
record TableRewriter(Sheet sheet, @Nullable TagLayout layout) implements Labelled.Rewriter {
  @Override
  public char separator() {
    return sheet.separator() == ';' ? ';' : ',';
  }

  @Override
  public void write(int[] rows, LabelSets tags, char separator, OutputStream out)
      throws IOException {
    Set<Integer> tagged = layout == null ? Set.of() : Set.copyOf(layout.columns());
    Set<String> labels = Set.copyOf(tags.names());
    List<Integer> columns =
        sheet
            .names()
            .where(
                column ->
                    !(layout instanceof FlagColumns && tagged.contains(column))
                        || labels.contains(sheet.names().get(column)));
    boolean brackets = labels.stream().anyMatch(TagLists::needsBrackets);
    CsvWriter csv = new CsvWriter(out, separator);
    csv.row(header(columns));
    int[] position = {0};
    try {
      sheet.forEachRow(
          row -> {
            int set = Arrays.binarySearch(rows, position[0]++);
            if (set >= 0) {
              List<String> names =
                  Arrays.stream(tags.row(set)).mapToObj(tags.names()::get).toList();
              List<String> cells = new ArrayList<>();
              for (int column : columns) {
                cells.add(
                    layout != null && tagged.contains(column)
                        ? layout.rewrite(row, column, names)
                        : row.text(column));
              }
              if (layout == null) {
                cells.add(brackets ? TagLists.bracketed(names) : String.join(";", names));
              }
              write(csv, cells);
            }
          });
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    csv.flush();
  }

  private List<String> header(List<Integer> columns) {
    List<String> header = new ArrayList<>(columns.stream().map(sheet.spelledNames()::get).toList());
    if (layout == null) {
      String name = "tags";
      while (header.contains(name)) {
        name = "new_" + name;
      }
      header.add(name);
    }
    return header;
  }

  /** A failure to write must not be taken for a failure to read. */
  private static void write(CsvWriter csv, List<String> cells) {
    try {
      csv.row(cells);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
