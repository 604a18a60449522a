package org.latens.labels.internal.methods;

import java.io.Serializable;
import org.latens.labels.internal.model.Scorer;

/**
 * A learner that a cluster can train in rounds. Each task takes the same state through its own
 * rows, and the results are averaged. A state is a list of arrays: the scorer's weights, then any
 * other weights, then what the optimiser keeps.
 */
public interface Rounds extends Serializable {
  float[][] start(long seed);

  /** How many of a state's first arrays make the scorer. */
  int scorerArrays();

  /** How many of a state's first arrays are weights. */
  int weightArrays();

  /** The rows in one step. */
  int batchRows();

  /** The state after some passes over at least one row. The given state stays as it is. */
  float[][] train(float[][] state, Training rows, int passes, long seed);

  /** A scorer that shares the first {@link #scorerArrays()} of these arrays. */
  Scorer scorer(float[][] state);

  /** The mean loss on held-out rows, of which there is at least one. */
  double loss(Scorer scorer, Training heldOut);
}
