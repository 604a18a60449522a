package org.latens.network.internal.lasso;

import java.io.Serializable;
import java.util.Arrays;

/** One node's solved regression, without its zeros. */
public final class NodeFit implements Serializable {
  private static final long serialVersionUID = 1;

  /** In ascending order. */
  final int[] neighbours;

  /** The unpenalised coefficients, and then each neighbour's group. */
  final double[] coefficients;

  /** Where each neighbour's group starts, and then where the last one ends. */
  final int[] starts;

  final double slopeScale;

  /** As {@link Regression#refitDeviance}, or NaN if that was not asked for. */
  final double deviance;

  final double gap;

  NodeFit(
      int[] neighbours,
      double[] coefficients,
      int[] starts,
      double slopeScale,
      double deviance,
      double gap) {
    this.neighbours = neighbours;
    this.coefficients = coefficients;
    this.starts = starts;
    this.slopeScale = slopeScale;
    this.deviance = deviance;
    this.gap = gap;
  }

  /** The number of penalised coefficients that are not 0. */
  int parameters() {
    return coefficients.length - starts[0];
  }

  public int degree() {
    return neighbours.length;
  }

  public int neighbour(int position) {
    return neighbours[position];
  }

  /** The slope on a neighbour's design column, or the norm of the slopes if there are several. */
  public double slopeAt(int position) {
    int start = starts[position];
    int size = starts[position + 1] - start;
    return slopeScale * (size == 1 ? coefficients[start] : Group.norm(coefficients, start, size));
  }

  /** The same by node; 0 if it is no neighbour. */
  double slope(int node) {
    int position = Arrays.binarySearch(neighbours, node);
    return position < 0 ? 0 : slopeAt(position);
  }
}
