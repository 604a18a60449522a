package org.latens.labels;

/** How many true labels a row has. */
public enum Task {
  /** {@link #SINGLE} if no row, or with {@link Ratings} no rating, has more than one label. */
  AUTO,
  /** Exactly one. A row without a label is unlabelled, and a rating without one is a skip. */
  SINGLE,
  /** Any number, or none. */
  MULTI
}
