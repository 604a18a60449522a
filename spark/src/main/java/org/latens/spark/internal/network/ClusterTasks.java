package org.latens.spark.internal.network;

import java.io.Serializable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.latens.network.internal.Tasks;
import org.latens.network.internal.data.Design;
import org.latens.spark.internal.cluster.Parcel;
import org.latens.spark.internal.cluster.Shared;

/** Runs a network fit's loops as Spark tasks. Their results come back in order. */
final class ClusterTasks implements Tasks, AutoCloseable {
  /** More than one for each core evens out tasks of unequal length. */
  private static final int PARTITIONS_PER_CORE = 3;

  private final SparkContext context;

  /** A design never changes and is by far the largest value, so it is sent only once. */
  private final IdentityHashMap<Design, Shared<Design>> designs = new IdentityHashMap<>();

  ClusterTasks(SparkContext context) {
    this.context = context;
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  @Override
  @SuppressWarnings("unchecked") // A design comes back as the type that it was given as.
  public <S extends Serializable, R extends Serializable> List<R> map(
      S shared, int count, Task<S, R> task) {
    if (count == 0) {
      return List.of();
    }
    if (shared instanceof Design design) {
      return run((Shared<S>) send(design), count, task);
    }
    try (Shared<S> sent = new Shared<>(context, shared)) {
      return run(sent, count, task);
    }
  }

  @Override
  public synchronized void close() {
    designs.values().forEach(Shared::close);
    designs.clear();
  }

  private synchronized Shared<Design> send(Design design) {
    return designs.computeIfAbsent(design, value -> new Shared<>(context, value));
  }

  private <S, R> List<R> run(Shared<S> shared, int count, Task<S, R> task) {
    int partitions = Math.min(count, PARTITIONS_PER_CORE * context.defaultParallelism());
    try (Shared<Task<S, R>> sent = new Shared<>(context, task)) {
      return JavaSparkContext.fromSparkContext(context)
          .parallelize(IntStream.range(0, count).boxed().toList(), partitions)
          .map(index -> Parcel.of(sent.get().run(shared.get(), index)))
          .collect()
          .stream()
          .map(Parcel::open)
          .toList();
    }
  }
}
