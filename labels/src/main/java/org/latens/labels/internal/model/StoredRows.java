package org.latens.labels.internal.model;

import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/** A dense or sparse matrix as a part of a model file. */
final class StoredRows {
  private static final String KIND = "matrix";

  private StoredRows() {}

  static Part toPart(Rows rows) {
    Part part =
        Part.of(KIND, 1)
            .with("columns", rows.columns())
            .with("sizes", rows.sizes())
            .with("values", rows.allValues());
    return rows.isSparse() ? part.with("indices", rows.allIndices()) : part;
  }

  static Rows read(Part part) {
    part.require(KIND, 1);
    int[] indices = part.has("indices") ? part.ints("indices") : null;
    return Rows.split(part.integer("columns"), part.ints("sizes"), indices, part.floats("values"));
  }
}
