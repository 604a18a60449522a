package org.latens.spark.submit;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.timestamp_add;
import static org.apache.spark.sql.functions.timestamp_micros;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.when;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StructField;
import org.latens.io.internal.cells.Meaning;
import org.latens.io.internal.cells.Meaning.Role;
import org.latens.io.internal.records.Footer;
import org.latens.spark.internal.cluster.Sessions;
import org.latens.spark.internal.rows.Schemas;

/**
 * A Parquet table, and what the footer of its first part says of its columns.
 *
 * @param rows with class labels as their names
 * @param nanoseconds the times that Spark's types cannot hold, which stay whole numbers
 */
record ParquetInput(Dataset<Row> rows, Map<String, Meaning> meanings, Set<String> nanoseconds) {
  static ParquetInput read(SparkSession spark, String path) {
    // pandas 2 writes nanoseconds, which Spark otherwise refuses.
    spark.conf().set("spark.sql.legacy.parquet.nanosAsLong", true);
    Dataset<Row> stored = spark.read().parquet(path);
    Map<String, Meaning> meanings = new HashMap<>();
    Map<String, Column> changed = new HashMap<>();
    Set<String> nanoseconds = new HashSet<>();
    Path first =
        new Path(URI.create(Arrays.stream(stored.inputFiles()).sorted().findFirst().orElseThrow()));
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromPath(
                first, Sessions.requireClassic(spark).hadoopConfiguration()))) {
      Footer footer = new Footer(reader);
      for (Type column : reader.getFileMetaData().getSchema().getFields()) {
        String name = column.getName();
        StructField field = stored.schema().apply(name);
        Meaning meaning = footer.meaning(List.of(name));
        meanings.put(name, meaning);
        if (meaning.role() == Role.CLASSES) {
          changed.put(name, named(field, meaning.names()));
        } else if (column.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time
            && time.getUnit() == TimeUnit.NANOS
            && field.dataType() instanceof LongType) {
          Column nanos = Schemas.column(name);
          if (stored.select(count_if(nanos.mod(1000).notEqual(0))).head().getLong(0) > 0) {
            nanoseconds.add(name);
          } else {
            changed.put(name, moment(nanos, time.isAdjustedToUTC()));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Dataset<Row> rows =
        changed.isEmpty()
            ? stored
            : CsvCells.project(
                stored, (field, column) -> changed.getOrDefault(field.name(), column));
    return new ParquetInput(rows, meanings, nanoseconds);
  }

  private static Column named(StructField field, List<String> classes) {
    Column names = lit(classes.toArray(String[]::new));
    Column codes = Schemas.column(field.name());
    return field.dataType() instanceof ArrayType
        ? transform(codes, (Column code) -> name(code, names))
        : name(codes, names);
  }

  private static Column name(Column code, Column names) {
    return when(code.notEqual(-1), coalesce(get(names, code.try_cast("int")), code.cast("string")));
  }

  private static Column moment(Column nanos, boolean isUtc) {
    Column micros = functions.call_function("div", nanos, lit(1000));
    return isUtc
        ? timestamp_micros(micros)
        : timestamp_add("MICROSECOND", micros, lit(LocalDateTime.of(1970, 1, 1, 0, 0)));
  }
}
