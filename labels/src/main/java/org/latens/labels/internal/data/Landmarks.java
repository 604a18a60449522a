package org.latens.labels.internal.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;

/** Some rows, stored by feature so that other rows' distances to all of them are cheap. */
public final class Landmarks {
  /** This floor keeps products of similarities clear of subnormal numbers, which are slow. */
  public static final float LEAST_EXPONENT = -20;

  private final Rows rows;
  private final float[] squaredLengths;
  private final @Nullable FloatBlock transposed;
  private final int[][] rowsOfFeature;
  private final float[][] valuesOfFeature;

  public Landmarks(Rows rows) {
    this.rows = rows;
    squaredLengths = new float[rows.count()];
    for (int row = 0; row < rows.count(); row++) {
      squaredLengths[row] = squaredLength(rows.values(row));
    }
    transposed = rows.isSparse() ? null : FloatBlock.zeros(rows.columns(), rows.count());
    rowsOfFeature = new int[rows.isSparse() ? rows.columns() : 0][];
    valuesOfFeature = new float[rowsOfFeature.length][];
    if (transposed == null) {
      index();
      return;
    }
    for (int row = 0; row < rows.count(); row++) {
      for (int feature = 0; feature < rows.columns(); feature++) {
        transposed.set(feature, row, rows.values(row)[feature]);
      }
    }
  }

  public Rows rows() {
    return rows;
  }

  /** The mean squared distance between two of the rows, or 1 if they are all alike. */
  public double spread() {
    double[] mean = new double[rows.columns()];
    double squares = 0;
    for (int row = 0; row < rows.count(); row++) {
      squares += squaredLengths[row];
      int[] indices = rows.indices(row);
      for (int k = 0; k < indices.length; k++) {
        mean[indices[k]] += rows.values(row)[k] / rows.count();
      }
    }
    squares /= rows.count();
    double variance = squares - Arrays.stream(mean).map(value -> value * value).sum();
    return variance > 1e-5 * squares ? 2 * variance : Math.max(1, squares);
  }

  /** exp(-sharpness |x - z|^2), for each row x and landmark z. */
  public FloatBlock similarities(Rows others, double sharpness, int threads) {
    return similarities(squaredDistances(others, threads), sharpness);
  }

  /** Overwrites squared distances by similarities. */
  public static FloatBlock similarities(FloatBlock distances, double sharpness) {
    float[] values = distances.data();
    float factor = (float) -sharpness;
    for (int i = 0; i < values.length; i++) {

      values[i] = Math.max(factor * values[i], LEAST_EXPONENT);
    }
    FloatKernels.BEST.exp(values, values.length);
    return distances;
  }

  public FloatBlock squaredDistances(Rows others, int threads) {
    FloatBlock distances = FloatBlock.zeros(others.count(), rows.count());
    if (transposed != null) {
      others.multiplyAdd(transposed, distances, threads);
    }
    float[] products = new float[rows.count()];
    for (int row = 0; row < others.count(); row++) {
      System.arraycopy(distances.data(), distances.index(row, 0), products, 0, products.length);
      if (transposed == null) {
        addProducts(others.indices(row), others.values(row), products);
      }
      float own = squaredLength(others.values(row));
      for (int i = 0; i < products.length; i++) {
        products[i] = Math.abs(own + squaredLengths[i] - 2 * products[i]);
      }
      System.arraycopy(products, 0, distances.data(), distances.index(row, 0), products.length);
    }
    return distances;
  }

  private void addProducts(int[] features, float[] values, float[] products) {
    for (int k = 0; k < features.length; k++) {
      int[] holders = rowsOfFeature[features[k]];
      float[] held = valuesOfFeature[features[k]];
      float value = values[k];
      for (int i = 0; i < holders.length; i++) {
        products[holders[i]] += value * held[i];
      }
    }
  }

  private void index() {
    int[] sizes = new int[rows.columns()];
    for (int row = 0; row < rows.count(); row++) {
      for (int feature : rows.indices(row)) {
        sizes[feature]++;
      }
    }
    Arrays.setAll(rowsOfFeature, feature -> new int[sizes[feature]]);
    Arrays.setAll(valuesOfFeature, feature -> new float[sizes[feature]]);
    for (int row = rows.count() - 1; row >= 0; row--) {
      int[] features = rows.indices(row);
      for (int k = 0; k < features.length; k++) {
        int place = --sizes[features[k]];
        rowsOfFeature[features[k]][place] = row;
        valuesOfFeature[features[k]][place] = rows.values(row)[k];
      }
    }
  }

  private static float squaredLength(float[] values) {
    double sum = 0;
    for (float value : values) {
      sum += (double) value * value;
    }
    return (float) sum;
  }
}
