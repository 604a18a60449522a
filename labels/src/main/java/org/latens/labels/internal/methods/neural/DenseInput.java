package org.latens.labels.internal.methods.neural;

import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.core.internal.math.Optimiser;
import org.latens.core.internal.math.Weights;

/** Dense rows, or the rectified outputs of a hidden layer. */
record DenseInput(FloatBlock rows, boolean rectified) implements Input {
  /** A piece of the gradient this large is still in the cache when the optimiser reads it. */
  private static final int PIECE_SIZE = 1 << 17;

  @Override
  public void multiplyAdd(FloatBlock weights, FloatBlock out, int from, int count) {
    FloatBlock some = rows.rowRange(from, count);
    ActiveUnits active = active(some);
    FloatProducts.multiplyAdd(
        active.columnsOf(some), active.rowsOf(weights), out.rowRange(from, count), 1);
  }

  @Override
  public void addUpdates(
      Weights weights,
      FloatBlock deltas,
      ActiveUnits above,
      Optimiser optimiser,
      List<Runnable> tasks) {
    int share = Math.max(1, PIECE_SIZE / deltas.columns());
    for (int next = 0; next < rows.columns(); next += share) {
      int first = next;
      int count = Math.min(share, rows.columns() - first);
      tasks.add(() -> update(first, count, weights, deltas, above, optimiser));
    }
  }

  private ActiveUnits active(FloatBlock some) {
    return rectified ? ActiveUnits.of(some) : ActiveUnits.all(some.columns());
  }

  private void update(
      int first,
      int count,
      Weights weights,
      FloatBlock deltas,
      ActiveUnits above,
      Optimiser optimiser) {
    FloatBlock inputs = rows.columnRange(first, count);
    ActiveUnits below = active(inputs);
    FloatBlock piece = FloatBlock.zeros(below.count(), above.count());
    FloatProducts.multiplyAdd(
        below.columnsOf(inputs).transposed(), above.columnsOf(deltas), piece, 1);
    float[] gradient = new float[deltas.columns()];
    float[] none = new float[deltas.columns()];
    for (int input = 0, place = 0; input < count; input++) {
      boolean active = place < below.count() && below.unit(place) == input;
      if (active) {
        above.spread(piece, place++, gradient, 0);
      }
      optimiser.update(weights, first + input, 1, active ? gradient : none);
    }
  }
}
