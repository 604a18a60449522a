package org.latens.spark.internal.rows;

import java.io.Serializable;
import org.latens.labels.internal.cluster.TaggedRow;

/** A training row as it was given. A plain class, which any serializer can take. */
final class Example implements Serializable {
  private static final long serialVersionUID = 1;

  final TaggedRow row;
  final Cells cells;

  Example(TaggedRow row, Cells cells) {
    this.row = row;
    this.cells = cells;
  }
}
