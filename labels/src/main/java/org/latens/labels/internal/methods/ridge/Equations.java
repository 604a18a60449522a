package org.latens.labels.internal.methods.ridge;

import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.model.LinearScorer;

/** C'C W = C'S, where C is the rows less their mean and S holds their candidates. */
public interface Equations {
  /** C'S, features by labels. */
  FloatBlock rightSide();

  /** An entry of the diagonal of C'C. */
  double diagonal(int feature);

  /** The mean squared length of a centred row, or 1 if all rows are the same. */
  double meanSquaredLength();

  /** out = C'C directions. */
  void multiply(FloatBlock directions, FloatBlock out);

  /** Adds the intercepts that go with these weights. */
  LinearScorer scorer(FloatBlock weights);
}
