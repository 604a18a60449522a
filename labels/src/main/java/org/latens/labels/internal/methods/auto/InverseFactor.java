package org.latens.labels.internal.methods.auto;

import java.util.ArrayList;
import java.util.List;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.core.internal.math.Cholesky;

/**
 * The lower triangular M with M'M = (K + ridge I)^-1, built one band of rows at a time. K is never
 * stored, and nearly all of the n^3 / 3 multiplications are in matrix products.
 */
final class InverseFactor {
  private static final int BAND = 128;
  private static final int ROWS_PER_TASK = 2 * BAND;

  /** Gives some rows of K, at least as far as the diagonal, in a block that may be changed. */
  @FunctionalInterface
  interface Bands {
    FloatBlock rows(int from, int count);
  }

  private final int size;
  private final int threads;
  private final List<FloatBlock> bands = new ArrayList<>();

  InverseFactor(int size, Bands matrix, double ridge, int threads) {
    this.size = size;
    this.threads = threads;
    for (int from = 0; from < size; from += BAND) {
      bands.add(nextBand(matrix.rows(from, Math.min(BAND, size - from)), from, ridge));
    }
  }

  /** (K + ridge I)^-1 right. */
  FloatBlock solve(FloatBlock right) {
    return transposeTimes(times(right));
  }

  /** The diagonal of (K + ridge I)^-1. */
  double[] inverseDiagonal() {
    double[] diagonal = new double[size];
    for (FloatBlock band : bands) {
      float[] values = band.data();
      for (int from = 0; from < values.length; from += band.columns()) {
        for (int column = 0; column < band.columns(); column++) {
          diagonal[column] += values[from + column] * values[from + column];
        }
      }
    }
    return diagonal;
  }

  /** The entries of (K + ridge I)^-1 among some rows, which ascend. */
  double[][] inverseAmong(int[] rows) {
    FloatBlock products = FloatBlock.zeros(rows.length, rows.length);
    for (FloatBlock band : bands.subList(rows[0] / BAND, bands.size())) {
      FloatBlock part = FloatBlock.zeros(band.rows(), rows.length);
      for (int i = 0; i < band.rows(); i++) {
        for (int k = 0; k < rows.length && rows[k] < band.columns(); k++) {
          part.set(i, k, band.get(i, rows[k]));
        }
      }
      FloatProducts.multiplyAdd(part.transposed(), part, products, threads);
    }
    double[][] among = new double[rows.length][rows.length];
    for (int i = 0; i < rows.length; i++) {
      for (int k = 0; k < rows.length; k++) {
        among[i][k] = products.get(i, k);
      }
    }
    return among;
  }

  /**
   * With B the band's part of K left of its corner C, and L = M B': [-D L' M, D], D'D = (C -
   * L'L)^-1.
   */
  private FloatBlock nextBand(FloatBlock rows, int from, double ridge) {
    int count = rows.rows();
    FloatBlock left = times(rows.columnRange(0, from).transposed());
    FloatBlock explained = FloatBlock.zeros(count, count);
    FloatProducts.multiplyAdd(left.transposed(), left, explained, threads);
    double[][] corner = new double[count][count];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j <= i; j++) {
        corner[i][j] = (double) rows.get(i, from + j) - explained.get(i, j);
      }
    }
    double[][] inverse = Cholesky.of(corner, ridge).inverseFactor();
    FloatBlock band = FloatBlock.zeros(count, from + count);
    FloatBlock negated = FloatBlock.zeros(count, count);
    for (int i = 0; i < count; i++) {
      for (int j = 0; j <= i; j++) {
        band.set(i, from + j, (float) inverse[i][j]);
        negated.set(i, j, (float) -inverse[i][j]);
      }
    }
    FloatProducts.multiplyAdd(
        negated, transposeTimes(left).transposed(), band.columnRange(0, from), threads);
    return band;
  }

  /** M right, for the bands so far. The longest go first, so that the threads end together. */
  FloatBlock times(FloatBlock right) {
    FloatBlock product = FloatBlock.zeros(right.rows(), right.columns());
    Parallel.forEach(
        threads,
        bands.size(),
        task -> {
          FloatBlock band = bands.get(bands.size() - 1 - task);
          FloatProducts.multiplyAdd(
              band, right.rowRange(0, band.columns()), rowsOf(band, product), 1);
        });
    return product;
  }

  /** M' right, for the bands so far. Each task finds some rows, from the bands that reach them. */
  FloatBlock transposeTimes(FloatBlock right) {
    FloatBlock product = FloatBlock.zeros(right.rows(), right.columns());
    Parallel.forEach(
        threads,
        (right.rows() + ROWS_PER_TASK - 1) / ROWS_PER_TASK,
        task -> {
          int from = task * ROWS_PER_TASK;
          for (FloatBlock band : bands.subList(from / BAND, bands.size())) {
            int count = Math.min(ROWS_PER_TASK, band.columns() - from);
            FloatProducts.multiplyAdd(
                band.columnRange(from, count).transposed(),
                rowsOf(band, right),
                product.rowRange(from, count),
                1);
          }
        });
    return product;
  }

  private static FloatBlock rowsOf(FloatBlock band, FloatBlock block) {
    return block.rowRange(band.columns() - band.rows(), band.rows());
  }
}
