package org.latens.core.internal;

/**
 * Decides whether a network's table is held or streamed. The reader and the fit both ask here, so
 * that a table which the fit will hold reaches it in one piece, and no other is kept.
 *
 * @param mostBytes what a fit on held rows may take
 */
public record Holding(double mostBytes) {
  private static final double HEAP_SHARE = 0.7;

  /** The candidate pairs of one variable, with their evidence and the searches over them. */
  private static final double WORKING_BYTES_PER_COLUMN = 24_000;

  /** The ranks, residuals and row numbers of the columns that are being worked on. */
  private static final double WORKING_BYTES_PER_ROW = 96;

  /** For a fit that has the heap to itself. */
  public static Holding inHeap() {
    return inHeap(HEAP_SHARE);
  }

  /** For a fit that may take only that share of the heap. */
  public static Holding inHeap(double share) {
    return new Holding(share * (double) Runtime.getRuntime().maxMemory());
  }

  public boolean holds(long rows, int columns) {
    return bytes(rows, columns) <= mostBytes;
  }

  /** The heap in which a fit that has it to itself holds these rows. */
  public static double heapFor(long rows, int columns) {
    return bytes(rows, columns) / HEAP_SHARE;
  }

  /** What a fit on held rows takes, with its correlations in single precision. */
  public static double bytes(long rows, int columns) {
    return bytes(rows, columns, Float.BYTES);
  }

  /** The memory for the table, its two copies, the correlations and the fit. */
  public static double bytes(long rows, int columns, int bytesPerCorrelation) {
    double perColumn =
        3.0 * Double.BYTES * (double) rows
            + (double) bytesPerCorrelation * columns
            + WORKING_BYTES_PER_COLUMN;
    return perColumn * columns + WORKING_BYTES_PER_ROW * (double) rows;
  }
}
