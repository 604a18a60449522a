package org.latens.io.internal.write;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.io.internal.CsvWriter;

/** Writes MEKA's ARFF: the labels first, counted on the relation line. Sparse rows stay sparse. */
final class ArffWriter {
  private ArffWriter() {}

  static void write(Features features, LabelSets tags, Writer out) throws IOException {
    out.write("@relation 'latens: -C " + tags.labels() + "'\n\n");
    Set<String> taken = new HashSet<>();
    for (String label : tags.names()) {
      declare(out, taken, label, "{0,1}");
    }
    for (String name : features.numericNames()) {
      declare(out, taken, name, "numeric");
    }
    for (Column.Text column : features.categories()) {
      declare(
          out,
          taken,
          column.name(),
          column.levels().stream()
              .map(ArffWriter::quote)
              .collect(Collectors.joining(",", "{", "}")));
    }
    for (Column.Text column : features.texts()) {
      declare(out, taken, column.name(), "string");
    }
    if (features.hasIds()) {
      declare(out, taken, "id", "string");
    }
    out.write("\n@data\n");
    for (int row = 0; row < features.rows(); row++) {
      out.write(
          features.numeric().isSparse() ? sparse(features, tags, row) : dense(features, tags, row));
    }
  }

  /** A feature may share its name with a tag, but two attributes may not. */
  private static void declare(Writer out, Set<String> taken, String name, String type)
      throws IOException {
    String free = name;
    while (!taken.add(free)) {
      free += "_";
    }
    out.write("@attribute " + quote(free) + " " + type + "\n");
  }

  private static String dense(Features features, LabelSets tags, int row) {
    StringJoiner line = new StringJoiner(",", "", "\n");
    for (int label = 0; label < tags.labels(); label++) {
      line.add(tags.contains(row, label) ? "1" : "0");
    }
    for (double value : features.numeric().row(row)) {
      line.add(number(value));
    }
    strings(features, row).forEach(line::add);
    return line.toString();
  }

  private static String sparse(Features features, LabelSets tags, int row) {
    StringJoiner line = new StringJoiner(",", "{", "}\n");
    for (int label : tags.row(row)) {
      line.add(label + " 1");
    }
    features
        .numeric()
        .forEachNonZero(
            row, (column, value) -> line.add((tags.labels() + column) + " " + number(value)));
    int index = tags.labels() + features.numeric().columns();
    for (String value : strings(features, row)) {
      line.add(index++ + " " + value);
    }
    return line.toString();
  }

  private static List<String> strings(Features features, int row) {
    List<String> values = new ArrayList<>();
    features.categories().forEach(column -> values.add(quote(column.get(row))));
    features.texts().forEach(column -> values.add(quote(column.get(row))));
    if (features.hasIds()) {
      values.add(quote(features.ids().get(row)));
    }
    return values;
  }

  private static String number(double value) {
    return Double.isNaN(value) ? "?" : CsvWriter.format(value);
  }

  private static String quote(@Nullable String text) {
    if (text == null) {
      return "?";
    }
    return text.matches("[\\w.-]++")
        ? text
        : "'"
            + text.replace("\\", "\\\\")
                .replace("'", "\\'")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
            + "'";
  }
}
