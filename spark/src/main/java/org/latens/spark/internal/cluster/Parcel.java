package org.latens.spark.internal.cluster;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * A value as bytes, opened at most once in each JVM. Whichever serializer a cluster is set to, it
 * meets only a byte array, and a value is never shared between the driver and a task.
 */
public final class Parcel<T> implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] bytes;
  private transient @Nullable T value;

  private Parcel(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The value must be serializable. */
  public static <T> Parcel<T> of(T value) {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(buffer)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Parcel<>(buffer.toByteArray());
  }

  /** One copy for all callers, to read only. */
  public synchronized T shared() {
    if (value == null) {
      value = open();
    }
    return value;
  }

  /** A copy that belongs to the caller. */
  @SuppressWarnings("unchecked") // The bytes were written from a T.
  public T open() {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (T) in.readObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("the driver and executors run different jars of Latens", e);
    }
  }
}
