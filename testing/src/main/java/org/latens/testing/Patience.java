package org.latens.testing;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for what other threads and processes do. */
public final class Patience {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private Patience() {}

  public static void until(Callable<Boolean> condition, Callable<?> otherwise) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    try {
      while (!condition.call()) {
        if (System.nanoTime() > deadline) {
          throw new AssertionError("still waiting: " + otherwise.call());
        }
        Thread.sleep(40);
      }
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
