package org.latens.io.internal.table;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.FeatureBuilder;
import org.latens.io.internal.Wanted;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.sheet.Sheet;
import org.latens.io.internal.typing.Field;
import org.latens.io.internal.typing.Field.Kind;

/** Turns a table's rows into features. */
final class FeatureRows {
  private final Sheet sheet;
  private final int id;
  private final Field[] numbers;
  private final Field[] strings;
  private final @Nullable SparseColumn sparse;

  /** The fields' order within each kind is the features' order. {@code id} may be -1. */
  FeatureRows(Sheet sheet, int id, List<Field> fields, @Nullable SparseColumn sparse) {
    this.sheet = sheet;
    this.id = id;
    this.sparse = sparse;
    this.numbers =
        fields.stream().filter(field -> field.kind() == Kind.NUMBER).toArray(Field[]::new);
    this.strings =
        fields.stream()
            .filter(field -> field.kind() != Kind.NUMBER)
            .sorted(Comparator.comparing(Field::kind))
            .toArray(Field[]::new);
  }

  /** The features under the names that the file gives them. */
  Wanted names() {
    List<String> numeric = names(numbers, Kind.NUMBER);
    if (sparse != null) {
      numeric =
          numeric.isEmpty()
              ? sparse.names()
              : Stream.concat(numeric.stream(), sparse.names().stream()).toList();
    }
    return new Wanted(numeric, names(strings, Kind.CATEGORY), names(strings, Kind.TEXT));
  }

  FeatureBuilder builder(Wanted names) {
    return new FeatureBuilder(sheet.source(), names, sparse != null);
  }

  /** Adds a row's values, but does not end it. */
  void add(Cells row, FeatureBuilder builder) {
    for (int k = 0; k < numbers.length; k++) {
      builder.number(k, numbers[k].number(row));
    }
    if (sparse != null) {
      sparse.read(row, (feature, value) -> builder.number(numbers.length + feature, value));
    }
    for (int k = 0; k < strings.length; k++) {
      builder.string(k, strings[k].text(row));
    }
    if (id >= 0) {
      builder.id(row.text(id), sheet.names().get(id), row.line, sheet::place);
    }
  }

  private static List<String> names(Field[] fields, Kind kind) {
    return Stream.of(fields).filter(field -> field.kind() == kind).map(Field::name).toList();
  }
}
