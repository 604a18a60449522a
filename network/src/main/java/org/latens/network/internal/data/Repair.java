package org.latens.network.internal.data;

import java.util.Arrays;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.math.Cholesky;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.RawStore;

/** Turns a symmetric matrix with a unit diagonal into a valid correlation matrix. */
final class Repair {
  /** Negative eigenvalues smaller in size than this are rounding error. */
  private static final double TOLERANCE = 1e-7;

  /** A repaired matrix stays this far from singular, where partial correlations would be 1. */
  private static final double LEAST_EIGENVALUE = 0.01;

  private Repair() {}

  /**
   * The matrix itself if it is positive semi-definite. Otherwise a copy with its negative
   * eigenvalues raised and its diagonal rescaled, and a notice that gives the likely cause.
   */
  static double[][] ifIndefinite(double[][] matrix, String cause, Monitor monitor) {
    int size = matrix.length;
    double[][] repaired = Arrays.stream(matrix).map(double[]::clone).toArray(double[][]::new);
    for (int i = 0; i < size; i++) {
      repaired[i][i] += TOLERANCE;
    }
    if (Cholesky.of(repaired).firstDependent() < 0) {
      return matrix;
    }
    double smallest = raiseEigenvalues(repaired);
    toUnitDiagonal(repaired);
    double change = 0;
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < i; j++) {
        change = Math.max(change, Math.abs(repaired[i][j] - matrix[i][j]));
      }
    }
    monitor.notice(
        Notice.warning(
            "The correlation matrix is not positive definite: its smallest eigenvalue is"
                + " %.3g. The likely cause is %s. It was repaired by raising its negative"
                + " eigenvalues; the largest change to a correlation is %.2g.%s",
            smallest,
            cause,
            change,
            change > 0.1 ? " That is large, so do not rely on the edges." : ""));
    return repaired;
  }

  /** Rescales a covariance matrix in place. A variable without variance becomes independent. */
  static void toUnitDiagonal(double[][] matrix) {
    double[] scale = new double[matrix.length];
    Arrays.setAll(scale, i -> matrix[i][i] > 0 ? 1 / Math.sqrt(matrix[i][i]) : 0);
    for (int i = 0; i < matrix.length; i++) {
      for (int j = 0; j < i; j++) {
        matrix[i][j] *= scale[i] * scale[j];
        matrix[j][i] = matrix[i][j];
      }
      matrix[i][i] = 1;
    }
  }

  /** Overwrites the matrix, and returns what its smallest eigenvalue was. */
  private static double raiseEigenvalues(double[][] matrix) {
    int size = matrix.length;
    // At these sizes ojAlgo's symmetric solver runs on one thread, so every machine agrees.
    Eigenvalue<Double> eigen = Eigenvalue.R064.make(size, true);
    eigen.decompose(
        RawStore.wrap(Arrays.stream(matrix).map(double[]::clone).toArray(double[][]::new)));
    MatrixStore<Double> values = eigen.getD();
    MatrixStore<Double> vectors = eigen.getV();
    double smallest = 0;
    for (int k = 0; k < size; k++) {
      smallest = Math.min(smallest, values.doubleValue(k, k));
    }
    double floor = Math.min(LEAST_EIGENVALUE, -smallest);
    double[] vector = new double[size];
    for (int k = 0; k < size; k++) {
      double rise = floor - values.doubleValue(k, k);
      if (rise > 0) {
        for (int i = 0; i < size; i++) {
          vector[i] = vectors.doubleValue(i, k);
        }
        for (int i = 0; i < size; i++) {
          Vectors.add(rise * vector[i], vector, matrix[i]);
        }
      }
    }
    return smallest - TOLERANCE;
  }
}
