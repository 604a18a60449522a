package org.latens.core.internal;

import org.latens.core.InputException;
import org.latens.core.Message;

/** Refuses a job before it starts if the heap cannot hold it. */
public final class Memory {
  private static final double GIGABYTE = 1 << 30;

  /** Room for the collector and for what an estimate leaves out. */
  private static final double HEADROOM = 1.25;

  private Memory() {}

  /** Throws unless the whole heap could hold {@code bytes}, the job's inputs included. */
  public static void require(String job, double bytes) {
    require(Message.plain(job), bytes);
  }

  public static void require(Message job, double bytes) {
    if (!fits(bytes)) {
      throw InputException.of(
          "%s needs about %.1f GB of memory, but the Java heap is %.1f GB; %s",
          job,
          bytes * HEADROOM / GIGABYTE,
          Runtime.getRuntime().maxMemory() / GIGABYTE,
          remedy(bytes * HEADROOM));
    }
  }

  public static boolean fits(double bytes) {
    return bytes * HEADROOM <= Runtime.getRuntime().maxMemory();
  }

  /** How to get a heap of at least {@code bytes}. */
  public static String remedy(double bytes) {
    long size = (long) Math.ceil(bytes / GIGABYTE);
    return "raise it with LATENS_HEAP=" + size + "g, or with java -Xmx" + size + "g";
  }
}
