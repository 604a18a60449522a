package org.latens.core;

import java.util.function.Consumer;

/**
 * Rows that come in batches and can be read more than once, so that they need not fit in memory.
 *
 * @param <T> the type of one batch
 */
@FunctionalInterface
public interface BatchSource<T> {
  /** Makes one pass. Every pass gives the same batches in the same order. */
  void forEach(Consumer<? super T> action);

  /** A source of one batch that is already in memory. */
  static <T> BatchSource<T> of(T batch) {
    return action -> action.accept(batch);
  }
}
