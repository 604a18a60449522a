package org.latens.network.internal;

import java.io.Serializable;
import java.util.List;
import org.latens.core.internal.Parallel;

/**
 * Runs the loops that a cluster can share: over variables, resamples and numbers of communities.
 */
public interface Tasks {
  /** One numbered piece of work. It must return its result, and change nothing that it captures. */
  @FunctionalInterface
  interface Task<S, R> extends Serializable {
    R run(S shared, int index);
  }

  /** The results of tasks 0 to count - 1, in that order. {@code shared} is large and read-only. */
  <S extends Serializable, R extends Serializable> List<R> map(
      S shared, int count, Task<S, R> task);

  /** Whether tasks run on other machines, where this one's heap and threads mean nothing. */
  default boolean isRemote() {
    return false;
  }

  /** Runs tasks on this machine's threads. */
  static Tasks local(int threads) {
    return new Tasks() {
      @Override
      public <S extends Serializable, R extends Serializable> List<R> map(
          S shared, int count, Task<S, R> task) {
        return Parallel.map(threads, count, index -> task.run(shared, index));
      }
    };
  }
}
