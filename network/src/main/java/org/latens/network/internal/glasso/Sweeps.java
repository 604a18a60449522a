package org.latens.network.internal.glasso;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.internal.Parallel;

/**
 * Updates each column of W in turn, in an order that lets threads share the work. A column's lasso
 * reads only its neighbours' rows, so columns that are not neighbours can be solved against the
 * same W. Taking them in turn would change only the entries among them, which are then put right.
 */
final class Sweeps {
  /** With fewer columns, a group is done before another thread wakes. */
  private static final int LEAST_TO_GROUP = 200;

  private static final int LARGEST_GROUP = 256;
  private static final int PARTS = 8;
  private static final int TIGHTENINGS = 4;

  private final double[][] correlations;
  private final double[][] covariance;
  private final Neighbourhood[] columns;
  private final ColumnLasso[] lassos;

  /** For each place in a group, the new row of W. */
  private final double[][] drafts;

  /** For each column, its largest change or violation in this sweep. */
  private final double[] changes;

  /** Works on W and the columns' solutions in place. */
  Sweeps(double[][] correlations, double[][] covariance, Neighbourhood[] columns) {
    this.correlations = correlations;
    this.covariance = covariance;
    this.columns = columns;
    boolean grouped = columns.length >= LEAST_TO_GROUP;
    this.lassos = new ColumnLasso[grouped ? PARTS : 1];
    Arrays.setAll(lassos, part -> new ColumnLasso(covariance));
    this.drafts = new double[grouped ? LARGEST_GROUP : 1][columns.length];
    this.changes = new double[columns.length];
  }

  /** Multiplications so far, roughly. */
  long work() {
    return Arrays.stream(lassos).mapToLong(lasso -> lasso.work).sum();
  }

  /** Each column's change, which is infinite if it would have made W singular. */
  double[] sweep(double penalty, double tolerance, int threads) {
    for (int[] group : groups()) {
      if (group.length < PARTS || lassos.length == 1) {
        Arrays.stream(group).forEach(j -> updateAlone(j, penalty, tolerance));
      } else {
        updateTogether(group, penalty, tolerance, threads);
      }
    }
    return changes;
  }

  /** A greedy colouring of the graph so far. */
  private List<int[]> groups() {
    if (lassos.length == 1) {
      return List.of(IntStream.range(0, columns.length).toArray());
    }
    List<int[]> groups = new ArrayList<>();
    BitSet left = new BitSet();
    left.set(0, columns.length);
    while (!left.isEmpty()) {
      BitSet free = (BitSet) left.clone();
      int[] group = new int[LARGEST_GROUP];
      int size = 0;
      for (int j = free.nextSetBit(0); j >= 0 && size < group.length; j = free.nextSetBit(j + 1)) {
        group[size++] = j;
        left.clear(j);
        for (int neighbour : columns[j].others) {
          free.clear(neighbour);
        }
      }
      groups.add(Arrays.copyOf(group, size));
    }
    return groups;
  }

  private void updateAlone(int j, double penalty, double tolerance) {
    if (solve(j, lassos[0], drafts[0], penalty, tolerance)) {
      for (int k = 0; k < columns.length; k++) {
        covariance[k][j] = drafts[0][k];
      }
      swapIn(0, j);
    }
  }

  private void updateTogether(int[] group, double penalty, double tolerance, int threads) {
    BitSet members = new BitSet();
    Arrays.stream(group).forEach(members::set);
    boolean[] apart = new boolean[group.length];
    Parallel.forEach(
        threads,
        PARTS,
        part -> {
          for (int i = start(part, group.length); i < start(part + 1, group.length); i++) {
            apart[i] = solve(group[i], lassos[part], drafts[i], penalty, tolerance);
            for (int neighbour : columns[group[i]].others) {
              apart[i] &= !members.get(neighbour);
            }
          }
        });
    int[] places = IntStream.range(0, group.length).filter(i -> apart[i]).toArray();
    Arrays.stream(places).forEach(i -> swapIn(i, group[i]));
    int[] updated = Arrays.stream(places).map(i -> group[i]).toArray();
    Parallel.forEach(
        threads,
        PARTS,
        part -> mirror(updated, start(part, columns.length), start(part + 1, columns.length)));
    // A column that has just found a neighbour in its own group must see that one's new row.
    for (int i = 0; i < group.length; i++) {
      if (!apart[i]) {
        updateAlone(group[i], penalty, tolerance);
      }
    }
  }

  private static int start(int part, int length) {
    return part * length / PARTS;
  }

  private boolean solve(
      int j, ColumnLasso lasso, double[] draft, double penalty, double tolerance) {
    Neighbourhood next = columns[j];
    // A column that the others nearly explain magnifies every error.
    double accuracy = tolerance * Math.min(1, 2 * next.variance);
    for (int attempt = 0; attempt < TIGHTENINGS; attempt++, accuracy /= 30) {
      next = lasso.solve(j, correlations[j], next, penalty, accuracy);
      if (next.variance > 2 * accuracy) {
        columns[j] = next;
        System.arraycopy(lasso.product, 0, draft, 0, draft.length);
        changes[j] = Math.max(lasso.violation, largestDifference(draft, covariance[j]));
        return true;
      }
    }
    changes[j] = Double.POSITIVE_INFINITY;
    return false;
  }

  private static double largestDifference(double[] x, double[] y) {
    double largest = 0;
    for (int k = 0; k < x.length; k++) {
      double difference = Math.abs(x[k] - y[k]);
      largest = difference > largest ? difference : largest;
    }
    return largest;
  }

  private void swapIn(int place, int j) {
    double[] old = covariance[j];
    covariance[j] = drafts[place];
    drafts[place] = old;
  }

  /** Gives some rows their entries in the updated columns, which ascend. */
  private void mirror(int[] updated, int from, int to) {
    for (int k = from; k < to; k++) {
      double[] row = covariance[k];
      int place = Arrays.binarySearch(updated, k);
      if (place < 0) {
        for (int j : updated) {
          row[j] = covariance[j][k];
        }
      }
      // Coming after column j, column k would have found W_jk = W_j b_k in j's new row.
      for (int i = 0; i < place; i++) {
        int j = updated[i];
        double entry = columns[k].predict(covariance[j]);
        changes[k] = Math.max(changes[k], Math.abs(entry - row[j]));
        row[j] = covariance[j][k] = entry;
      }
    }
  }
}
