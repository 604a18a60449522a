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
  public int parameters() {
    return coefficients.length - starts[0];
  }

  /** The slope on another node's design column, or the norm of the slopes if there are several. */
  public double slope(int node) {
    int i = Arrays.binarySearch(neighbours, node);
    if (i < 0) {
      return 0;
    }
    int size = starts[i + 1] - starts[i];
    return slopeScale
        * (size == 1 ? coefficients[starts[i]] : Group.norm(coefficients, starts[i], size));
  }
}
