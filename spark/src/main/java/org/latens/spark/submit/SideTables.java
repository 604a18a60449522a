package org.latens.spark.submit;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.to_json;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.latens.core.InputException;
import org.latens.io.internal.table.ClusterCells;
import org.latens.spark.internal.Storage;
import org.latens.spark.internal.rows.Schemas;

/**
 * Brings a small table, such as verdicts, to the driver, where the plain tool's readers take it.
 */
final class SideTables implements AutoCloseable {
  /** Spark reads larger text, and keeps only the lines that are wanted. */
  private static final long MOST_BYTES_TO_COPY = 16 << 20;

  private final SparkSession spark;
  private final Path folder;

  SideTables(SparkSession spark) throws IOException {
    this.spark = spark;
    this.folder = Files.createTempDirectory("latens");
  }

  /**
   * What a reader makes of the file, or of each part in a folder.
   *
   * @param answers a column without whose cell a line says nothing
   */
  <T> List<T> read(String path, String answers, Function<Path, T> reader) throws IOException {
    Storage storage = new Storage(spark);
    Map<String, Long> parts = storage.parts(path);
    boolean isText =
        TableFiles.isText(path)
            || (storage.isFile(path) && !storage.start(path).startsWith("PAR1"));
    if (!isText || parts.values().stream().mapToLong(Long::longValue).sum() > MOST_BYTES_TO_COPY) {
      return List.of(collect(path, isText, answers, reader));
    }
    List<T> results = new ArrayList<>();
    for (String part : parts.keySet()) {
      try (InputStream in = storage.open(part)) {
        Path copy = place(part);
        Files.copy(in, copy);
        results.add(named(parts.size() == 1 ? path : part, copy, reader));
      }
    }
    return results;
  }

  /** What a reader makes of a file, or of all parts of a folder together. */
  static <T> T readWhole(SparkSession spark, String path, Function<Path, T> reader) {
    try (SideTables tables = new SideTables(spark)) {
      return new Storage(spark).isFile(path)
          ? tables.read(path, "", reader).get(0)
          : tables.collect(path, TableFiles.isText(path), "", reader);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes lines of text under the name of the table that they stand for. */
  Path write(String path, List<String> header, List<List<String>> lines) throws IOException {
    Path file = place(path);
    try (OutputStream out = Files.newOutputStream(file)) {
      ClusterCells.write(header, lines, out);
    }
    return file;
  }

  /** Runs a reader on a copy, and has its complaint name the original. */
  static <T> T named(String path, Path copy, Function<Path, T> reader) {
    try {
      return reader.apply(copy);
    } catch (InputException e) {
      throw new InputException(e.message().replace(copy.toString(), path), e);
    } catch (NoClassDefFoundError e) {
      throw new InputException(path + ": Spark cannot read this format; save it as CSV", e);
    }
  }

  @Override
  public void close() {
    FileUtil.fullyDelete(folder.toFile());
  }

  private <T> T collect(String path, boolean isText, String answers, Function<Path, T> reader)
      throws IOException {
    Dataset<Row> table =
        isText
            ? CsvCells.restored(TableFiles.csvReader(spark, path).csv(path))
            : ParquetInput.read(spark, path).rows();
    List<String> header = List.of(table.columns());
    Dataset<Row> text =
        CsvCells.project(
            table,
            (field, column) ->
                coalesce(
                    field.dataType() instanceof ArrayType ? to_json(column) : column.cast("string"),
                    lit("")));
    String answer = ClusterCells.find(answers, header);
    Dataset<Row> wanted =
        header.contains(answer) ? text.where(Schemas.column(answer).notEqual("")) : text;
    Path copy =
        write(
            path,
            header,
            wanted.collectAsList().stream()
                .map(row -> IntStream.range(0, row.size()).mapToObj(row::getString).toList())
                .toList());
    return named(path, copy, reader);
  }

  /** A file's name can say what it is, as missing.csv does. */
  private Path place(String path) throws IOException {
    return Files.createTempDirectory(folder, "")
        .resolve(new org.apache.hadoop.fs.Path(path).getName());
  }
}
