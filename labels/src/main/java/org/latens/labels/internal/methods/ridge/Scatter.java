package org.latens.labels.internal.methods.ridge;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.core.internal.math.ConjugateGradients;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;

/**
 * C'C, where C is some rows less a centre. It is stored only where that is cheaper than a pass over
 * the rows, and sparse rows are never centred in memory.
 */
public final class Scatter {
  static final int MOST_STORED_COLUMNS = 4096;
  private static final int BATCH_ROWS = 8192;
  private static final int STORING_BATCH_ROWS = 512;

  private Scatter() {}

  /** X'X. */
  public static ConjugateGradients.Operator of(Rows rows, int threads) {
    return of(rows, new float[rows.columns()], threads);
  }

  /** The centre is zero or the rows' mean: either way C'C = X'C. */
  static ConjugateGradients.Operator of(Rows rows, float[] centre, int threads) {
    double[] diagonal = diagonal(rows, centre);
    if (!rows.isSparse() && rows.columns() <= Math.min(MOST_STORED_COLUMNS, rows.count())) {
      return stored(diagonal, multipliedOut(rows, centre, threads), threads);
    }
    return new ConjugateGradients.Operator(
        diagonal,
        (block, out) -> {
          Arrays.fill(out.data(), 0);
          float[] offsets = minusCentreTimes(centre, block, new float[block.columns()]);
          for (int from = 0; from < rows.count(); from += BATCH_ROWS) {
            Rows batch = rows.range(from, Math.min(rows.count(), from + BATCH_ROWS));
            FloatBlock products = Blocks.repeat(offsets, batch.count());
            batch.multiplyAdd(block, products, threads);
            batch.transposeMultiplyAdd(products, out, threads);
          }
        });
  }

  static ConjugateGradients.Operator stored(double[] diagonal, FloatBlock matrix, int threads) {
    return new ConjugateGradients.Operator(
        diagonal, (block, out) -> FloatProducts.multiply(matrix, block, out, threads));
  }

  /** Takes centre' weights from the sums, and returns them. */
  static float[] minusCentreTimes(float[] centre, FloatBlock weights, float[] sums) {
    for (int j = 0; j < centre.length; j++) {
      if (centre[j] != 0) {
        FloatKernels.BEST.axpy(
            -centre[j], weights.data(), weights.index(j, 0), sums, 0, sums.length);
      }
    }
    return sums;
  }

  private static FloatBlock multipliedOut(Rows rows, float[] centre, int threads) {
    int columns = rows.columns();
    FloatBlock total = FloatBlock.zeros(columns, columns);
    FloatBlock part = FloatBlock.zeros(columns, columns);
    for (int from = 0; from < rows.count(); from += STORING_BATCH_ROWS) {
      FloatBlock batch =
          rows.range(from, Math.min(rows.count(), from + STORING_BATCH_ROWS)).toBlock();
      for (int row = 0; row < batch.rows(); row++) {
        FloatKernels.BEST.axpy(-1, centre, 0, batch.data(), row * columns, columns);
      }
      // Summing batch by batch keeps the rounding error small over many rows.
      FloatProducts.multiply(batch.transposed(), batch, part, threads);
      FloatKernels.BEST.axpy(1, part.data(), 0, total.data(), 0, columns * columns);
    }
    return total;
  }

  private static double[] diagonal(Rows rows, float[] centre) {
    double[] squares = new double[centre.length];
    int[] stored = new int[centre.length];
    for (int row = 0; row < rows.count(); row++) {
      int[] indices = rows.indices(row);
      for (int k = 0; k < indices.length; k++) {
        double distance = (double) rows.values(row)[k] - centre[indices[k]];
        squares[indices[k]] += distance * distance;
        stored[indices[k]]++;
      }
    }
    for (int j = 0; j < centre.length; j++) {
      squares[j] += (double) (rows.count() - stored[j]) * centre[j] * centre[j];
    }
    return squares;
  }
}
