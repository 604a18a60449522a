package org.latens.labels.internal.methods.auto;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.math.Cholesky;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;

/**
 * Kernel ridge regression around each label's mean. With A = (K + ridge I)^-1 and weights A y, the
 * errors on the rows G of a fit without them are (A_GG)^-1 weights_G, so no folds are needed.
 */
record KernelRidge(FloatBlock weights, FloatBlock means, FloatBlock leftOutErrors) {
  static KernelRidge fit(InverseFactor factor, Targets targets, Groups groups) {
    FloatBlock table = FloatBlock.zeros(targets.rows(), targets.labels());
    for (int row = 0; row < targets.rows(); row++) {
      targets.addTo(row, 1, table.data(), table.index(row, 0));
    }
    return fit(factor, table, Blocks.floats(targets.means()), groups);
  }

  /** The same for any table, which is overwritten. */
  static KernelRidge fit(InverseFactor factor, FloatBlock errors, float[] means, Groups groups) {
    for (int row = 0; row < errors.rows(); row++) {
      FloatKernels.BEST.axpy(-1, means, 0, errors.data(), errors.index(row, 0), means.length);
    }
    FloatBlock weights = factor.solve(errors);
    double[] diagonal = factor.inverseDiagonal();
    for (int row = 0; row < errors.rows(); row++) {
      for (int label = 0; label < means.length; label++) {
        errors.set(row, label, (float) (weights.get(row, label) / diagonal[row]));
      }
    }
    for (int group = 0; group < groups.count(); group++) {
      if (groups.size(group) > 1) {
        int[] rows = groups.members(group);
        Cholesky among = Cholesky.of(factor.inverseAmong(rows));
        for (int label = 0; label < means.length; label++) {
          FloatBlock column = weights.columnRange(label, 1);
          double[] solved =
              among.solve(Arrays.stream(rows).mapToDouble(row -> column.get(row, 0)).toArray());
          for (int k = 0; k < rows.length; k++) {
            errors.set(rows[k], label, (float) solved[k]);
          }
        }
      }
    }
    return new KernelRidge(weights, FloatBlock.of(means, 1, means.length), errors);
  }

  /** Each row's squared left-out error. */
  double[] rowLosses() {
    return IntStream.range(0, leftOutErrors.rows())
        .mapToDouble(row -> Rows.squaredLength(Holdout.row(leftOutErrors, row)))
        .toArray();
  }

  /**
   * Makes this the fit to its targets less a multiple of the other's, and returns the multiple: the
   * one, 0 or more, with the least left-out error. Fits are linear in their targets.
   */
  double subtractBestMultiple(KernelRidge other) {
    double cross = 0;
    for (int i = 0; i < leftOutErrors.data().length; i++) {
      cross += (double) leftOutErrors.data()[i] * other.leftOutErrors.data()[i];
    }
    // The 1 keeps the multiple small where the other's targets hardly vary.
    double multiple = cross > 0 ? cross / (Rows.squaredLength(other.leftOutErrors.data()) + 1) : 0;
    subtract(multiple, other.weights, weights);
    subtract(multiple, other.means, means);
    subtract(multiple, other.leftOutErrors, leftOutErrors);
    return multiple;
  }

  private static void subtract(double multiple, FloatBlock block, FloatBlock from) {
    FloatKernels.BEST.axpy((float) -multiple, block.data(), 0, from.data(), 0, from.data().length);
  }
}
