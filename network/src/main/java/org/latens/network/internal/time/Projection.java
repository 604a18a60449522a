package org.latens.network.internal.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.network.internal.data.Vectors;

/** Takes a subject's mean, and from a long series its linear trend, out of a column. */
final class Projection {
  /** Shorter series keep their own trend, since removing it would cost too much of them. */
  static final int LEAST_ROWS_FOR_TREND = 20;

  /**
   * Orthonormal columns Q, which are 0 where the values are missing. The projection is I - Q Q'.
   */
  final List<double[]> basis = new ArrayList<>();

  private final double[] values;

  /** The projection for the cells that {@code values} has. Without {@code centres} it is I. */
  Projection(double[] values, double[] elapsed, boolean centres) {
    this.values = values;
    if (centres) {
      extend(Arrays.stream(values).map(x -> 1).toArray());
    }
    if (centres && values.length >= LEAST_ROWS_FOR_TREND) {
      extend(Arrays.stream(elapsed).map(time -> time - elapsed[0]).toArray());
    }
  }

  private void extend(double[] column) {
    double[] left = residual(column);
    double squares = Vectors.dot(left, left);
    if (squares > 1e-12 * Vectors.dot(column, column)) {
      basis.add(Arrays.stream(left).map(x -> x / Math.sqrt(squares)).toArray());
    }
  }

  /** 0 where the values are missing. */
  double[] residual(double[] column) {
    double[] left = new double[column.length];
    Arrays.setAll(left, i -> Double.isNaN(values[i]) ? 0 : column[i]);
    basis.forEach(q -> Vectors.add(-Vectors.dot(q, left), q, left));
    return left;
  }
}
