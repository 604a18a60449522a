package org.latens.labels.internal.model;

import java.util.List;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;

/** Multiplies rows by a chain of matrices, a few rows at a time so that the products stay small. */
public final class Chain {
  private static final int MOST_ROWS = 64;
  private static final int MOST_CELLS = 1 << 22;

  /** Takes a block with one column for each row from {@code first} on. Calls may overlap. */
  public interface Receiver {
    void accept(int first, FloatBlock products);
  }

  private Chain() {}

  /** Hands over M_last ... M_1 x for every row x. */
  public static void forEachProduct(
      List<Rows> matrices, Rows rows, int threads, Receiver receiver) {
    int tallest = matrices.stream().mapToInt(Rows::count).reduce(rows.columns(), Math::max);
    int batch = Math.max(1, Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, tallest)));
    Parallel.forEach(
        threads,
        (rows.count() + batch - 1) / batch,
        task -> {
          int first = task * batch;
          FloatBlock block = asColumns(rows.range(first, Math.min(rows.count(), first + batch)));
          for (Rows matrix : matrices) {
            FloatBlock product = FloatBlock.zeros(matrix.count(), block.columns());
            matrix.multiplyAdd(block, product, 1);
            block = product;
          }
          receiver.accept(first, block);
        });
  }

  private static FloatBlock asColumns(Rows rows) {
    FloatBlock block = FloatBlock.zeros(rows.columns(), rows.count());
    for (int row = 0; row < rows.count(); row++) {
      int[] indices = rows.indices(row);
      for (int k = 0; k < indices.length; k++) {
        block.set(indices[k], row, rows.values(row)[k]);
      }
    }
    return block;
  }
}
