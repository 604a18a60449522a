package org.latens.labels.internal.model;

import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.core.internal.kernel.NeuralKernels;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Landmarks;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.features.Scaler;

/** Carries out formulas, on the caller's thread. Every table fills its own array, row by row. */
public enum Arithmetic implements Algebra<Rows, FloatBlock> {
  FLOATS;

  @Override
  public Rows scale(Rows rows, Scaler scaler) {
    return scaler.apply(rows);
  }

  @Override
  public FloatBlock project(Rows rows, FloatBlock weights, FloatBlock bias) {
    FloatBlock result = Blocks.repeat(bias.data(), rows.count());
    rows.multiplyAdd(weights, result, 1);
    return result;
  }

  @Override
  public FloatBlock multiply(Rows rows, Rows weights) {
    return rows.times(weights);
  }

  @Override
  public FloatBlock similarities(Rows rows, Landmarks landmarks, double sharpness) {
    return landmarks.similarities(rows, sharpness, 1);
  }

  @Override
  public FloatBlock call(Scorer scorer, Rows rows) {
    return scorer.score(rows, 1);
  }

  @Override
  public FloatBlock affine(FloatBlock table, FloatBlock weights, FloatBlock bias) {
    FloatBlock result = Blocks.repeat(bias.data(), table.rows());
    FloatProducts.multiplyAdd(table, weights, result, 1);
    return result;
  }

  @Override
  public FloatBlock columns(FloatBlock table, int[] columns) {
    FloatBlock result = FloatBlock.zeros(table.rows(), columns.length);
    for (int row = 0; row < table.rows(); row++) {
      for (int k = 0; k < columns.length; k++) {
        result.set(row, k, table.get(row, columns[k]));
      }
    }
    return result;
  }

  @Override
  public FloatBlock sum(double[] offsets, double[] weights, List<FloatBlock> tables) {
    FloatBlock sum = Blocks.repeat(Blocks.floats(offsets), tables.get(0).rows());
    for (int k = 0; k < weights.length; k++) {
      float[] term = tables.get(k).data();
      FloatKernels.BEST.axpy((float) weights[k], term, 0, sum.data(), 0, term.length);
    }
    return sum;
  }

  @Override
  public FloatBlock rectify(FloatBlock table) {
    NeuralKernels.BEST.rectify(table.data(), 0, table.data().length);
    return table;
  }

  @Override
  public FloatBlock link(FloatBlock table, Link link) {
    link.apply(table.data(), table.data().length);
    return table;
  }

  @Override
  public FloatBlock softLogit(FloatBlock table, double[] baseRates) {
    float[] values = table.data();
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) Odds.softLogit(values[i], baseRates[i % baseRates.length]);
    }
    return table;
  }
}
