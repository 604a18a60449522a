package org.latens.network.internal.lasso;

import org.jspecify.annotations.Nullable;

/**
 * The coefficients that join a regression to one other node, which a penalty on their Euclidean
 * norm keeps or removes together. If weights are tied, the other node's regression holds a
 * transposed copy; derivatives are then means over the two, and the penalty counts in each.
 */
final class Group {
  private static final double LEAST_CURVATURE = 1e-12;

  final Regression owner;
  private final int start;
  private final int size;

  private final @Nullable Regression twin;
  private final int twinStart;

  /** The factor on the path's penalty. */
  private final double weight;

  /** At least the largest eigenvalue of the group's own block of the curvature. */
  private double curvatureBound;

  Group(
      Regression owner,
      int start,
      int size,
      double weight,
      @Nullable Regression twin,
      int twinStart) {
    this.owner = owner;
    this.start = start;
    this.size = size;
    this.weight = weight;
    this.twin = twin;
    this.twinStart = twinStart;
  }

  static Group unpenalised(Regression owner, int position) {
    return new Group(owner, position, 1, 0, null, 0);
  }

  /**
   * The weight for a group of this size. By chance the norm of its gradient is a chi variable, and
   * this keeps the odds of passing the penalty near those of one normal variable passing 3.
   */
  static double weightForSize(int size) {
    return size == 1 ? 1 : (2 + Math.sqrt(size)) / 3;
  }

  /** Sets the coefficients, in both copies. */
  void set(double[] values, int from) {
    for (int i = 0; i < size; i++) {
      owner.coefficients[start + i] = values[from + i];
      if (twin != null) {
        twin.coefficients[twinPosition(i)] = values[from + i];
      }
    }
  }

  /** The group's part of the objective's penalty, at the coefficients or at the proposal. */
  double cost(double penalty, boolean proposed) {
    double norm = norm(proposed ? owner.proposal : owner.coefficients, start, size);
    return norm == 0 || weight == 0 ? 0 : (twin == null ? 1 : 2) * penalty * weight * norm;
  }

  /** The distance from 0 to the subdifferential: how far the optimality conditions fail. */
  double violation(double penalty) {
    double norm = norm(owner.coefficients, start, size);
    double pull = norm == 0 ? 0 : threshold(penalty) / norm;
    double squares = 0;
    for (int i = 0; i < size; i++) {
      double slope = owner.gradient[start + i];
      if (twin != null) {
        slope = (slope + twin.gradient[twinPosition(i)]) / 2;
      }
      slope += pull * owner.coefficients[start + i];
      squares += slope * slope;
    }
    return Math.sqrt(squares) - (norm == 0 ? threshold(penalty) : 0);
  }

  /** By Gershgorin's theorem; exact for a single coefficient. */
  void boundCurvature() {
    curvatureBound = LEAST_CURVATURE;
    for (int i = 0; i < size; i++) {
      double sum = 0;
      for (int j = 0; j < size; j++) {
        double entry = owner.curvature[start + i][start + j];
        if (twin != null) {
          entry = (entry + twin.curvature[twinPosition(i)][twinPosition(j)]) / 2;
        }
        sum += Math.abs(entry);
      }
      curvatureBound = Math.max(curvatureBound, sum);
    }
  }

  /** Improves the proposal by one soft-thresholding step, and returns the violation it met. */
  double descend(double penalty) {
    if (size > 1) {
      return descendTogether(penalty);
    }
    double target = target(0);
    double excess = Math.abs(target) - threshold(penalty);
    return Math.abs(propose(0, excess > 0 ? Math.copySign(excess, target) / curvatureBound : 0));
  }

  private double descendTogether(double penalty) {
    double[] targets = new double[size];
    for (int i = 0; i < size; i++) {
      targets[i] = target(i);
    }
    double norm = norm(targets, 0, size);
    double shrink = norm > threshold(penalty) ? 1 - threshold(penalty) / norm : 0;
    for (int i = 0; i < size; i++) {
      targets[i] = propose(i, shrink * targets[i] / curvatureBound);
    }
    return norm(targets, 0, size);
  }

  private double target(int i) {
    double slope = owner.proposalGradient[start + i];
    if (twin != null) {
      slope = (slope + twin.proposalGradient[twinPosition(i)]) / 2;
    }
    return curvatureBound * owner.proposal[start + i] - slope;
  }

  private double propose(int i, double value) {
    double change = value - owner.proposal[start + i];
    if (change != 0) {
      move(owner, start + i, value, change);
      if (twin != null) {
        move(twin, twinPosition(i), value, change);
      }
    }
    return change * curvatureBound;
  }

  private static void move(Regression regression, int position, double value, double change) {
    regression.proposal[position] = value;
    Regression.KERNELS.axpy(
        change,
        regression.curvature[position],
        0,
        regression.proposalGradient,
        0,
        regression.paddedSize());
  }

  private double threshold(double penalty) {
    return penalty * weight;
  }

  private int twinPosition(int i) {
    return size == 1
        ? twinStart
        : twinStart + i % owner.width * (size / owner.width) + i / owner.width;
  }

  static double norm(double[] values, int from, int count) {
    if (count == 1) {
      return Math.abs(values[from]);
    }
    double squares = 0;
    for (int i = from; i < from + count; i++) {
      squares += values[i] * values[i];
    }
    return Math.sqrt(squares);
  }
}
