package org.latens.spark.internal.cluster;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Merges one result for each partition along a tree that is fixed by the partitions' numbers.
 * Spark's own reductions merge in the order in which tasks end, so their rounding changes from run
 * to run, and when a task is repeated.
 */
public final class Aggregation {
  private static final int FAN_IN = 8;
  private static final double MOST_BYTES_TO_DRIVER = 64 << 20;

  /** What a task makes of a partition, which may be empty. The result must be serializable. */
  public interface Work<T, R> extends Serializable {
    R run(int partition, Iterator<T> items);
  }

  /** Joins two neighbouring results. It may change the earlier one and return it. */
  public interface Merge<R> extends BinaryOperator<R>, Serializable {}

  private Aggregation() {}

  /**
   * The merged results of all partitions, of which there must be at least one.
   *
   * @param bytes about the size of one result
   */
  public static <T, R> R of(JavaRDD<T> data, Work<T, R> work, Merge<R> merge, double bytes) {
    JavaRDD<Parcel<R>> level =
        data.mapPartitionsWithIndex((index, items) -> one(Parcel.of(work.run(index, items))), true);
    double mostAtDriver = Math.max(1, Math.min(FAN_IN, MOST_BYTES_TO_DRIVER / bytes));
    while (level.getNumPartitions() > mostAtDriver) {
      level = nextLevel(level, merge);
    }
    return fold(level.collect().iterator(), merge);
  }

  private static <R> JavaRDD<Parcel<R>> nextLevel(JavaRDD<Parcel<R>> level, Merge<R> merge) {
    JavaRDD<Tuple2<Long, Parcel<R>>> numbered =
        level.mapPartitionsWithIndex(
            (index, results) -> one(new Tuple2<>((long) index, results.next())), true);
    int groups = (level.getNumPartitions() + FAN_IN - 1) / FAN_IN;
    return Buckets.sort(JavaPairRDD.fromJavaRDD(numbered), groups, FAN_IN)
        .mapPartitions(results -> one(Parcel.of(fold(results, merge))));
  }

  private static <R> R fold(Iterator<Parcel<R>> results, Merge<R> merge) {
    R total = results.next().open();
    while (results.hasNext()) {
      total = merge.apply(total, results.next().open());
    }
    return total;
  }

  private static <T> Iterator<T> one(T value) {
    return List.of(value).iterator();
  }
}
