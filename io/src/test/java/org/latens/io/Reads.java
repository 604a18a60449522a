package org.latens.io;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.Table;
import org.latens.core.TaggedData;
import org.latens.testing.Fixtures;

/** What the readers' tests share: scratch files, the notices, and results as plain values. */
abstract class Reads {
  static final ReadOptions DEFAULTS = ReadOptions.defaults();

  @TempDir Path folder;
  final List<String> notices = new ArrayList<>();
  final Monitor monitor = notice -> notices.add(notice.toString());

  static Path resource(String name) {
    return Fixtures.root().resolve("io/src/test/resources/org/latens/io").resolve(name);
  }

  Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path csv(String text) {
    return write("data.csv", text);
  }

  String said() {
    return String.join("\n", notices);
  }

  LabelFile file(Path file, ReadOptions options) {
    return DataFiles.readTagged(file, options, monitor);
  }

  TaggedData tagged(Path file, ReadOptions options) {
    return file(file, options).data();
  }

  TaggedData tagged(Path file) {
    return tagged(file, DEFAULTS);
  }

  Table table(Path file, ReadOptions options) {
    return DataFiles.readTable(file, options, monitor);
  }

  Table table(Path file) {
    return table(file, DEFAULTS);
  }

  /** The batches that a model trained on {@code like} would get. */
  List<Features> batches(Path file, Features like) {
    FeatureSchema schema =
        FeatureSchema.of(
            like.numericNames(),
            like.categories().stream().map(Column::name).toList(),
            like.texts().stream().map(Column::name).toList());
    List<Features> batches = new ArrayList<>();
    DataFiles.streamFeatures(file, schema, DEFAULTS, monitor).forEach(batches::add);
    return batches;
  }

  Path copy(LabelFile file, LabelSets tags) throws IOException {
    Path copy = folder.resolve("copy." + file.ownFormat().orElseThrow());
    try (OutputStream out = Files.newOutputStream(copy)) {
      file.writeInOwnFormat(tags, out);
    }
    return copy;
  }

  static LabelSets sets(LabelFile file, int[]... sets) {
    return LabelSets.ofIndices(file.data().candidates().names(), sets);
  }

  static void assertRefused(ThrowingCallable read, String... words) {
    assertThatThrownBy(read).isInstanceOf(InputException.class).hasMessageContainingAll(words);
  }

  static double[][] numbers(Features features) {
    return IntStream.range(0, features.rows())
        .mapToObj(features.numeric()::row)
        .toArray(double[][]::new);
  }

  /** Each row's tags, joined by +. */
  static List<String> tags(LabelSets sets) {
    return IntStream.range(0, sets.rows())
        .mapToObj(
            row ->
                String.join("+", Arrays.stream(sets.row(row)).mapToObj(sets.names()::get).toList()))
        .toList();
  }

  /** Doubles or Strings, with null for missing. */
  static List<Object> values(Column column) {
    List<Object> values = new ArrayList<>();
    for (int row = 0; row < column.rows(); row++) {
      if (column instanceof Column.Numeric numeric) {
        values.add(column.isMissing(row) ? null : numeric.get(row));
      } else {
        values.add(((Column.Text) column).get(row));
      }
    }
    return values;
  }

  static Map<String, List<Object>> values(Table table) {
    Map<String, List<Object>> values = new LinkedHashMap<>();
    table.columns().forEach(column -> values.put(column.name(), values(column)));
    return values;
  }

  static Map<String, List<Object>> values(Features features) {
    Map<String, List<Object>> values = values(Table.of(features.numericNames(), numbers(features)));
    features.categories().forEach(column -> values.put(column.name(), values(column)));
    features.texts().forEach(column -> values.put(column.name(), values(column)));
    return values;
  }
}
