package org.latens.spark.submit;

import static org.apache.spark.sql.functions.array_join;
import static org.apache.spark.sql.functions.udf;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.io.internal.FormulaGuard;
import org.latens.spark.internal.rows.Schemas;

/** Converts between typed columns and cells of text, as the command line spells them. */
final class CsvCells {
  private static final Set<String> YES = Set.of("yes", "y", "true", "t");
  private static final Set<String> NO = Set.of("no", "n", "false", "f");

  private CsvCells() {}

  /** Without the apostrophes that guard formulas. */
  static Dataset<Row> restored(Dataset<Row> table) {
    return change(
        table,
        field ->
            field.dataType() instanceof StringType
                ? map(Schemas.column(field.name()), FormulaGuard::restore, DataTypes.StringType)
                : Schemas.column(field.name()));
  }

  /**
   * With arrays joined by semicolons, and an apostrophe before text that would run as a formula.
   */
  static Dataset<Row> guarded(Dataset<Row> table) {
    Dataset<Row> cells =
        change(
            table,
            field -> {
              Column column = Schemas.column(field.name());
              if (field.dataType() instanceof ArrayType) {
                column = array_join(column.cast("array<string>"), ";");
              } else if (!(field.dataType() instanceof StringType)) {
                return column;
              }
              return map(column, FormulaGuard::protect, DataTypes.StringType);
            });
    return cells.toDF(
        Arrays.stream(cells.columns()).map(FormulaGuard::protect).toArray(String[]::new));
  }

  static Dataset<Row> asText(Dataset<Row> table, Collection<String> names) {
    return change(
        table,
        field -> {
          Column column = Schemas.column(field.name());
          return names.contains(field.name()) ? column.cast("string") : column;
        });
  }

  /** Reads the named columns as numbers where they are text, as an empty or a yes/no column is. */
  static Dataset<Row> asNumbers(Dataset<Row> table, Collection<String> names) {
    return change(
        table,
        field -> {
          String name = field.name();
          return field.dataType() instanceof StringType && names.contains(name)
              ? map(Schemas.column(name), cell -> number(name, cell), DataTypes.DoubleType)
              : Schemas.column(name);
        });
  }

  /** Applies a function to each text that is not null. */
  static <R> Column map(Column column, UDF1<String, R> function, DataType result) {
    UDF1<@Nullable String, @Nullable R> total = cell -> cell == null ? null : function.call(cell);
    return udf(total, result).apply(column);
  }

  /** One projection for all columns, since a chain of them slows Spark's planner. */
  static Dataset<Row> change(Dataset<Row> table, Function<StructField, Column> change) {
    return table.select(
        Arrays.stream(table.schema().fields())
            .map(field -> change.apply(field).as(field.name(), field.metadata()))
            .toArray(Column[]::new));
  }

  static double number(String column, String cell) {
    String word = cell.strip().toLowerCase(Locale.ROOT);
    try {
      return YES.contains(word) ? 1 : NO.contains(word) ? 0 : Double.parseDouble(cell);
    } catch (NumberFormatException e) {
      throw new InputException(
          "column \"%s\" holds \"%s\" where a number is needed; correct it, or name it with --missing"
              .formatted(column, cell),
          e);
    }
  }
}
