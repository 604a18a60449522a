package org.latens.network.internal;

import java.io.Serializable;

/**
 * An edge between two nodes of a design, with {@code from < to} unless it is lagged.
 *
 * @param weight on the scale of {@link org.latens.network.internal.data.Design#weight}
 * @param probability NaN if the method has none
 */
public record Link(int from, int to, double weight, double probability) implements Serializable {
  /** An edge that has no probability. */
  public static Link of(int from, int to, double weight) {
    return new Link(from, to, weight, Double.NaN);
  }

  /** Whether the edge is in the reported graph. */
  public boolean selected() {
    return Double.isNaN(probability) || probability >= 0.5;
  }
}
