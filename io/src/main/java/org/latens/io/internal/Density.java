package org.latens.io.internal;

/** Chooses between a sparse and a dense matrix. */
public final class Density {
  /** Above this share of entries, 12 bytes for each is more than 8 bytes for every cell. */
  public static final double BREAK_EVEN = 2.0 / 3;

  /** Below this share, dense input is worth making sparse. */
  private static final double MOSTLY_ZERO = 0.25;

  private Density() {}

  public static boolean prefersSparse(long entries, long rows, long columns, boolean storedSparse) {
    double cells = (double) rows * (double) columns;
    return cells > 0 && (double) entries <= cells * (storedSparse ? BREAK_EVEN : MOSTLY_ZERO);
  }
}
