package org.latens.spark.internal.cluster;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** Lets code that works on batches run inside Spark's streams of single items. */
public final class Batching {
  private Batching() {}

  /** The items, {@code size} at a time. No batch is empty. */
  public static <T> Iterator<List<T>> batches(Iterator<T> items, int size) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return items.hasNext();
      }

      @Override
      public List<T> next() {
        List<T> batch = new ArrayList<>();
        do {
          batch.add(items.next());
        } while (batch.size() < size && items.hasNext());
        return batch;
      }
    };
  }

  /** What {@code work} makes of each batch, with one batch in memory at a time. */
  public static <T, R> Iterator<R> map(
      Iterator<T> items, int size, Function<List<T>, List<R>> work) {
    Iterator<List<T>> batches = batches(items, size);
    return new Iterator<>() {
      private Iterator<R> results = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!results.hasNext() && batches.hasNext()) {
          results = work.apply(batches.next()).iterator();
        }
        return results.hasNext();
      }

      @Override
      public R next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return results.next();
      }
    };
  }
}
