package org.latens.labels.internal.data;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;

/** Some rows, stored by feature so that other rows' distances to all of them are cheap. */
public final class Landmarks {
  /** This floor keeps products of similarities clear of subnormal numbers, which are slow. */
  public static final float LEAST_EXPONENT = -20;

  /** A feature that one landmark in this many has goes faster through a dense product. */
  private static final int DENSE_FROM = 6;

  private final Rows rows;

  /** Each feature's place among the dense ones, or -1. */
  private final int[] densePlace;

  /** The dense features' means. Measuring from there keeps the digits of rows that lie close. */
  private final float[] centre;

  private final FloatBlock transposed;
  private final int[][] rowsOfFeature;
  private final float[][] valuesOfFeature;
  private final float[] squaredLengths;

  public Landmarks(Rows rows) {
    this.rows = rows;
    int[] sizes = new int[rows.columns()];
    double[] sums = new double[rows.columns()];
    for (int row = 0; row < rows.count(); row++) {
      int[] features = rows.indices(row);
      for (int k = 0; k < features.length; k++) {
        sizes[features[k]]++;
        sums[features[k]] += rows.values(row)[k];
      }
    }
    int[] dense =
        IntStream.range(0, sizes.length)
            .filter(j -> sizes[j] > rows.count() / DENSE_FROM)
            .toArray();
    densePlace = new int[sizes.length];
    Arrays.fill(densePlace, -1);
    for (int place = 0; place < dense.length; place++) {
      densePlace[dense[place]] = place;
      sizes[dense[place]] = 0;
    }
    centre = Blocks.floats(Arrays.stream(dense).mapToDouble(j -> sums[j] / rows.count()).toArray());
    squaredLengths = new float[rows.count()];
    transposed = Blocks.copy(densePart(rows, squaredLengths).transposed());
    rowsOfFeature = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    valuesOfFeature = Arrays.stream(sizes).mapToObj(float[]::new).toArray(float[][]::new);
    for (int row = rows.count() - 1; row >= 0; row--) {
      int[] features = rows.indices(row);
      for (int k = 0; k < features.length; k++) {
        if (densePlace[features[k]] < 0) {
          int place = --sizes[features[k]];
          rowsOfFeature[features[k]][place] = row;
          valuesOfFeature[features[k]][place] = rows.values(row)[k];
        }
      }
    }
  }

  public Rows rows() {
    return rows;
  }

  /** The point from which lengths are measured. */
  public double[] origin() {
    return Arrays.stream(densePlace).mapToDouble(place -> place < 0 ? 0 : centre[place]).toArray();
  }

  /** The mean squared distance between two of the rows, or 1 if they are all alike. */
  public double spread() {
    double[] mean = new double[rows.columns()];
    double squares = 0;
    for (int row = 0; row < rows.count(); row++) {
      squares += (float) Rows.squaredLength(rows.values(row));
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
    return similarities(squaredDistances(others, rows.count(), threads), sharpness);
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

  /** To the first {@code count} landmarks. */
  public FloatBlock squaredDistances(Rows others, int count, int threads) {
    FloatBlock distances = FloatBlock.zeros(others.count(), count);
    float[] own = new float[others.count()];
    FloatProducts.multiplyAdd(
        densePart(others, own), transposed.columnRange(0, count), distances, threads);
    float[] products = new float[count];
    for (int row = 0; row < others.count(); row++) {
      System.arraycopy(distances.data(), distances.index(row, 0), products, 0, products.length);
      addSparseProducts(others.indices(row), others.values(row), products);
      float length = own[row];
      for (int i = 0; i < products.length; i++) {
        products[i] = Math.abs(length + squaredLengths[i] - 2 * products[i]);
      }
      System.arraycopy(products, 0, distances.data(), distances.index(row, 0), products.length);
    }
    return distances;
  }

  /** The dense features less their centre. It also fills in the rows' squared lengths. */
  private FloatBlock densePart(Rows some, float[] lengths) {
    Arguments.sameCount("features", some.columns(), densePlace.length);
    FloatBlock part = FloatBlock.zeros(some.count(), centre.length);
    float[] dense = new float[centre.length];
    for (int row = 0; row < some.count(); row++) {
      Arrays.fill(dense, 0);
      double squares = 0;
      int[] features = some.indices(row);
      float[] values = some.values(row);
      for (int k = 0; k < features.length; k++) {
        if (densePlace[features[k]] < 0) {
          squares += (double) values[k] * values[k];
        } else {
          dense[densePlace[features[k]]] = values[k];
        }
      }
      FloatKernels.BEST.axpy(-1, centre, 0, dense, 0, dense.length);
      lengths[row] = (float) (squares + Rows.squaredLength(dense));
      System.arraycopy(dense, 0, part.data(), part.index(row, 0), dense.length);
    }
    return part;
  }

  private void addSparseProducts(int[] features, float[] values, float[] products) {
    for (int k = 0; k < features.length; k++) {
      int[] holders = rowsOfFeature[features[k]];
      float[] held = valuesOfFeature[features[k]];
      float value = values[k];
      for (int i = 0; i < holders.length && holders[i] < products.length; i++) {
        products[holders[i]] += value * held[i];
      }
    }
  }
}
