package org.latens.labels.internal.methods.ridge;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.latens.core.LabelSets;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.model.LinearScorer;
import org.latens.labels.internal.model.Link;

/**
 * C'C W = C'S, where C is the rows less their mean. C'C is stored only where that is cheaper than a
 * pass over the rows, and sparse rows are never centred in memory.
 */
final class NormalEquations implements Equations {
  private static final int BATCH_ROWS = 8192;
  private static final int GRAM_BATCH_ROWS = 512;
  static final int MOST_GRAM_COLUMNS = 4096;

  private final Rows rows;
  private final int threads;
  private final float[] featureMeans;
  private final float[] labelMeans;
  private final double[] diagonal;
  private final FloatBlock rightSide;
  private final @Nullable FloatBlock gram;

  NormalEquations(Rows rows, LabelSets targets, int threads) {
    this.rows = rows;
    this.threads = threads;
    this.featureMeans = means(rows);
    this.diagonal = centredSquares(rows, featureMeans);
    this.labelMeans = new float[targets.labels()];
    int[] counts = targets.counts();
    for (int label = 0; label < counts.length; label++) {
      labelMeans[label] = (float) counts[label] / rows.count();
    }
    this.rightSide = crossProducts(targets);
    long columns = rows.columns();
    boolean worthStoring = !rows.isSparse() && columns <= Math.min(MOST_GRAM_COLUMNS, rows.count());
    this.gram = worthStoring ? gram() : null;
  }

  @Override
  public FloatBlock rightSide() {
    return rightSide;
  }

  @Override
  public double diagonal(int feature) {
    return diagonal[feature];
  }

  @Override
  public double meanSquaredLength() {
    double mean = Arrays.stream(diagonal).sum() / rows.count();
    return mean > 0 ? mean : 1;
  }

  @Override
  public void multiply(FloatBlock directions, FloatBlock out) {
    if (gram != null) {
      FloatProducts.multiply(gram, directions, out, threads);
      return;
    }
    // The columns of C P sum to zero, so C'(C P) = X'(C P).
    Arrays.fill(out.data(), 0);
    float[] offsets = minusMeanTimes(featureMeans, directions, new float[directions.columns()]);
    for (int from = 0; from < rows.count(); from += BATCH_ROWS) {
      Rows batch = rows.range(from, Math.min(rows.count(), from + BATCH_ROWS));
      FloatBlock products = Blocks.repeat(offsets, batch.count());
      batch.multiplyAdd(directions, products, threads);
      batch.transposeMultiplyAdd(products, out, threads);
    }
  }

  @Override
  public LinearScorer scorer(FloatBlock weights) {
    return scorer(weights, featureMeans, labelMeans);
  }

  static LinearScorer scorer(FloatBlock weights, float[] featureMeans, float[] labelMeans) {
    float[] intercepts = minusMeanTimes(featureMeans, weights, labelMeans.clone());
    return LinearScorer.of(weights, intercepts, Link.SOFT_CLIP);
  }

  float[] featureMeans() {
    return featureMeans;
  }

  float[] labelMeans() {
    return labelMeans;
  }

  private static float[] minusMeanTimes(float[] featureMeans, FloatBlock weights, float[] sums) {
    for (int j = 0; j < featureMeans.length; j++) {
      FloatKernels.BEST.axpy(
          -featureMeans[j], weights.data(), weights.index(j, 0), sums, 0, sums.length);
    }
    return sums;
  }

  private FloatBlock crossProducts(LabelSets targets) {
    int labels = labelMeans.length;
    double[] sums = new double[Math.multiplyExact(rows.columns(), labels)];
    for (int row = 0; row < rows.count(); row++) {
      int[] indices = rows.indices(row);
      float[] values = rows.values(row);
      for (int label : targets.row(row)) {
        for (int k = 0; k < indices.length; k++) {
          sums[indices[k] * labels + label] += values[k];
        }
      }
    }
    int[] counts = targets.counts();
    FloatBlock products = FloatBlock.zeros(rows.columns(), labels);
    for (int j = 0; j < rows.columns(); j++) {
      for (int label = 0; label < labels && diagonal[j] > 0; label++) {
        double centred = sums[j * labels + label] - (double) featureMeans[j] * counts[label];
        products.set(j, label, counts[label] == rows.count() ? 0 : (float) centred);
      }
    }
    return products;
  }

  private FloatBlock gram() {
    int columns = rows.columns();
    FloatBlock total = FloatBlock.zeros(columns, columns);
    FloatBlock part = FloatBlock.zeros(columns, columns);
    for (int from = 0; from < rows.count(); from += GRAM_BATCH_ROWS) {
      FloatBlock batch = rows.range(from, Math.min(rows.count(), from + GRAM_BATCH_ROWS)).toBlock();
      for (int row = 0; row < batch.rows(); row++) {
        FloatKernels.BEST.axpy(-1, featureMeans, 0, batch.data(), row * columns, columns);
      }
      // Summing batch by batch keeps the rounding error small over many rows.
      FloatProducts.multiply(batch.transposed(), batch, part, threads);
      FloatKernels.BEST.axpy(1, part.data(), 0, total.data(), 0, columns * columns);
    }
    return total;
  }

  private static float[] means(Rows rows) {
    double[] sums = new double[rows.columns()];
    for (int row = 0; row < rows.count(); row++) {
      int[] indices = rows.indices(row);
      for (int k = 0; k < indices.length; k++) {
        sums[indices[k]] += rows.values(row)[k];
      }
    }
    float[] means = new float[sums.length];
    for (int j = 0; j < sums.length; j++) {
      means[j] = (float) (sums[j] / rows.count());
    }
    return means;
  }

  private static double[] centredSquares(Rows rows, float[] means) {
    double[] squares = new double[means.length];
    int[] stored = new int[means.length];
    for (int row = 0; row < rows.count(); row++) {
      int[] indices = rows.indices(row);
      for (int k = 0; k < indices.length; k++) {
        double distance = (double) rows.values(row)[k] - means[indices[k]];
        squares[indices[k]] += distance * distance;
        stored[indices[k]]++;
      }
    }
    for (int j = 0; j < means.length; j++) {
      squares[j] += (double) (rows.count() - stored[j]) * means[j] * means[j];
    }
    return squares;
  }
}
