package org.latens.spark.internal.rows;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Table;
import org.latens.core.internal.Names;
import org.latens.network.internal.cluster.ClusterTable;
import org.latens.network.internal.cluster.Sums;
import org.latens.spark.internal.cluster.Aggregation;
import org.latens.spark.internal.cluster.Batching;
import org.latens.spark.internal.cluster.Parcel;
import org.latens.spark.internal.cluster.Sessions;
import org.latens.spark.internal.cluster.Shared;

/** A DataFrame as the input of a network fit. */
public record SparkTable(Dataset<Row> data, double heapShare) implements ClusterTable {
  private static final int BATCH_ROWS = 4096;

  /** More than one for each core evens out tasks of unequal length. */
  private static final int PARTITIONS_PER_CORE = 3;

  public SparkTable {
    Sessions.requireClassic(data.sparkSession());
    for (String name : Names.distinct("column", Schemas.names(data.schema()))) {
      Schemas.require(data.schema(), "column", name, Schemas::isPlain, "numbers or text");
    }
  }

  @Override
  public Table header() {
    return table(data.schema(), List.of());
  }

  @Override
  public long rows() {
    return data.count();
  }

  @Override
  public Table head(int rows) {
    return table(data.schema(), data.takeAsList(rows));
  }

  /** Rows come a partition at a time. */
  @Override
  public void forEach(Consumer<? super Table> action) {
    action.accept(header());
    forEach(data.schema(), data.toLocalIterator(), action);
  }

  @Override
  public Sums sums() {
    StructType schema = data.schema();
    JavaRDD<Row> rows = data.javaRDD();
    if (rows.getNumPartitions() == 0) {
      return new Sums(schema.size());
    }
    double bytes = Sums.BYTES_PER_PAIR * schema.size() * schema.size();
    return Aggregation.of(rows, (index, part) -> sum(schema, part), Sums::merge, bytes);
  }

  @Override
  public <S> Sent<S> send(S value) {
    return new Shared<>(data.sparkSession().sparkContext(), value);
  }

  @Override
  public <R> List<R> run(int count, Piece<R> piece) {
    SparkContext context = data.sparkSession().sparkContext();
    int partitions = Math.min(count, PARTITIONS_PER_CORE * context.defaultParallelism());
    try (Sent<Piece<R>> sent = send(piece)) {
      return JavaSparkContext.fromSparkContext(context)
          .parallelize(IntStream.range(0, count).boxed().toList(), partitions)
          .map(index -> Parcel.of(sent.get().run(index)))
          .collect()
          .stream()
          .map(Parcel::open)
          .toList();
    }
  }

  private static Sums sum(StructType schema, Iterator<Row> rows) {
    Sums sums = new Sums(schema.size());
    forEach(schema, rows, sums::add);
    return sums;
  }

  private static void forEach(
      StructType schema, Iterator<Row> rows, Consumer<? super Table> action) {
    Batching.batches(rows, BATCH_ROWS)
        .forEachRemaining(batch -> action.accept(table(schema, batch)));
  }

  private static Table table(StructType schema, List<Row> rows) {
    return Table.of(
        IntStream.range(0, schema.size()).mapToObj(j -> column(schema.apply(j), rows, j)).toList());
  }

  private static Column column(StructField field, List<Row> rows, int position) {
    if (Schemas.isNumber(field.dataType())) {
      double[] numbers =
          rows.stream().mapToDouble(row -> Schemas.number(row.get(position))).toArray();
      if (Arrays.stream(numbers).anyMatch(Double::isInfinite)) {
        throw new InputException(
            "column \"" + field.name() + "\" has an infinite value; replace it, or make it null");
      }
      return Column.numeric(field.name(), numbers);
    }
    @Nullable String[] texts = new String[rows.size()];
    for (int row = 0; row < texts.length; row++) {
      texts[row] = Schemas.text(rows.get(row).get(position));
    }
    return Column.text(field.name(), texts).withOrder(Schemas.order(field));
  }
}
