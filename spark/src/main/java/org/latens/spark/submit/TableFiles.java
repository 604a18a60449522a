package org.latens.spark.submit;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.internal.Names;
import org.latens.options.internal.TableOptions;
import org.latens.options.internal.TableOptions.Format;
import org.latens.options.internal.TypesFile;
import org.latens.spark.internal.Storage;
import org.latens.spark.internal.rows.Schemas;
import scala.Tuple2;

/** Reads and writes tables as the options say. */
final class TableFiles {
  private static final Pattern TEXT_FILE = Pattern.compile("(?i).*\\.[ct]sv(\\.\\w+)?/?");
  private static final Pattern TAB_FILE = Pattern.compile("(?i).*\\.tsv(\\.\\w+)?/?");

  /** Spark's names for what is wrong with an input file. */
  private static final Pattern BAD_FILE =
      Pattern.compile(
          "(PATH_NOT_FOUND|UNABLE_TO_INFER_SCHEMA|MALFORMED_|FAILED_READ_FILE|COLUMN_ALREADY_EXISTS"
              + "|UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE).*");

  private final TableOptions options;

  TableFiles(TableOptions options) {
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

  /** The id column's name, whether or not the table has it. */
  String id() {
    return options.id == null ? "id" : options.id;
  }

  /** The table. The ids, the categories and {@code texts} keep their spelling, as 007 does. */
  Dataset<Row> read(SparkSession spark, String path, Collection<String> texts) {
    Dataset<Row> table =
        formatOf(path) == Format.CSV ? readCsv(spark, path, texts) : spark.read().parquet(path);
    if (options.id != null) {
      Schemas.require(table.schema(), "id column", options.id);
    }
    return table;
  }

  /** A table of the user's beside the data, such as verdicts, with all its cells as text. */
  static Dataset<Row> readRecords(SparkSession spark, String path, String... columns) {
    Dataset<Row> table = readWith(spark, path, List.of(columns));
    return CsvCells.asText(Schemas.select(table, List.of(columns)), List.of(columns));
  }

  private static Dataset<Row> readWith(SparkSession spark, String path, List<String> required) {
    Dataset<Row> table =
        TEXT_FILE.matcher(path).matches()
            ? CsvCells.restored(csvReader(spark, path).csv(path))
            : spark.read().parquet(path);
    required.forEach(name -> Schemas.require(table.schema(), "column in " + path + " named", name));
    return table;
  }

  static List<TypesFile.Line> lines(SparkSession spark, String path, List<String> required) {
    Dataset<Row> table = readWith(spark, path, required);
    List<String> columns = List.of(table.columns());
    return CsvCells.asText(table, columns).na().fill("").collectAsList().stream()
        .map(row -> TypesFile.Line.of(path, columns, name -> row.<String>getAs(name).strip()))
        .toList();
  }

  /** Turns the columns that were declared categories into text. */
  Dataset<Row> withCategories(Dataset<Row> table) {
    return CsvCells.asText(table, match("--categories", options.categories, table.schema()));
  }

  /** Numbers the rows from 1, unless they have ids. */
  Dataset<Row> withIds(Dataset<Row> table) {
    if (Schemas.has(table.schema(), id())) {
      return table;
    }
    JavaRDD<Row> numbered = table.javaRDD().zipWithIndex().map(TableFiles::withNumber);
    return table
        .sparkSession()
        .createDataFrame(numbered, table.schema().add(id(), DataTypes.LongType));
  }

  /** The columns that are neither ids, excluded nor {@code taken}. */
  List<StructField> remaining(StructType schema, Collection<String> taken) {
    Set<String> others = new HashSet<>(taken);
    others.addAll(match("--exclude", options.excluded, schema));
    others.add(id());
    return Arrays.stream(schema.fields()).filter(field -> !others.contains(field.name())).toList();
  }

  /** The names of the columns of numbers or text; any other gets a notice. */
  static List<String> plain(List<StructField> fields, Monitor monitor) {
    List<String> unusable =
        fields.stream().filter(f -> !Schemas.isPlain(f.dataType())).map(StructField::name).toList();
    if (!unusable.isEmpty()) {
      monitor.notice(
          "left out, since they hold neither numbers nor text: " + Names.quote(unusable));
    }
    return fields.stream().map(StructField::name).filter(name -> !unusable.contains(name)).toList();
  }

  /** The columns that match names or patterns with *, in the table's order. */
  static List<String> match(String option, List<String> patterns, StructType schema) {
    Set<String> found = new HashSet<>();
    for (String pattern : patterns) {
      Pattern regex = Pattern.compile(Pattern.quote(pattern).replace("*", "\\E.*\\Q"));
      List<String> some = Schemas.names(schema).stream().filter(regex.asMatchPredicate()).toList();
      if (some.isEmpty()) {
        Schemas.require(schema, "column for " + option + " named", pattern);
      }
      found.addAll(some);
    }
    return Schemas.names(schema).stream().filter(found::contains).toList();
  }

  boolean writesCsv(String input) {
    return (options.outFormat == null ? formatOf(input) : options.outFormat) == Format.CSV;
  }

  /** The path of a table in the output folder. */
  String outputIn(String folder, String name, String input) {
    return folder + "/" + name + (writesCsv(input) ? ".csv" : ".parquet");
  }

  /** Writes a folder of parts. */
  Storage.Output output(Dataset<Row> table, String input) {
    if (!writesCsv(input)) {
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

  private Format formatOf(String path) {
    return options.format != null
        ? options.format
        : TEXT_FILE.matcher(path).matches() ? Format.CSV : Format.PARQUET;
  }

  private Dataset<Row> readCsv(SparkSession spark, String path, Collection<String> texts) {
    if (options.missing.size() > 1) {
      throw new InputException("--missing takes one value on Spark");
    }
    String missing = options.missing.isEmpty() ? "NA" : options.missing.get(0);
    String separator = options.separator;
    DataFrameReader reader =
        csvReader(spark, path).option("nullValue", missing).option("multiLine", options.multiline);
    if (separator != null) {
      reader = reader.option("sep", separator.equals("tab") ? "\t" : separator);
    }
    StructType inferred = reader.option("inferSchema", true).csv(path).schema();
    Set<String> spelt = new HashSet<>(texts);
    spelt.addAll(match("--categories", options.categories, inferred));
    spelt.add(id());
    StructField[] fields =
        Arrays.stream(inferred.fields())
            .map(
                f ->
                    spelt.contains(f.name())
                        ? DataTypes.createStructField(f.name(), DataTypes.StringType, true)
                        : f)
            .toArray(StructField[]::new);
    // Checking the header against the schema catches files whose columns are in another order.
    return CsvCells.restored(
        reader.option("enforceSchema", false).schema(new StructType(fields)).csv(path));
  }

  private static DataFrameReader csvReader(SparkSession spark, String path) {
    return spark
        .read()
        .option("header", true)
        .option("escape", "\"")
        .option("mode", "FAILFAST")
        .option("sep", TAB_FILE.matcher(path).matches() ? "\t" : ",");
  }

  private static Row withNumber(Tuple2<Row, Long> indexed) {
    Object[] cells = new Object[indexed._1().size() + 1];
    Arrays.setAll(
        cells, k -> k < cells.length - 1 ? indexed._1().get(k) : (Object) (indexed._2() + 1));
    return RowFactory.create(cells);
  }
}
