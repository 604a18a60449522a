package org.latens.core.internal;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks on several threads. Results do not depend on the thread count as long as the
 * split into tasks does not, and each task writes only its own outputs.
 *
 * <p>Calls may nest: an inner call takes only the threads that the outer ones have left idle.
 */
public final class Parallel {
  /** Waking a parked thread costs about as much as this many spins. */
  private static final int SPINS_BEFORE_PARKING = 2000;

  private static final Map<Integer, AtomicInteger> IDLE_BY_THREAD_COUNT = new ConcurrentHashMap<>();
  private static final ExecutorService POOL =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "latens-worker");
            thread.setDaemon(true);
            return thread;
          });

  private Parallel() {}

  /** Runs tasks 0 to count - 1. If some fail, throws what the first of them threw. */
  public static void forEach(int threads, int count, IntConsumer task) {
    if (threads <= 1 || count <= 1) {
      for (int index = 0; index < count; index++) {
        task.accept(index);
      }
      return;
    }
    AtomicInteger idle =
        IDLE_BY_THREAD_COUNT.computeIfAbsent(threads, n -> new AtomicInteger(n - 1));
    new Job(count, task, idle).run();
  }

  /** The results of tasks 0 to count - 1, in that order. */
  public static <T> List<T> map(int threads, int count, IntFunction<T> task) {
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
    forEach(threads, count, index -> results.set(index, task.apply(index)));
    return IntStream.range(0, count).mapToObj(i -> Objects.requireNonNull(results.get(i))).toList();
  }

  private static final class Job {
    private final int count;
    private final IntConsumer task;
    private final AtomicInteger idle;
    private final AtomicInteger next = new AtomicInteger();
    private final CountDownLatch unfinished;
    private volatile int firstFailed = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    Job(int count, IntConsumer task, AtomicInteger idle) {
      this.count = count;
      this.task = task;
      this.idle = idle;
      this.unfinished = new CountDownLatch(count);
    }

    void run() {
      work();
      for (int spin = 0; spin < SPINS_BEFORE_PARKING && unfinished.getCount() > 0; spin++) {
        Thread.onSpinWait();
      }
      if (unfinished.getCount() > 0) {
        idle.incrementAndGet();
        awaitUninterruptibly();
        idle.decrementAndGet();
      }
      if (failure instanceof Error error) {
        throw error;
      }
      if (failure instanceof RuntimeException exception) {
        throw exception;
      }
      if (failure != null) {
        throw new IllegalStateException(failure);
      }
    }

    private void work() {
      for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
        if (next.get() < count) {
          recruit();
        }
        try {
          if (index < firstFailed) {
            task.accept(index);
          }
        } catch (Throwable thrown) {
          fail(index, thrown);
        } finally {
          unfinished.countDown();
        }
      }
    }

    private void recruit() {
      int available = idle.get();
      if (available > 0 && idle.compareAndSet(available, available - 1)) {
        POOL.execute(
            () -> {
              try {
                work();
              } finally {
                idle.incrementAndGet();
              }
            });
      }
    }

    private synchronized void fail(int index, Throwable thrown) {
      if (index < firstFailed) {
        firstFailed = index;
        failure = thrown;
      }
    }

    private void awaitUninterruptibly() {
      boolean interrupted = false;
      while (unfinished.getCount() > 0) {
        try {
          unfinished.await();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
