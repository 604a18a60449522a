package org.latens.labels.internal.cluster;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A training row, encoded and scaled. A plain class, which any serializer can take. */
public final class EncodedRow implements Serializable {
  private static final long serialVersionUID = 1;

  public final long key;
  final String id;

  /** Null if the values are dense. */
  final int @Nullable [] indices;

  final float[] values;

  /** As {@link TaggedRow#tags}, by the labels' positions. */
  final int[][] tags;

  EncodedRow(long key, String id, int @Nullable [] indices, float[] values, int[][] tags) {
    this.key = key;
    this.id = id;
    this.indices = indices;
    this.values = values;
    this.tags = tags;
  }
}
