package org.latens.spark.internal.cluster;

import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.latens.network.internal.cluster.ClusterTable;

/** A broadcast value. Closing it frees every executor's copy. */
public final class Shared<T> implements ClusterTable.Sent<T> {
  private static final long serialVersionUID = 1;

  private final Broadcast<Parcel<T>> broadcast;

  /** The value must be serializable. */
  public Shared(SparkContext context, T value) {
    this.broadcast = JavaSparkContext.fromSparkContext(context).broadcast(Parcel.of(value));
  }

  @Override
  public T get() {
    return broadcast.value().shared();
  }

  @Override
  public void close() {
    broadcast.destroy();
  }
}
