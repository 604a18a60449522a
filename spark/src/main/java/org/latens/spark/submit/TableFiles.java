package org.latens.spark.submit;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.latens.options.internal.TableOptions;
import org.latens.options.internal.TableOptions.Format;
import org.latens.options.internal.TypesFile;
import org.latens.spark.internal.Storage;
import org.latens.spark.internal.rows.Schemas;

/** Reads and writes tables as the options say. */
final class TableFiles {
  private static final Pattern TEXT_FILE = Pattern.compile("(?i).*\\.[ct]sv(\\.\\w+)?/?");
  private static final Pattern TAB_FILE = Pattern.compile("(?i).*\\.tsv(\\.\\w+)?/?");

  /** Spark's names for what is wrong with an input file. */
  private static final Pattern BAD_FILE =
      Pattern.compile(
          "(PATH_NOT_FOUND|UNABLE_TO_INFER_SCHEMA|MALFORMED_|FAILED_READ_FILE|COLUMN_ALREADY_EXISTS"
              + "|UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE).*");

  private final SparkSession spark;
  private final String data;
  private final TableOptions options;

  TableFiles(SparkSession spark, String data, TableOptions options) {
    this.spark = spark;
    this.data = data;
    this.options = options;
  }

  /** What Spark found wrong with a file, if that is why a job failed. */
  static Optional<String> complaint(Throwable failure) {
    String found = null;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SparkThrowable spark
          && BAD_FILE.matcher(String.valueOf(spark.getCondition())).matches()) {
        String line = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        found = found == null ? line : found + " " + line;
      }
    }
    return Optional.ofNullable(found);
  }

  InputTable read() {
    return isCsv()
        ? new InputTable(CsvCells.restored(csvReader().csv(data)), true, options)
        : new InputTable(spark.read().parquet(data), false, options);
  }

  /** Gives the input's columns of text the types that Spark infers, if they go to Parquet. */
  Dataset<Row> typedForOutput(Dataset<Row> table, Collection<String> spelt) {
    if (!isCsv() || writesCsv()) {
      return table;
    }
    StructType types =
        csvReader().option("nullValue", "NA").option("inferSchema", true).csv(data).schema();
    return CsvCells.project(
        table,
        (field, column) ->
            spelt.contains(field.name())
                ? column
                : column.try_cast(types.apply(table.schema().fieldIndex(field.name())).dataType()));
  }

  /** A table of the user's beside the data, such as verdicts, with all its cells as text. */
  static Dataset<Row> readRecords(SparkSession spark, String path, String... columns) {
    Dataset<Row> table = readWith(spark, path, List.of(columns));
    return asText(Schemas.select(table, List.of(columns)));
  }

  private static Dataset<Row> readWith(SparkSession spark, String path, List<String> required) {
    Dataset<Row> table =
        TEXT_FILE.matcher(path).matches()
            ? CsvCells.restored(csvReader(spark, path).csv(path))
            : spark.read().parquet(path);
    required.forEach(name -> Schemas.require(table.schema(), "column in " + path + " named", name));
    return table;
  }

  private static Dataset<Row> asText(Dataset<Row> table) {
    return CsvCells.project(table, (field, column) -> column.cast("string"));
  }

  static List<TypesFile.Line> lines(SparkSession spark, String path, List<String> required) {
    Dataset<Row> table = readWith(spark, path, required);
    List<String> columns = List.of(table.columns());
    return asText(table).na().fill("").collectAsList().stream()
        .map(row -> TypesFile.Line.of(path, columns, name -> row.<String>getAs(name).strip()))
        .toList();
  }

  private boolean writesCsv() {
    return options.outFormat == null ? isCsv() : options.outFormat == Format.CSV;
  }

  /** The path of a table in the output folder. */
  String outputIn(String folder, String name) {
    return folder + "/" + name + (writesCsv() ? ".csv" : ".parquet");
  }

  /** Writes a folder of parts. */
  Storage.Output output(Dataset<Row> table) {
    if (!writesCsv()) {
      return path -> table.write().parquet(path);
    }
    return path ->
        CsvCells.guarded(table)
            .write()
            .option("header", true)
            .option("escape", "\"")
            .option("emptyValue", "")
            .option("ignoreLeadingWhiteSpace", false)
            .option("ignoreTrailingWhiteSpace", false)
            .csv(path);
  }

  private boolean isCsv() {
    return options.format == null
        ? TEXT_FILE.matcher(data).matches()
        : options.format == Format.CSV;
  }

  private DataFrameReader csvReader() {
    // Checking each header against the schema catches files whose columns are in another order.
    DataFrameReader reader =
        csvReader(spark, data)
            .option("multiLine", options.multiline)
            .option("enforceSchema", false);
    return options.separator == null
        ? reader
        : reader.option(
            "sep",
            switch (options.separator) {
              case "tab" -> "\t";
              case "space" -> " ";
              default -> options.separator;
            });
  }

  private static DataFrameReader csvReader(SparkSession spark, String path) {
    return spark
        .read()
        .option("header", true)
        .option("escape", "\"")
        .option("mode", "FAILFAST")
        .option("sep", TAB_FILE.matcher(path).matches() ? "\t" : ",");
  }
}
