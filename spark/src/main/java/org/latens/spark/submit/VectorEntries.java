package org.latens.spark.submit;

import static org.apache.spark.ml.functions.vector_to_array;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;
import static org.apache.spark.sql.functions.nullif;
import static org.apache.spark.sql.functions.size;
import static org.apache.spark.sql.functions.when;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.latens.io.internal.cells.Meaning.Role;
import org.latens.spark.internal.rows.Schemas;

/**
 * A column for each entry of a table's equal-length vectors, named as the plain tool names them.
 */
final class VectorEntries {
  /** Spark's planner is slow beyond this many columns; longer vectors need --features. */
  private static final int MOST = 4096;

  /** The columns that have been spread. */
  final List<String> vectors = new ArrayList<>();

  final Map<String, Column> entries = new LinkedHashMap<>();

  VectorEntries(InputTable table, List<String> candidates) {
    for (String name : candidates) {
      DataType type = table.rows.schema().apply(name).dataType();
      if (Schemas.isVector(type)) {
        Column cell = Schemas.column(name);
        add(
            table,
            name,
            type instanceof ArrayType
                ? cell
                : when(cell.isNotNull(), vector_to_array(cell, "float64")));
      }
    }
  }

  Dataset<Row> addTo(Dataset<Row> rows) {
    Stream<Column> added =
        entries.entrySet().stream().map(entry -> entry.getValue().as(entry.getKey()));
    return entries.isEmpty()
        ? rows
        : rows.select(Stream.concat(Stream.of(rows.col("*")), added).toArray(Column[]::new));
  }

  private void add(InputTable table, String name, Column array) {
    Column length = nullif(when(array.isNotNull(), size(array)), lit(0));
    Row range = table.rows.select(min(length), max(length)).head();
    int size = range.isNullAt(0) || range.getInt(0) != range.getInt(1) ? 0 : range.getInt(0);
    if (size < 2 || size > MOST) {
      return;
    }
    vectors.add(name);
    List<String> names = table.meaning(name).names(Role.VECTOR);
    for (int k = 0; k < size; k++) {
      String entry = names.size() == size ? names.get(k) : name + "[" + (k + 1) + "]";
      if (!Schemas.has(table.rows.schema(), entry)) {
        entries.putIfAbsent(entry, get(array, lit(k)).cast("double"));
      }
    }
  }
}
