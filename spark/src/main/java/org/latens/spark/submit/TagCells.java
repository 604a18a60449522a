package org.latens.spark.submit;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.nullif;
import static org.apache.spark.sql.functions.size;
import static org.apache.spark.sql.functions.to_json;
import static org.apache.spark.sql.functions.udf;

import java.util.Comparator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.latens.core.Monitor;
import org.latens.io.internal.ClassCodes;
import org.latens.io.internal.cells.Meaning.Role;
import org.latens.io.internal.tags.TagSpelling;
import org.latens.spark.internal.cluster.Aggregation;
import org.latens.spark.internal.rows.Schemas;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * One column of tags, read and written by the plain tool's code. A list goes through it as JSON.
 */
final class TagCells {
  private static final double BYTES_PER_SPELLING = 1000;

  private final DataType type;
  private final boolean stored;
  private final Column cells;
  private final TagSpelling spelling;
  private final ClassCodes codes;

  TagCells(InputTable table, String name, @Nullable Character separator, Monitor monitor) {
    type = table.rows.schema().apply(name).dataType();
    stored = type instanceof ArrayType || type instanceof StructType;
    Column column = Schemas.column(name);
    cells = coalesce(stored ? to_json(column) : column.cast("string"), lit(""));
    boolean named = table.meaning(name).role() == Role.CLASSES;
    spelling = survey(table.rows.select(cells), table.missing, separator, named, stored);
    spelling.ofFlags().ifPresent(monitor::notice);
    codes = table.isKept(name) ? ClassCodes.AS_SPELT : findCodes(table, monitor);
  }

  /** Each row's tags. */
  Column arrays() {
    return names(codes);
  }

  /** The cells with other tags, in their type if that can hold them. */
  Column rewritten(Dataset<Row> table, Column tags, boolean forCsv) {
    TagSpelling rules = spelling;
    ClassCodes known = codes;
    UDF2<String, Seq<String>, String> rewrite =
        (cell, labels) -> rules.rewritten(cell.strip(), CollectionConverters.asJava(labels), known);
    Column text = nullif(udf(rewrite, DataTypes.StringType).apply(cells, tags), lit(""));
    if (stored) {
      // An array goes into CSV as names between semicolons, which zeros and ones are not.
      boolean names = type instanceof ArrayType && spelling.ofFlags().isEmpty();
      return forCsv && !names ? text : from_json(text, type);
    }
    boolean staysText = type instanceof StringType || !table.where(size(tags).gt(1)).isEmpty();
    return staysText ? text : text.cast(type);
  }

  private ClassCodes findCodes(InputTable table, Monitor monitor) {
    List<Row> counts =
        table
            .rows
            .select(names(ClassCodes.AS_SPELT).as("tags"))
            .select(explode(col("tags")).as("tag"), size(col("tags")).as("size"))
            .groupBy("tag")
            .agg(count("size"), max("size"))
            .collectAsList()
            .stream()
            .sorted(Comparator.comparing(row -> row.getString(0)))
            .toList();
    return ClassCodes.of(
        counts.stream().map(row -> row.getString(0)).toList(),
        counts.stream().mapToLong(row -> row.getLong(1)).toArray(),
        counts.stream().anyMatch(row -> row.getInt(2) > 1),
        monitor);
  }

  private Column names(ClassCodes known) {
    TagSpelling rules = spelling;
    return CsvCells.map(
        cells,
        cell -> known.read(rules.names(cell.strip())).stream().distinct().toArray(String[]::new),
        DataTypes.createArrayType(DataTypes.StringType));
  }

  private static TagSpelling survey(
      Dataset<Row> cells,
      List<String> missing,
      @Nullable Character separator,
      boolean named,
      boolean stored) {
    Aggregation.Work<String, TagSpelling> learn =
        (index, part) -> {
          TagSpelling spelling = new TagSpelling(missing, separator, false);
          if (named) {
            spelling.expectClassNames();
          }
          part.forEachRemaining(cell -> spelling.add(cell.strip(), stored && !cell.isEmpty()));
          return spelling;
        };
    JavaRDD<String> texts = cells.as(Encoders.STRING()).javaRDD();
    return texts.getNumPartitions() == 0
        ? learn.run(0, List.<String>of().iterator())
        : Aggregation.of(texts, learn, TagSpelling::merge, BYTES_PER_SPELLING);
  }
}
