package org.latens.labels.internal.methods.auto;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.Cholesky;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.data.Targets;

/**
 * Kernel ridge regression around each label's mean. With A = (K + ridge I)^-1 and weights A y, the
 * errors on the rows G of a fit without them are (A_GG)^-1 weights_G, so no folds are needed.
 */
record KernelRidge(FloatBlock weights, FloatBlock means, FloatBlock leftOutErrors) {
  static KernelRidge fit(InverseFactor factor, Targets targets, Groups groups) {
    double[] exactMeans = targets.means();
    float[] negatedMeans = new float[exactMeans.length];
    FloatBlock means = FloatBlock.zeros(1, exactMeans.length);
    for (int label = 0; label < exactMeans.length; label++) {
      means.set(0, label, (float) exactMeans[label]);
      negatedMeans[label] = (float) -exactMeans[label];
    }
    FloatBlock errors = Blocks.repeat(negatedMeans, targets.rows());
    for (int row = 0; row < targets.rows(); row++) {
      targets.addTo(row, 1, errors.data(), errors.index(row, 0));
    }
    FloatBlock weights = factor.solve(errors);
    double[] diagonal = factor.inverseDiagonal();
    for (int row = 0; row < targets.rows(); row++) {
      for (int label = 0; label < exactMeans.length; label++) {
        errors.set(row, label, (float) (weights.get(row, label) / diagonal[row]));
      }
    }
    for (int group = 0; group < groups.count(); group++) {
      if (groups.size(group) > 1) {
        int[] rows = groups.members(group);
        Cholesky among = Cholesky.of(factor.inverseAmong(rows));
        for (int label = 0; label < exactMeans.length; label++) {
          FloatBlock column = weights.columnRange(label, 1);
          double[] solved =
              among.solve(Arrays.stream(rows).mapToDouble(row -> column.get(row, 0)).toArray());
          for (int k = 0; k < rows.length; k++) {
            errors.set(rows[k], label, (float) solved[k]);
          }
        }
      }
    }
    return new KernelRidge(weights, means, errors);
  }

  /** The sum of the squared leave-one-out errors; infinite if the fit broke down. */
  double loss() {
    double loss = 0;
    for (float error : leftOutErrors.data()) {
      loss += error * error;
    }
    return Double.isNaN(loss) ? Double.POSITIVE_INFINITY : loss;
  }
}
