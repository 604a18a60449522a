package org.latens.spark.internal.rows;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.StructType;
import org.latens.core.InputException;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.cluster.TaggedRow;
import org.latens.spark.internal.cluster.Batching;
import scala.collection.mutable.LongMap;

/**
 * Where a DataFrame keeps its training rows. The name of a column that is absent is empty.
 *
 * @param confirmed arrays of tags that are known to be true
 * @param rejected arrays of tags that are known to be false
 * @param gold arrays of all the true tags, or null in a row that was not checked
 */
public record TaggedColumns(
    FeatureColumns features, String id, String tags, String confirmed, String rejected, String gold)
    implements Serializable {

  /** Throws unless the columns exist and have the right types. */
  public void check(StructType schema) {
    Stream.concat(
            Stream.of(tags), Stream.of(confirmed, rejected, gold).filter(name -> !name.isEmpty()))
        .forEach(
            name ->
                Schemas.require(
                    schema,
                    "tag column",
                    name,
                    type -> type instanceof ArrayType array && Schemas.isPlain(array.elementType()),
                    "arrays of tags"));
    if (!id.isEmpty()) {
      Schemas.require(schema, "id column", id, Schemas::isPlain, "numbers or text");
    }
  }

  JavaRDD<Example> read(Dataset<?> data, long seed) {
    check(data.schema());
    List<String> names = new ArrayList<>(features.columns());
    Stream.of(id, tags, confirmed, rejected, gold)
        .filter(name -> !name.isEmpty())
        .forEach(names::add);
    Dataset<Row> used = Schemas.select(data, names);
    int[] featuresAt = features.positions(used.schema());
    int[] othersAt =
        Stream.of(id, tags, confirmed, rejected, gold)
            .mapToInt(name -> name.isEmpty() ? -1 : used.schema().fieldIndex(name))
            .toArray();
    return used.javaRDD()
        .mapPartitions(
            rows -> {
              LongMap<Integer> repeats = new LongMap<>();
              return Batching.map(
                  rows, 1, one -> List.of(read(one.get(0), featuresAt, othersAt, seed, repeats)));
            });
  }

  /**
   * The key comes from what the row holds and not from where it stands, since Spark may deliver a
   * partition's rows in another order when it computes them again. Without ids, equal rows are told
   * apart by counting them, or else they would all fall into one block and one fold.
   */
  private Example read(
      Row row, int[] featuresAt, int[] othersAt, long seed, LongMap<Integer> repeats) {
    Cells cells =
        features.read(row, featuresAt).orElseThrow(() -> hasNull(features.vector().orElseThrow()));
    if (othersAt[0] >= 0 && row.isNullAt(othersAt[0])) {
      throw hasNull(id);
    }
    String name = othersAt[0] < 0 ? "" : row.get(othersAt[0]).toString();
    boolean isGold = othersAt[4] >= 0 && !row.isNullAt(othersAt[4]);
    String[][] sets =
        Arrays.stream(othersAt, 1, isGold ? 5 : 4)
            .mapToObj(position -> tags(row, position))
            .toArray(String[][]::new);
    long hash = cells.hash(Cells.mix(1, name));
    for (String tag : sets[0]) {
      hash = Cells.mix(hash, tag);
    }
    int earlier = 0;
    if (id.isEmpty()) {
      earlier = Objects.requireNonNullElse(repeats.getOrNull(hash), 0);
      repeats.update(hash, Integer.valueOf(earlier + 1));
    }
    return new Example(new TaggedRow(Rng.derive(seed, "row", hash, earlier), name, sets), cells);
  }

  /** A null array has no tags, and a null in an array is no tag. */
  private static String[] tags(Row row, int position) {
    if (position < 0 || row.isNullAt(position)) {
      return new String[0];
    }
    return row.getList(position).stream()
        .filter(Objects::nonNull)
        .map(Object::toString)
        .distinct()
        .sorted()
        .toArray(String[]::new);
  }

  private static InputException hasNull(String column) {
    return new InputException(
        "column \"" + column + "\" is null in a training row; fill it in, or filter such rows out");
  }
}
