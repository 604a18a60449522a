package org.latens.labels.internal.methods.neural;

import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.core.internal.math.Optimiser;
import org.latens.core.internal.math.Weights;

/** Dense rows, or the outputs of a hidden layer. */
record DenseInput(FloatBlock rows) implements Input {
  /** A piece of the gradient this large is still in the cache when the optimiser reads it. */
  private static final int PIECE_SIZE = 1 << 16;

  private static final ThreadLocal<float[]> PIECE =
      ThreadLocal.withInitial(() -> new float[PIECE_SIZE]);

  @Override
  public void multiplyAdd(FloatBlock weights, FloatBlock out, int from, int count) {
    FloatProducts.multiplyAdd(rows.rowRange(from, count), weights, out.rowRange(from, count), 1);
  }

  @Override
  public void addUpdates(
      Weights weights, FloatBlock deltas, Optimiser optimiser, List<Runnable> tasks) {
    int width = deltas.columns();
    int share = Math.max(1, PIECE_SIZE / width);
    for (int next = 0; next < rows.columns(); next += share) {
      int first = next;
      int count = Math.min(share, rows.columns() - first);
      tasks.add(
          () -> {
            float[] piece = width > PIECE_SIZE ? new float[width] : PIECE.get();
            FloatBlock features = rows.columnRange(first, count).transposed();
            FloatProducts.multiply(features, deltas, FloatBlock.of(piece, count, width), 1);
            optimiser.update(weights, first, count, piece);
          });
    }
  }
}
