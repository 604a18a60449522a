package org.latens.labels.internal.methods.neural;

import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.Optimiser;
import org.latens.core.internal.math.Weights;
import org.latens.labels.internal.data.Rows;

/** A batch of rows, arranged for a network's first layer. Several networks may share one. */
public sealed interface Input permits DenseInput, SparseInput {
  /** Sparse rows are not copied, so their values may still be filled in before they are used. */
  static Input of(Rows rows) {
    return rows.isSparse() ? new SparseInput(rows) : new DenseInput(rows.toBlock(), false);
  }

  /** out += X weights, for a range of the batch's rows. */
  void multiplyAdd(FloatBlock weights, FloatBlock out, int from, int count);

  /** Adds tasks that together give the optimiser X' deltas, which are 0 outside {@code above}. */
  void addUpdates(
      Weights weights,
      FloatBlock deltas,
      ActiveUnits above,
      Optimiser optimiser,
      List<Runnable> tasks);
}
