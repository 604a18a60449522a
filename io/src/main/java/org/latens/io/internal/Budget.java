package org.latens.io.internal;

import org.latens.core.internal.Memory;

/** Refuses a read as soon as its pace shows that the whole file will not fit in the heap. */
public final class Budget {
  /** A forecast is believed once the rows so far fill this share of the heap. */
  private static final double EVIDENCE = 0.1;

  private Budget() {}

  /** The first {@code rows} rows take {@code bytes}, and are that {@code share} of the file. */
  public static void check(Source source, long rows, long bytes, double share) {
    if (rows > Limits.ROWS) {
      throw source.error("there are over " + Limits.ROWS + " rows, which is the limit; use fewer");
    }
    // Asking for the heap's size is slow, so small reads ask only now and then.
    boolean due = rows % 64 == 0 || bytes / Math.max(rows, 1) > 1 << 14;
    if (due && !Memory.fits((double) bytes / EVIDENCE)) {
      Memory.require("reading " + source.name(), (double) bytes / Math.max(share, 1e-6));
    }
  }
}
