package org.latens.labels.internal.methods.ridge;

import java.util.Arrays;
import org.latens.core.internal.kernel.FloatBlock;

/**
 * Solves (C'C + lambda I) W = C'S for all labels at once, preconditioned by the diagonal. The
 * labels share each pass over the rows, but each has its own step sizes.
 */
final class ConjugateGradients {
  private static final int MOST_ITERATIONS = 500;

  private final Equations equations;
  private final float lambda;
  private final int features;
  private final int labels;
  private final float[] inverseDiagonal;
  private final FloatBlock residual;
  private final FloatBlock direction;
  private final FloatBlock product;

  private ConjugateGradients(Equations equations, double lambda) {
    this.equations = equations;
    this.lambda = (float) Math.min(lambda, Float.MAX_VALUE);
    this.features = equations.rightSide().rows();
    this.labels = equations.rightSide().columns();
    this.inverseDiagonal = new float[features];
    for (int j = 0; j < features; j++) {
      double entry = equations.diagonal(j);
      inverseDiagonal[j] = entry > Float.MIN_NORMAL ? (float) (1 / (entry + lambda)) : 0;
    }
    this.residual = FloatBlock.zeros(features, labels);
    this.direction = FloatBlock.zeros(features, labels);
    this.product = FloatBlock.zeros(features, labels);
  }

  /**
   * Improves the weights in place until each label's residual is within the tolerance of its right
   * side. Returns the largest such ratio that remains.
   */
  static double solve(Equations equations, double lambda, FloatBlock weights, double tolerance) {
    return new ConjugateGradients(equations, lambda).improve(weights, tolerance);
  }

  private double improve(FloatBlock weights, double tolerance) {
    double[] scale = preconditionedSquares(equations.rightSide());
    multiply(weights);
    for (int i = 0; i < residual.data().length; i++) {
      residual.data()[i] = equations.rightSide().data()[i] - product.data()[i];
    }
    double[] squares = preconditionedSquares(residual);
    float[] steps = new float[labels];
    float[] keep = new float[labels];
    for (int left = MOST_ITERATIONS; left > 0 && gap(squares, scale) > tolerance; left--) {
      turn(keep);
      double[] curvature = multiply(direction);
      for (int k = 0; k < labels; k++) {
        boolean open = squares[k] > tolerance * tolerance * scale[k] / 4 && curvature[k] > 0;
        steps[k] = open ? (float) (squares[k] / curvature[k]) : 0;
      }
      advance(weights, steps);
      double[] next = preconditionedSquares(residual);
      for (int k = 0; k < labels; k++) {
        keep[k] = steps[k] > 0 ? (float) (next[k] / squares[k]) : 0;
      }
      squares = next;
    }
    return gap(squares, scale);
  }

  /** product = (C'C + lambda I) block. Returns each column's product with that of the block. */
  private double[] multiply(FloatBlock block) {
    equations.multiply(block, product);
    float[] in = block.data();
    float[] out = product.data();
    double[] sums = new double[labels];
    for (int j = 0, i = 0; j < features; j++) {
      for (int k = 0; k < labels; k++, i++) {
        out[i] += lambda * in[i];
        sums[k] += (double) in[i] * out[i];
      }
    }
    return sums;
  }

  private void turn(float[] keep) {
    float[] r = residual.data();
    float[] p = direction.data();
    for (int j = 0, i = 0; j < features; j++) {
      for (int k = 0; k < labels; k++, i++) {
        p[i] = inverseDiagonal[j] * r[i] + keep[k] * p[i];
      }
    }
  }

  private void advance(FloatBlock weights, float[] steps) {
    for (int j = 0, i = 0; j < features; j++) {
      for (int k = 0; k < labels; k++, i++) {
        weights.data()[i] += steps[k] * direction.data()[i];
        residual.data()[i] -= steps[k] * product.data()[i];
      }
    }
  }

  private double[] preconditionedSquares(FloatBlock block) {
    float[] values = block.data();
    double[] sums = new double[labels];
    for (int j = 0, i = 0; j < features; j++) {
      for (int k = 0; k < labels; k++, i++) {
        sums[k] += (double) inverseDiagonal[j] * values[i] * values[i];
      }
    }
    return sums;
  }

  private static double gap(double[] squares, double[] scale) {
    double[] ratios = new double[scale.length];
    Arrays.setAll(ratios, k -> scale[k] > 0 ? squares[k] / scale[k] : 0);
    return Math.sqrt(Arrays.stream(ratios).max().orElse(0));
  }
}
