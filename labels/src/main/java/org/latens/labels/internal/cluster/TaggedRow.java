package org.latens.labels.internal.cluster;

import java.io.Serializable;

/** A training row without its features. A plain class, which any serializer can take. */
public final class TaggedRow implements Serializable {
  private static final long serialVersionUID = 1;

  /** A hash that decides the row's block, its place there and its fold. */
  public final long key;

  final String id;

  /**
   * The candidates, the tags known to be true, those known to be false, and, only in a gold row,
   * the whole true set.
   */
  public final String[][] tags;

  public TaggedRow(long key, String id, String[][] tags) {
    this.key = key;
    this.id = id;
    this.tags = tags;
  }
}
