package org.latens.labels.internal.methods.rivals;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.labels.internal.data.Rows;

/**
 * Solves (X'X + diag(penalty)) W = B by conjugate gradients with a diagonal preconditioner, all
 * columns abreast. Sparse or wide rows are never multiplied out.
 */
final class RidgeSystem {
  private static final int MOST_STEPS = 1000;

  /** Below this share of the right-hand side, a residual in floats is rounding error. */
  private static final double NOISE_FLOOR = 1e-6;

  private final Rows x;
  private final int threads;
  private final float[] columnSquares;
  private final @Nullable FloatBlock gram;

  RidgeSystem(Rows x, int threads) {
    this.x = x;
    this.threads = threads;
    columnSquares = new float[x.columns()];
    for (int row = 0; row < x.count(); row++) {
      int[] indices = x.indices(row);
      float[] values = x.values(row);
      for (int k = 0; k < indices.length; k++) {
        columnSquares[indices[k]] += values[k] * values[k];
      }
    }
    gram = !x.isSparse() && x.columns() <= x.count() ? gram(x, threads) : null;
  }

  /** Ridge regression of the targets, until the residual has shrunk to this share. */
  static FloatBlock regress(Rows x, FloatBlock targets, double penalty, double share, int threads) {
    RidgeSystem system = new RidgeSystem(x, threads);
    FloatBlock weights = FloatBlock.zeros(x.columns(), targets.columns());
    system.improve(
        weights, Linear.transposeTimes(x, targets, threads), system.uniform(penalty), share);
    return weights;
  }

  float[] uniform(double penalty) {
    float[] penalties = new float[x.columns()];
    Arrays.fill(penalties, (float) penalty);
    return penalties;
  }

  /** Improves W in place until the residual has shrunk to this share of what it was. */
  void improve(FloatBlock w, FloatBlock b, float[] penalty, double share) {
    improve(w, b, penalty, share, MOST_STEPS);
  }

  /** The same in at most this many steps, each of which lowers the ridge objective. */
  void improve(FloatBlock w, FloatBlock b, float[] penalty, double share, int steps) {
    FloatBlock image = FloatBlock.zeros(w.rows(), w.columns());
    apply(w, penalty, image);
    FloatBlock residual = Linear.plus(b, -1, image);
    FloatBlock direction = FloatBlock.zeros(w.rows(), w.columns());
    float[] inverse = new float[penalty.length];
    float[] ones = uniform(1);
    for (int i = 0; i < inverse.length; i++) {
      inverse[i] = 1 / (columnSquares[i] + penalty[i]);
    }
    float[] size = columnDots(residual, residual, inverse);
    float[] previous = new float[size.length];
    double goal =
        Math.max(
            share * share * sum(size), NOISE_FLOOR * NOISE_FLOOR * sum(columnDots(b, b, inverse)));
    for (int step = 0; step < steps && sum(size) > goal; step++) {
      turn(direction, ratios(size, previous), residual, inverse);
      apply(direction, penalty, image);
      float[] length = ratios(size, columnDots(direction, image, ones));
      advance(w, 1, length, direction);
      advance(residual, -1, length, image);
      previous = size;
      size = columnDots(residual, residual, inverse);
    }
  }

  private void apply(FloatBlock w, float[] penalty, FloatBlock image) {
    Arrays.fill(image.data(), 0);
    if (gram != null) {
      FloatProducts.multiplyAdd(gram, w, image, threads);
    } else {
      x.transposeMultiplyAdd(Linear.times(x, w, threads), image, threads);
    }
    for (int i = 0; i < penalty.length; i++) {
      int from = w.index(i, 0);
      FloatKernels.BEST.axpy(penalty[i], w.data(), from, image.data(), from, w.columns());
    }
  }

  private static FloatBlock gram(Rows x, int threads) {
    FloatBlock gram = FloatBlock.zeros(x.columns(), x.columns());
    int batch = 1024;
    for (int from = 0; from < x.count(); from += batch) {
      FloatBlock rows = x.range(from, Math.min(x.count(), from + batch)).toBlock();
      FloatProducts.multiplyAdd(rows.transposed(), rows, gram, threads);
    }
    return gram;
  }

  private static float[] columnDots(FloatBlock a, FloatBlock b, float[] rowWeights) {
    float[] dots = new float[a.columns()];
    float[] left = a.data();
    float[] right = b.data();
    for (int i = 0, at = 0; i < rowWeights.length; i++, at += dots.length) {
      for (int j = 0; j < dots.length; j++) {
        dots[j] += rowWeights[i] * left[at + j] * right[at + j];
      }
    }
    return dots;
  }

  /** direction = preconditioned residual + keep direction. */
  private static void turn(FloatBlock direction, float[] keep, FloatBlock residual, float[] scale) {
    float[] into = direction.data();
    float[] from = residual.data();
    for (int i = 0, at = 0; i < scale.length; i++, at += keep.length) {
      for (int j = 0; j < keep.length; j++) {
        into[at + j] = scale[i] * from[at + j] + keep[j] * into[at + j];
      }
    }
  }

  private static void advance(FloatBlock target, float sign, float[] length, FloatBlock along) {
    float[] into = target.data();
    float[] from = along.data();
    for (int at = 0; at < into.length; at += length.length) {
      for (int j = 0; j < length.length; j++) {
        into[at + j] += sign * length[j] * from[at + j];
      }
    }
  }

  /** A column that is already solved gets 0, and so stays where it is. */
  private static float[] ratios(float[] above, float[] below) {
    float[] ratios = new float[above.length];
    for (int j = 0; j < ratios.length; j++) {
      ratios[j] = below[j] > Float.MIN_NORMAL ? above[j] / below[j] : 0;
    }
    return ratios;
  }

  private static double sum(float[] values) {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    return sum;
  }
}
