package org.latens.spark.submit;

import static org.apache.spark.sql.functions.array_compact;
import static org.apache.spark.sql.functions.udf;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.table.ClusterCells;
import org.latens.spark.internal.rows.Schemas;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Changes the cells of a table. */
final class CsvCells {
  /** A cell's new value, given its column's position. It never sees a null. */
  interface Change extends Serializable {
    @Nullable Object apply(int column, Object cell);
  }

  private CsvCells() {}

  /** Text as the plain tool reads it from a file. An empty cell is null. */
  static Dataset<Row> restored(Dataset<Row> table) {
    return change(
        renamed(table, ClusterCells::read),
        (column, cell) -> {
          String text = ClusterCells.read((String) cell);
          return text.isEmpty() ? null : text;
        });
  }

  /** With each array in one cell, and an apostrophe before text that would run as a formula. */
  static Dataset<Row> guarded(Dataset<Row> table) {
    UDF1<@Nullable Seq<String>, @Nullable String> listed =
        tags -> tags == null ? null : ClusterCells.written(CollectionConverters.asJava(tags));
    Dataset<Row> flat =
        project(
            table,
            (field, column) ->
                field.dataType() instanceof ArrayType
                    ? udf(listed, DataTypes.StringType)
                        .apply(array_compact(column.cast("array<string>")))
                    : column);
    return change(
        renamed(flat, ClusterCells::written),
        (column, cell) -> cell instanceof String text ? ClusterCells.written(text) : cell);
  }

  /** Applies a function to each text that is not null. */
  static <R> Column map(Column column, UDF1<String, R> function, DataType result) {
    UDF1<@Nullable String, @Nullable R> total = cell -> cell == null ? null : function.call(cell);
    return udf(total, result).apply(column.cast("string"));
  }

  /** One projection for all columns, since a chain of them slows Spark's planner. */
  static Dataset<Row> project(Dataset<Row> table, BiFunction<StructField, Column, Column> change) {
    return table.select(
        Arrays.stream(table.schema().fields())
            .map(
                field ->
                    change
                        .apply(field, Schemas.column(field.name()))
                        .as(field.name(), field.metadata()))
            .toArray(Column[]::new));
  }

  /** One function for whole rows, since one for each column slows Spark's compiler. */
  static Dataset<Row> change(Dataset<Row> table, StructType result, Change change) {
    MapFunction<Row, Row> changed =
        row -> {
          @Nullable Object[] cells = new Object[row.size()];
          for (int k = 0; k < cells.length; k++) {
            cells[k] = row.isNullAt(k) ? null : change.apply(k, row.get(k));
          }
          return RowFactory.create(cells);
        };
    return table.map(changed, Encoders.row(result));
  }

  private static Dataset<Row> change(Dataset<Row> table, Change change) {
    return change(table, table.schema(), change);
  }

  private static Dataset<Row> renamed(Dataset<Row> table, UnaryOperator<String> rename) {
    return table.toDF(Arrays.stream(table.columns()).map(rename).toArray(String[]::new));
  }
}
