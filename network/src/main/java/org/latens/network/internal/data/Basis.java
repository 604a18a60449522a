package org.latens.network.internal.data;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Orthogonal columns of mean square 1, centred within subjects. Their part, and each subject's
 * mean, can be taken out of other columns.
 */
final class Basis implements Serializable {
  private static final long serialVersionUID = 1;

  /** A column with less of its variance left than this lies in the basis. */
  private static final double LEAST_RESIDUAL_VARIANCE = 1e-10;

  private static final int ROUNDS_WITH_MISSING = 30;

  private final List<double[]> columns = new ArrayList<>();
  private final Subjects subjects;

  private Basis(Subjects subjects) {
    this.subjects = subjects;
  }

  /** The basis that spans these columns, with their means for missing cells. */
  static Basis of(List<double[]> columns, Subjects subjects) {
    Basis basis = new Basis(subjects);
    columns.forEach(basis::extend);
    return basis;
  }

  /**
   * The indicators of all levels but one. They are ordered by size and then by first row, so that
   * the levels' names change nothing.
   */
  static List<double[]> indicators(double[] codes, int levels) {
    int[] size = new int[levels];
    int[] firstRow = new int[levels];
    for (int row = codes.length - 1; row >= 0; row--) {
      if (!Double.isNaN(codes[row])) {
        size[(int) codes[row]]++;
        firstRow[(int) codes[row]] = row;
      }
    }
    return IntStream.range(0, levels)
        .boxed()
        .sorted(Comparator.<Integer>comparingInt(k -> -size[k]).thenComparingInt(k -> firstRow[k]))
        .skip(1)
        .map(k -> Arrays.stream(codes).map(c -> Double.isNaN(c) ? c : c == k ? 1 : 0).toArray())
        .toList();
  }

  List<double[]> columns() {
    return columns;
  }

  Basis copy() {
    Basis copy = new Basis(subjects);
    copy.columns.addAll(columns);
    return copy;
  }

  /** Adds what is new in a column, and returns that part as {@link #residual} does. */
  double[] extend(double[] values) {
    double[] residual = residual(values);
    if (!Vectors.isZero(residual)) {
      columns.add(Vectors.standardised(Vectors.zeroFilled(residual)));
    }
    return residual;
  }

  /** The standardised residual of a least-squares fit on the rows present; 0 if nothing is left. */
  double[] residual(double[] values) {
    double[] standard = Vectors.standardised(values);
    if (columns.isEmpty() && subjects.count() == 1) {
      return standard;
    }
    int rows = values.length;
    double[] left = Vectors.zeroFilled(standard);
    // A second round removes rounding error. With missing cells, each round is one step of EM.
    int rounds = Vectors.missing(values) == 0 || columns.isEmpty() ? 2 : ROUNDS_WITH_MISSING;
    for (int round = 0; round < rounds; round++) {
      for (double[] column : columns) {
        Vectors.add(-Vectors.dot(column, left) / rows, column, left);
      }
      subjects.centre(left, values);
    }
    double keep = Vectors.dot(left, left) / rows < LEAST_RESIDUAL_VARIANCE ? 0 : 1;
    Arrays.setAll(left, row -> Double.isNaN(values[row]) ? Double.NaN : keep * left[row]);
    return Vectors.standardised(left);
  }
}
