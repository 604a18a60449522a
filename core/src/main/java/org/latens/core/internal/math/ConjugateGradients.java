package org.latens.core.internal.math;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;

/**
 * Solves (A + diag(penalties)) W = B for a positive semidefinite A, preconditioned by the diagonal.
 * The columns share each product with A, but each has its own step sizes. Blocks fill their arrays.
 */
public final class ConjugateGradients {
  private static final int MOST_STEPS = 500;

  /** Below this share of the right side, a residual in floats is rounding error. */
  private static final double NOISE_FLOOR = 1e-6;

  /** Overwrites {@code out} with A times {@code block}. */
  @FunctionalInterface
  public interface Product {
    void multiply(FloatBlock block, FloatBlock out);
  }

  /** A, as far as the solver needs it. */
  public record Operator(double[] diagonal, Product product) {}

  private final Operator matrix;
  private final float[] penalties;
  private final float[] inverseDiagonal;
  private final FloatBlock weights;
  private final FloatBlock residual;
  private final FloatBlock direction;
  private final FloatBlock image;
  private final float[] scale;
  private final float[] keep;
  private float[] squares;

  /** Starts from {@code weights}, which are improved in place. */
  public ConjugateGradients(
      Operator matrix, float[] penalties, FloatBlock right, FloatBlock weights) {
    this.matrix = matrix;
    this.penalties = penalties;
    this.weights = weights;
    inverseDiagonal = new float[penalties.length];
    for (int j = 0; j < penalties.length; j++) {
      double entry = matrix.diagonal()[j];
      inverseDiagonal[j] = entry > Float.MIN_NORMAL ? (float) (1 / (entry + penalties[j])) : 0;
    }
    residual = FloatBlock.of(right.data().clone(), right.rows(), right.columns());
    direction = FloatBlock.zeros(right.rows(), right.columns());
    image = FloatBlock.zeros(right.rows(), right.columns());
    keep = new float[right.columns()];
    multiply(weights);
    FloatKernels.BEST.axpy(-1, image.data(), 0, residual.data(), 0, image.data().length);
    scale = preconditionedSquares(right);
    squares = preconditionedSquares(residual);
  }

  /** The same penalty for this many rows of weights. */
  public static float[] uniform(int rows, double penalty) {
    float[] penalties = new float[rows];
    Arrays.fill(penalties, (float) Math.min(penalty, Float.MAX_VALUE));
    return penalties;
  }

  /**
   * Goes on until each column's residual is within the tolerance of its right side. Returns the
   * largest such ratio that remains.
   */
  public double solve(double tolerance) {
    for (int step = 0; step < MOST_STEPS && gap() > tolerance; step++) {
      step(tolerance / 2);
    }
    return gap();
  }

  /** Goes on until the whole residual has shrunk to this share of what it was. */
  public void shrink(double share) {
    shrink(share, 2 * MOST_STEPS);
  }

  /** The same in at most this many steps, each of which lowers the ridge objective. */
  public void shrink(double share, int steps) {
    double goal = Math.max(share * share * sum(squares), NOISE_FLOOR * NOISE_FLOOR * sum(scale));
    for (int step = 0; step < steps && sum(squares) > goal; step++) {
      step(0);
    }
  }

  /** A column whose residual is within {@code solved} of its right side stays where it is. */
  private void step(double solved) {
    int columns = keep.length;
    float[] w = weights.data();
    float[] r = residual.data();
    float[] p = direction.data();
    float[] q = image.data();
    for (int j = 0, at = 0; j < penalties.length; j++, at += columns) {
      for (int k = 0; k < columns; k++) {
        p[at + k] = inverseDiagonal[j] * r[at + k] + keep[k] * p[at + k];
      }
    }
    multiply(direction);
    float[] curvatures = new float[columns];
    for (int at = 0; at < p.length; at += columns) {
      for (int k = 0; k < columns; k++) {
        curvatures[k] += p[at + k] * q[at + k];
      }
    }
    float[] lengths = new float[columns];
    for (int k = 0; k < columns; k++) {
      boolean open = squares[k] > solved * solved * scale[k] && curvatures[k] > Float.MIN_NORMAL;
      lengths[k] = open ? squares[k] / curvatures[k] : 0;
    }
    for (int at = 0; at < p.length; at += columns) {
      for (int k = 0; k < columns; k++) {
        w[at + k] += lengths[k] * p[at + k];
        r[at + k] -= lengths[k] * q[at + k];
      }
    }
    float[] next = preconditionedSquares(residual);
    for (int k = 0; k < columns; k++) {
      keep[k] = lengths[k] > 0 ? next[k] / squares[k] : 0;
    }
    squares = next;
  }

  private void multiply(FloatBlock block) {
    matrix.product().multiply(block, image);
    for (int j = 0; j < penalties.length; j++) {
      int from = block.index(j, 0);
      FloatKernels.BEST.axpy(penalties[j], block.data(), from, image.data(), from, keep.length);
    }
  }

  private float[] preconditionedSquares(FloatBlock block) {
    float[] values = block.data();
    float[] sums = new float[block.columns()];
    for (int j = 0, at = 0; j < penalties.length; j++, at += sums.length) {
      for (int k = 0; k < sums.length; k++) {
        sums[k] += inverseDiagonal[j] * values[at + k] * values[at + k];
      }
    }
    return sums;
  }

  private double gap() {
    return IntStream.range(0, scale.length)
        .mapToDouble(k -> scale[k] > 0 ? Math.sqrt(squares[k] / scale[k]) : 0)
        .max()
        .orElse(0);
  }

  private static double sum(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(k -> values[k]).sum();
  }
}
