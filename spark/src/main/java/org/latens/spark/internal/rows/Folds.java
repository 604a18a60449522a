package org.latens.spark.internal.rows;

import java.io.Serializable;

/** Deals a share of the rows, by their keys, into folds that are held out from training. */
public record Folds(int count, double share) implements Serializable {
  /** The fold without rows, for a model that trains on all of them. */
  public static final int NONE = -1;

  boolean holds(int fold, long key) {
    return fold != NONE && fold < count && (long) (Example.draw(key) / share * count) == fold;
  }
}
