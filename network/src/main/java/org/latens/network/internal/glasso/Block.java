package org.latens.network.internal.glasso;

import java.util.Arrays;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.internal.selection.Fit.Gap;

/**
 * One connected part of a graphical lasso, solved by block coordinate ascent on the covariance W
 * (Friedman, Hastie and Tibshirani, 2008). Columns are numbered within the part.
 */
final class Block {
  private static final int MOST_SWEEPS = 2000;

  /** The budget for one penalty: this many multiplications for each entry of W, and a base. */
  private static final double WORK_PER_ENTRY = 1e5;

  private static final double BASE_WORK = 2e8;

  /** The columns of the whole matrix, ascending. */
  final int[] members;

  private final double[][] correlations;
  private final double[][] covariance;
  private final Neighbourhood[] columns;
  private final Sweeps sweeps;

  /** Whether W comes from a solution, and so is likely to be the best start. */
  private boolean warm;

  Block(int[] members, double[][] all) {
    this.members = members;
    int size = members.length;
    correlations = size == all.length ? all : new double[size][size];
    for (int j = 0; j < size && size < all.length; j++) {
      double[] row = all[members[j]];
      for (int k = 0; k < size; k++) {
        correlations[j][k] = row[members[k]];
      }
    }
    covariance = new double[size][size];
    columns = new Neighbourhood[size];
    Arrays.fill(columns, Neighbourhood.empty(1));
    sweeps = new Sweeps(correlations, covariance, columns);
  }

  /** Takes over the solution of a part that a smaller penalty has joined to this one. */
  void absorb(Block part) {
    int[] places = Arrays.stream(part.members).map(this::place).toArray();
    for (int j = 0; j < places.length; j++) {
      double[] row = covariance[places[j]];
      for (int k = 0; k < places.length; k++) {
        row[places[k]] = part.covariance[j][k];
      }
      columns[places[j]] = part.columns[j].renumbered(k -> places[k]);
    }
    warm = true;
  }

  /** Takes the slopes of a fit whose parts lie within this one or outside it. */
  void startFrom(Precision start) {
    for (int j = 0; j < members.length; j++) {
      Neighbourhood column = start.column(members[j]).renumbered(this::place);
      if (Arrays.stream(column.others).allMatch(k -> k >= 0)) {
        columns[j] = column;
      }
    }
  }

  private int place(int column) {
    return Arrays.binarySearch(members, column);
  }

  /** The column's solution, numbered as in the whole matrix. */
  Neighbourhood column(int j) {
    return columns[j].renumbered(k -> members[k]);
  }

  /** Returns the largest change to W in the last sweep, and its column in the whole matrix. */
  Gap solve(double penalty, double diagonal, double tolerance, int threads) {
    long budget =
        sweeps.work() + (long) (BASE_WORK + WORK_PER_ENTRY * members.length * members.length);
    if (warm) {
      for (int j = 0; j < members.length; j++) {
        covariance[j][j] = diagonal;
      }
    } else {
      makeFeasible(penalty, diagonal);
    }
    Gap gap = new Gap(penalty, members[0]);
    for (int sweep = 0; sweep < MOST_SWEEPS && sweeps.work() < budget; sweep++) {
      double accuracy = Math.max(tolerance / 2, Math.min(gap.size(), penalty) / 20);
      gap = largest(sweeps.sweep(penalty, accuracy, threads));
      if (gap.size() <= tolerance) {
        break;
      }
      if (warm && Double.isInfinite(gap.size())) {
        makeFeasible(penalty, diagonal);
      }
      warm = false;
    }
    warm = true;
    return gap;
  }

  /**
   * S shrunk towards the identity is positive definite and within the penalty of S. From such a
   * start exact steps keep W positive definite, which a warm start does not promise.
   */
  private void makeFeasible(double penalty, double diagonal) {
    double kept = 1 - penalty / Math.max(penalty, GraphicalLasso.largestPenalty(correlations));
    for (int j = 0; j < members.length; j++) {
      for (int k = 0; k < members.length; k++) {
        covariance[j][k] = j == k ? diagonal : kept * correlations[j][k];
      }
    }
  }

  /** The gap is infinite if some column could not be changed without making W singular. */
  private Gap largest(double[] changes) {
    Gap gap = new Gap(0, members[0]);
    for (int j = 0; j < members.length; j++) {
      gap = changes[j] > gap.size() ? new Gap(changes[j], members[j]) : gap;
    }
    return gap;
  }

  /** Of the symmetric K that is reported; minus infinity if that is not positive definite. */
  double logDeterminant(int threads) {
    int size = members.length;
    double[] matrix = new double[Math.multiplyExact(size, size)];
    for (int j = 0; j < size; j++) {
      matrix[j * size + j] = 1 / columns[j].variance;
    }
    Neighbourhood.forEachEntry(
        Arrays.asList(columns), (row, column, value) -> matrix[column * size + row] = value);
    return Cholesky.inPlace(matrix, size, 0, threads).logDeterminant();
  }
}
