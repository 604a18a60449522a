package org.latens.labels.internal.features;

import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/**
 * The labels' names, each encoded as a row in which every text is that name.
 *
 * @param spelt where each text's spelling begins among the columns, and where the last one ends
 * @param embedded the same for the sentence vectors
 */
public record LabelNames(Rows rows, int[] spelt, int[] embedded) {
  private static final String KIND = "label-names";

  public static LabelNames read(Part part) {
    part.require(KIND, 1);
    Rows rows =
        Rows.split(
            part.integer("columns"),
            part.ints("sizes"),
            part.ints("indices"),
            part.floats("values"));
    return new LabelNames(rows, part.ints("spelt"), part.ints("embedded"));
  }

  public Part toPart() {
    return Part.of(KIND, 1)
        .with("columns", rows.columns())
        .with("sizes", rows.sizes())
        .with("indices", rows.allIndices())
        .with("values", rows.allValues())
        .with("spelt", spelt)
        .with("embedded", embedded);
  }
}
