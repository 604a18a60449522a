package org.latens.io.internal;

/** Sizes past which a file is refused. docs/formats.md lists them. */
public final class Limits {
  /** Rows held in memory. A streamed file may have any number. */
  public static final int ROWS = 1_000_000_000;

  /** Features of a sparse format or a matrix. */
  public static final int FEATURES = 100_000_000;

  public static final int LABELS = 10_000_000;

  /** Named columns of a table, or attributes of an ARFF file. */
  public static final int COLUMNS = 2_000_000;

  /** Columns of a Parquet file, each of which needs a reader and a page of its own. */
  public static final int PARQUET_COLUMNS = 50_000;

  /** How many times its values the table of a JSON file may have in cells, past 10 million. */
  public static final int SPARSITY = 100;

  /** Characters in one line or record. */
  public static final int LINE = 1 << 25;

  /** How many times its size an archive may expand. One layer of deflate reaches 1,032. */
  public static final int EXPANSION = 500;

  /** Bytes to which any archive may expand, however small it is. */
  public static final long FREE_EXPANSION = 1L << 27;

  /** Entries of a zip archive, or variables of a MATLAB file. */
  public static final int ENTRIES = 10_000;

  /** Depth of XML elements, JSON values and Parquet fields. */
  public static final int NESTING = 100;

  private Limits() {}
}
