package org.latens.spark.submit;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.array_compact;
import static org.apache.spark.sql.functions.array_contains;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.core.Monitor;
import org.latens.io.internal.cells.Meaning.Role;
import org.latens.io.internal.table.ClusterCells;
import org.latens.options.internal.TableOptions;
import org.latens.options.internal.TagOptions;
import org.latens.spark.internal.rows.Schemas;

/**
 * Where a table keeps its tags.
 *
 * @param labels their order, if there is a column for each
 * @param arrays each row's tags
 */
record TagColumns(List<String> names, List<String> labels, Column arrays, Writer writer) {
  /** A column's new cells, from its name and a column of arrays. */
  interface Writer {
    Column cells(Dataset<Row> table, String name, Column tags);
  }

  private static final List<String> USUAL_NAMES =
      List.of("tags", "labels", "tag", "label", "candidates");

  /** The words for a flag that is set, and for one that is not. */
  private static final List<String> FLAGS =
      List.of("true", "false", "yes", "no", "y", "n", "t", "f");

  static TagColumns find(InputTable table, TagOptions options, boolean forCsv, Monitor monitor) {
    if (!options.labelColumns.isEmpty()) {
      if (options.tagColumn != null) {
        throw new InputException(
            "--labels and --tags both say where the tags are; give one of them");
      }
      List<String> names = new ArrayList<>(table.match("--labels", options.labelColumns));
      names.retainAll(new HashSet<>(table.remaining(List.of())));
      return inFlags(table, names);
    }
    String name =
        options.tagColumn != null
            ? table.require("tag column", options.tagColumn)
            : USUAL_NAMES.stream()
                .map(table::find)
                .filter(table.names()::contains)
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            "no column is named tags or labels; say where the tags are with --tags or --labels"));
    Character separator =
        options.tagSeparator == null
            ? null
            : TableOptions.character(Message.of("`tagSeparator`"), options.tagSeparator);
    TagCells cells = new TagCells(table, name, separator, monitor);
    return new TagColumns(
        List.of(name),
        List.of(),
        cells.arrays(),
        (changed, unused, tags) -> cells.rewritten(changed, tags, forCsv));
  }

  /** The table with other tags in these columns. */
  Dataset<Row> rewrite(Dataset<Row> table, Column tags) {
    return CsvCells.project(
        table,
        (field, column) ->
            names.contains(field.name()) ? writer.cells(table, field.name(), tags) : column);
  }

  private static TagColumns inFlags(InputTable table, List<String> names) {
    ClusterCells cells = table.cells;
    Function<String, Column> given =
        name -> {
          List<String> classes = table.meaning(name).names(Role.CLASSES);
          return coalesce(
              classes.size() == 2
                  ? Schemas.column(name).equalTo(classes.get(1))
                  : CsvCells.map(
                      Schemas.column(name), cell -> cells.isSet(name, cell), DataTypes.BooleanType),
              lit(false));
        };
    Column[] labels =
        names.stream().map(name -> when(given.apply(name), lit(name))).toArray(Column[]::new);
    return new TagColumns(
        names,
        names,
        array_compact(array(labels)),
        (changed, name, tags) -> {
          Column cell = Schemas.column(name);
          Column set = array_contains(tags, name);
          DataType type = table.rows.schema().apply(name).dataType();
          List<String> classes = table.meaning(name).names(Role.CLASSES);
          if (classes.size() == 2) {
            return when(set, classes.get(1)).when(cell.isNotNull(), classes.get(0));
          }
          Column word = CsvCells.map(cell, TagColumns::opposite, DataTypes.StringType);
          Column digit = set.cast("int").cast(type);
          return when(set.equalTo(given.apply(name)), cell)
              .otherwise(type instanceof StringType ? coalesce(word, digit) : digit);
        });
  }

  private static @Nullable String opposite(String flag) {
    int place = FLAGS.indexOf(flag.toLowerCase(Locale.ROOT));
    return place < 0 ? null : FLAGS.get(place ^ 1);
  }
}
