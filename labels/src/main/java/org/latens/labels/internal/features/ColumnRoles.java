package org.latens.labels.internal.features;

import java.util.Optional;

/**
 * What the encoder knows of its columns, beyond their values.
 *
 * @param weights for the first numeric columns, the spread that standard scaling gives them; the
 *     others get 1
 * @param names present if there are texts in which the labels' names could show
 */
public record ColumnRoles(float[] weights, TextColumns text, Optional<LabelNames> names) {
  public static final ColumnRoles PLAIN =
      new ColumnRoles(new float[0], new TextColumns(0, 0, 0), Optional.empty());

  /** The first column of each form of the texts. An absent form has no width. */
  public record TextColumns(int words, int spelling, int vectors) {}
}
