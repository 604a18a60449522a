package org.latens.spark.submit;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.array_compact;
import static org.apache.spark.sql.functions.array_contains;
import static org.apache.spark.sql.functions.array_join;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.when;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.latens.core.InputException;
import org.latens.io.internal.table.TagLists;
import org.latens.options.internal.TableOptions;
import org.latens.options.internal.TagOptions;
import org.latens.spark.internal.rows.Schemas;

/** Finds a table's tags where the options say. */
final class TagColumns {
  /** The column of arrays that is added to the table. */
  static final String ARRAYS = "latens_tags";

  /** In order of preference, since names are likelier to hold a comma than a semicolon. */
  private static final List<String> SEPARATORS = List.of(";", "|", ",");

  private static final List<String> USUAL_NAMES = List.of("tags", "labels");

  private final TagOptions options;

  TagColumns(TagOptions options) {
    this.options = options;
  }

  /**
   * A table with its tags as {@link #ARRAYS}.
   *
   * @param columns the columns that they came from
   * @param labels their order, if columns of flags give one
   * @param rewrite puts the arrays back into those columns
   */
  record Tagged(
      Dataset<Row> table,
      List<String> columns,
      List<String> labels,
      UnaryOperator<Dataset<Row>> rewrite) {}

  /** The names that a column of tags may have. */
  List<String> possibleNames() {
    return options.tagColumn == null ? USUAL_NAMES : List.of(options.tagColumn);
  }

  Tagged find(Dataset<Row> table) {
    if (!options.labelColumns.isEmpty()) {
      if (options.tagColumn != null) {
        throw new InputException(
            "--labels and --tags both say where the tags are; give one of them");
      }
      return inFlags(table, TableFiles.match("--labels", options.labelColumns, table.schema()));
    }
    String name =
        possibleNames().stream()
            .filter(usual -> options.tagColumn != null || Schemas.has(table.schema(), usual))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "no column is named tags or labels; say where the tags are with --tags or --labels"));
    Schemas.require(table.schema(), "tag column", name);
    return table.schema().apply(name).dataType() instanceof ArrayType
        ? inColumn(table, name, Schemas.column(name), col(ARRAYS))
        : inText(table, name);
  }

  private Tagged inText(Dataset<Row> table, String name) {
    Column text = Schemas.column(name).cast("string");
    char mark =
        options.tagSeparator == null
            ? detect(table, text)
            : TableOptions.character("--tag-separator", options.tagSeparator);
    Column arrays =
        CsvCells.map(
            text,
            cell -> TagLists.parse(cell.strip(), mark).toArray(String[]::new),
            DataTypes.createArrayType(DataTypes.StringType));
    return inColumn(table, name, arrays, array_join(col(ARRAYS), String.valueOf(mark)));
  }

  private static Tagged inColumn(Dataset<Row> table, String name, Column read, Column written) {
    return new Tagged(
        table.withColumn(ARRAYS, read),
        List.of(name),
        List.of(),
        rows -> rows.withColumn(name, written));
  }

  private static char detect(Dataset<Row> table, Column text) {
    Column[] occurs =
        SEPARATORS.stream()
            .map(mark -> coalesce(max(text.contains(mark)), lit(false)))
            .toArray(Column[]::new);
    Row found = table.select(occurs).head();
    int first = IntStream.range(0, occurs.length).filter(found::getBoolean).findFirst().orElse(0);
    return SEPARATORS.get(first).charAt(0);
  }

  private static Tagged inFlags(Dataset<Row> table, List<String> names) {
    Column[] tags = names.stream().map(name -> when(flag(name), lit(name))).toArray(Column[]::new);
    return new Tagged(
        table.withColumn(ARRAYS, array_compact(array(tags))),
        names,
        names,
        rows ->
            CsvCells.change(
                rows,
                field ->
                    names.contains(field.name())
                        ? array_contains(col(ARRAYS), field.name())
                            .cast("int")
                            .cast(field.dataType())
                        : Schemas.column(field.name())));
  }

  private static Column flag(String name) {
    UDF1<String, Boolean> isSet =
        cell -> {
          double value = CsvCells.number(name, cell);
          if (value != 0 && value != 1) {
            throw new InputException(
                "label column \"%s\" holds %s, but may hold only 0 and 1; correct it, or leave it out of --labels"
                    .formatted(name, cell));
          }
          return value == 1;
        };
    return CsvCells.map(Schemas.column(name).cast("string"), isSet, DataTypes.BooleanType);
  }
}
