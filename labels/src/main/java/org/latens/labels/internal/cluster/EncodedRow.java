package org.latens.labels.internal.cluster;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A training row, encoded and scaled. A plain class, which any serializer can take. */
public final class EncodedRow implements Serializable {
  private static final long serialVersionUID = 1;

  public final long key;
  final String id;

  /**
   * Hashes that the row shares with those equal to it, and with all its copies. Both are the key in
   * a row so plain that it has no copies.
   */
  final long content;

  final long group;

  /** Null if the values are dense. */
  final int @Nullable [] indices;

  final float[] values;

  /** As {@link TaggedRow#tags}, by the labels' positions. */
  final int[][] tags;

  EncodedRow(
      TaggedRow row,
      long content,
      long group,
      int @Nullable [] indices,
      float[] values,
      int[][] tags) {
    this.key = row.key;
    this.id = row.id;
    this.content = content;
    this.group = group;
    this.indices = indices;
    this.values = values;
    this.tags = tags;
  }

  EncodedRow withoutChecks() {
    int[][] given = {tags[0], {}, {}};
    return isGold() || hasVerdicts()
        ? new EncodedRow(
            new TaggedRow(key, id, new String[0][]), content, group, indices, values, given)
        : this;
  }

  boolean isGold() {
    return tags.length > 3;
  }

  boolean hasVerdicts() {
    return tags[1].length + tags[2].length > 0;
  }
}
