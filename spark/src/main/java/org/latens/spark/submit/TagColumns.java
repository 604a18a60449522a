package org.latens.spark.submit;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.array_compact;
import static org.apache.spark.sql.functions.array_contains;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.io.internal.table.ClusterCells;
import org.latens.options.internal.TableOptions;
import org.latens.options.internal.TagOptions;
import org.latens.spark.internal.rows.Schemas;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Where a table keeps its tags.
 *
 * @param labels their order, if there is a column for each
 * @param arrays each row's tags
 * @param writer a column's new cells, from its name and a column of arrays
 */
record TagColumns(
    List<String> names,
    List<String> labels,
    Column arrays,
    BiFunction<String, Column, Column> writer) {
  /** In order of preference, since names are likelier to hold a comma than a semicolon. */
  private static final List<String> SEPARATORS = List.of(";", "|", "\n", ",");

  private static final List<String> USUAL_NAMES =
      List.of("tags", "labels", "tag", "label", "candidates");

  /** The words for a flag that is set, and for one that is not. */
  private static final List<String> FLAGS =
      List.of("true", "false", "yes", "no", "y", "n", "t", "f");

  static TagColumns find(InputTable table, TagOptions options) {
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
    if (table.rows.schema().apply(name).dataType() instanceof ArrayType) {
      return new TagColumns(List.of(name), List.of(), Schemas.column(name), (unused, tags) -> tags);
    }
    char mark =
        options.tagSeparator == null
            ? detect(table.rows, name)
            : TableOptions.character(Message.of("`tagSeparator`"), options.tagSeparator);
    ClusterCells cells = table.cells;
    Column arrays =
        CsvCells.map(
            Schemas.column(name),
            cell -> cells.tags(cell.strip(), mark).toArray(String[]::new),
            DataTypes.createArrayType(DataTypes.StringType));
    UDF2<String, Seq<String>, String> rewritten =
        (cell, tags) -> cells.rewritten(cell.strip(), CollectionConverters.asJava(tags), mark);
    Column given = coalesce(Schemas.column(name).cast("string"), lit(""));
    return new TagColumns(
        List.of(name),
        List.of(),
        arrays,
        (unused, tags) -> udf(rewritten, DataTypes.StringType).apply(given, tags));
  }

  /** The table with other tags in these columns. */
  Dataset<Row> rewrite(Dataset<Row> table, Column tags) {
    return CsvCells.project(
        table,
        (field, column) ->
            names.contains(field.name()) ? writer.apply(field.name(), tags) : column);
  }

  private static char detect(Dataset<Row> table, String name) {
    Column[] occurs =
        SEPARATORS.stream()
            .map(
                mark ->
                    coalesce(max(Schemas.column(name).cast("string").contains(mark)), lit(false)))
            .toArray(Column[]::new);
    Row found = table.select(occurs).head();
    int first = IntStream.range(0, occurs.length).filter(found::getBoolean).findFirst().orElse(0);
    return SEPARATORS.get(first).charAt(0);
  }

  private static TagColumns inFlags(InputTable table, List<String> names) {
    ClusterCells cells = table.cells;
    Function<String, Column> given =
        name ->
            coalesce(
                CsvCells.map(
                    Schemas.column(name), cell -> cells.isSet(name, cell), DataTypes.BooleanType),
                lit(false));
    Column[] labels =
        names.stream().map(name -> when(given.apply(name), lit(name))).toArray(Column[]::new);
    return new TagColumns(
        names,
        names,
        array_compact(array(labels)),
        (name, tags) -> {
          Column cell = Schemas.column(name);
          Column set = array_contains(tags, name);
          DataType type = table.rows.schema().apply(name).dataType();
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
