package org.latens.core;

import org.latens.core.internal.Arguments;

/** How a job runs: its seed, threads and monitor. Results depend on the seed alone. Immutable. */
public final class Run {
  private static final long DEFAULT_SEED = 1;

  private final long seed;
  private final int threads;
  private final Monitor monitor;

  private Run(long seed, int threads, Monitor monitor) {
    this.seed = seed;
    this.threads = threads;
    this.monitor = monitor;
  }

  /** Seed 1, one thread for each processor, and no output. */
  public static Run defaults() {
    return new Run(DEFAULT_SEED, Runtime.getRuntime().availableProcessors(), Monitor.SILENT);
  }

  public Run withSeed(long seed) {
    return new Run(seed, threads, monitor);
  }

  public Run withThreads(int threads) {
    return new Run(seed, Arguments.between("threads", threads, 1, 4096), monitor);
  }

  public Run withMonitor(Monitor monitor) {
    return new Run(seed, threads, monitor);
  }

  public long seed() {
    return seed;
  }

  public int threads() {
    return threads;
  }

  public Monitor monitor() {
    return monitor;
  }
}
