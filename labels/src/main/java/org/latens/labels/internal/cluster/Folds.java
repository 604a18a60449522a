package org.latens.labels.internal.cluster;

import java.io.Serializable;
import org.latens.core.internal.Rng;

/**
 * Deals a share of the rows into folds that are held out from training.
 *
 * @param byGroup whether copies share a fold; if not, the folds lie inside a sample of that share
 */
record Folds(int count, double share, boolean byGroup) implements Serializable {
  /** The fold without rows, for a model that trains on all of them. */
  static final int NONE = -1;

  boolean holds(int fold, long key) {
    return fold != NONE && fold < count && (long) (draw(key) / share * count) == fold;
  }

  /** A number between 0 and 1 that is uniform over the keys, and unrelated to their order. */
  static double draw(long key) {
    return Rng.of(key, "fold").nextDouble();
  }
}
