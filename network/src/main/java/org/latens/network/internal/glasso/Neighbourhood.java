package org.latens.network.internal.glasso;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** A column of K as a regression: K_jj = 1 / variance and K_kj = -slope_k / variance. */
final class Neighbourhood {
  /** In ascending order. */
  final int[] others;

  final double[] slopes;
  final double variance;

  Neighbourhood(int[] others, double[] slopes, double variance) {
    this.others = others;
    this.slopes = slopes;
    this.variance = variance;
  }

  static Neighbourhood empty(double variance) {
    return new Neighbourhood(new int[0], new double[0], variance);
  }

  /** The sum of each slope times its column's value. */
  double predict(double[] values) {
    double sum = 0;
    for (int i = 0; i < others.length; i++) {
      sum += slopes[i] * values[others[i]];
    }
    return sum;
  }

  /** With other numbers for the columns, which must keep their order. */
  Neighbourhood renumbered(IntUnaryOperator number) {
    int[] renamed = new int[others.length];
    for (int i = 0; i < renamed.length; i++) {
      renamed[i] = number.applyAsInt(others[i]);
    }
    return new Neighbourhood(renamed, slopes, variance);
  }

  /** Visits the mean of K_jk and K_kj wherever j < k and neither is 0. */
  static void forEachEntry(List<Neighbourhood> columns, Precision.EntryConsumer action) {
    for (int j = 0; j < columns.size(); j++) {
      Neighbourhood own = columns.get(j);
      for (int i = 0; i < own.others.length; i++) {
        Neighbourhood other = columns.get(own.others[i]);
        int back = own.others[i] > j ? Arrays.binarySearch(other.others, j) : -1;
        if (back >= 0) {
          double sum = own.slopes[i] / own.variance + other.slopes[back] / other.variance;
          action.accept(j, own.others[i], -sum / 2);
        }
      }
    }
  }
}
