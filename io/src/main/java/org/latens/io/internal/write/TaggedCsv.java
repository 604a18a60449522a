package org.latens.io.internal.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.io.internal.CsvWriter;
import org.latens.io.internal.Positions;
import org.latens.io.internal.table.SparseColumn;
import org.latens.io.internal.tags.TagLists;

/** Writes rows that did not come from a table as one: id, the features, and a column of tags. */
public final class TaggedCsv {
  /** Sparse features with more cells than this go into one column of index:value entries. */
  private static final double MOST_DENSE_CELLS = 1e7;

  private TaggedCsv() {}

  public static void write(Features features, LabelSets tags, char separator, OutputStream out)
      throws IOException {
    Matrix numeric = features.numeric();
    boolean packed =
        numeric.isSparse() && (double) numeric.rows() * numeric.columns() > MOST_DENSE_CELLS;
    int base = Positions.base(features.numericNames()) == 0 ? 0 : 1;
    List<Column.Text> strings = new ArrayList<>(features.categories());
    strings.addAll(features.texts());
    List<String> header =
        new ArrayList<>(
            packed ? List.of(SparseColumn.name(base, numeric.columns())) : features.numericNames());
    strings.forEach(column -> header.add(column.name()));
    header.add(unused("tags", header));
    if (features.hasIds()) {
      header.add(0, unused("id", header));
    }
    boolean brackets = tags.names().stream().anyMatch(TagLists::needsBrackets);
    CsvWriter csv = new CsvWriter(out, separator);
    csv.row(header);
    for (int row = 0; row < features.rows(); row++) {
      if (features.hasIds()) {
        csv.text(features.ids().get(row));
      }
      if (packed) {
        csv.text(entries(numeric, row, base));
      } else {
        for (double value : numeric.row(row)) {
          csv.number(value);
        }
      }
      for (Column.Text column : strings) {
        csv.text(Objects.requireNonNullElse(column.get(row), ""));
      }
      List<String> names = Arrays.stream(tags.row(row)).mapToObj(tags.names()::get).toList();
      csv.text(brackets ? TagLists.bracketed(names) : String.join(";", names)).endRow();
    }
    csv.flush();
  }

  /** A row as index:value entries. */
  static String entries(Matrix numeric, int row, int base) {
    StringJoiner entries = new StringJoiner(" ");
    numeric.forEachNonZero(
        row, (column, value) -> entries.add((column + base) + ":" + CsvWriter.format(value)));
    return entries.toString();
  }

  /** The name, lengthened if need be until no other has it. */
  static String unused(String name, List<String> names) {
    return names.contains(name) ? unused(name + "_", names) : name;
  }
}
