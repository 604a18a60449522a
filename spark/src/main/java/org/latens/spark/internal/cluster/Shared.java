package org.latens.spark.internal.cluster;

import java.io.Serializable;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** A broadcast value. Closing it frees every executor's copy. */
public final class Shared<T> implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1;

  private final Broadcast<Parcel<T>> broadcast;

  /** The value must be serializable. */
  public Shared(SparkContext context, T value) {
    this.broadcast = JavaSparkContext.fromSparkContext(context).broadcast(Parcel.of(value));
  }

  /** The value, to read only. */
  public T get() {
    return broadcast.value().shared();
  }

  @Override
  public void close() {
    broadcast.destroy();
  }
}
