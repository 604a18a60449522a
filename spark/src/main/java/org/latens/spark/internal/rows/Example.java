package org.latens.spark.internal.rows;

import java.io.Serializable;
import org.latens.core.internal.Rng;

/** A training row as it was given. A plain class, which any serializer can take. */
public final class Example implements Serializable {
  private static final long serialVersionUID = 1;

  /** A hash that decides the row's block, its place there and its fold. */
  final long key;

  final String id;
  final Cells cells;

  /** The candidates, the tags known to be true, and those known to be false. */
  final String[][] tags;

  Example(long key, String id, Cells cells, String[][] tags) {
    this.key = key;
    this.id = id;
    this.cells = cells;
    this.tags = tags;
  }

  /** A number between 0 and 1 that is uniform over the keys, and unrelated to their order. */
  static double draw(long key) {
    return Rng.of(key, "fold").nextDouble();
  }
}
