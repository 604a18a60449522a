package org.latens.cli;

import java.util.function.Consumer;
import org.latens.core.BatchSource;

/** Batches that keep count of the time spent reading them, apart from the time spent using them. */
final class TimedSource<T> implements BatchSource<T> {
  private final BatchSource<T> source;
  private long nanos;

  TimedSource(BatchSource<T> source) {
    this.source = source;
  }

  @Override
  public void forEach(Consumer<? super T> action) {
    long start = System.nanoTime();
    try {
      source.forEach(batch -> use(action, batch));
    } finally {
      nanos += System.nanoTime() - start;
    }
  }

  double seconds() {
    return nanos / 1e9;
  }

  private void use(Consumer<? super T> action, T batch) {
    long start = System.nanoTime();
    try {
      action.accept(batch);
    } finally {
      nanos -= System.nanoTime() - start;
    }
  }
}
