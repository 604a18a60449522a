package org.latens.labels.internal.features;

import java.util.Arrays;
import org.latens.labels.internal.data.Rows;

/** Finds a scaler's numbers in a few passes over the rows' non-zero values. */
final class ScalerFit {
  /** How many of a column's values, evenly spaced, decide what is an outlier. */
  private static final int SAMPLE_SIZE = 256;

  /** Values are clipped at this multiple of the 90th percentile of distances from the median. */
  private static final double REACH = 6;

  /** How many training ranges a new value may lie outside the training range. */
  private static final double MIN_MAX_MARGIN = 100;

  /** Sums of products of such values stay finite. */
  private static final float LARGEST_UNSCALED = (float) 1e15;

  private interface Visitor {
    void accept(int column, float value);
  }

  private final Rows rows;
  private final int numeric;
  private final int[] nonZeros;
  private final float[] low;
  private final float[] high;
  private final float[] shift;
  private final float[] factor;

  ScalerFit(Rows rows, int numeric) {
    this.rows = rows;
    this.numeric = numeric;
    this.nonZeros = new int[numeric];
    this.low = filled(rows.columns(), -LARGEST_UNSCALED);
    this.high = filled(rows.columns(), LARGEST_UNSCALED);
    this.shift = new float[rows.columns()];
    this.factor = filled(rows.columns(), 1);
  }

  Scaler fit(Scale scaling, float[] weights) {
    if (scaling == Scale.MIN_MAX) {
      fitMinMax();
    } else if (scaling == Scale.STANDARD) {
      fitStandard();
      for (int j = 0; j < weights.length; j++) {
        factor[j] *= weights[j];
      }
    }
    return new Scaler(low, high, shift, factor, scaling == Scale.UNIT_LENGTH);
  }

  private void fitMinMax() {
    findRanges();
    for (int j = 0; j < numeric; j++) {
      double range = (double) high[j] - low[j];
      shift[j] = mostlyNonZero(j) ? low[j] : 0;
      factor[j] = reciprocal(range);
      low[j] = (float) (low[j] - MIN_MAX_MARGIN * range);
      high[j] = (float) (high[j] + MIN_MAX_MARGIN * range);
    }
  }

  private void fitStandard() {
    findRanges();
    float[][] samples = sample();
    boolean[] constant = new boolean[numeric];
    boolean[] binary = new boolean[numeric];
    double[] centre = new double[numeric];
    for (int j = 0; j < numeric; j++) {
      constant[j] = low[j] == high[j];
      binary[j] = low[j] == 0 && high[j] == 1 && samples[j][0] == 1;
      if (!constant[j]) {
        boundOutliers(j, samples[j]);
        centre[j] = mostlyNonZero(j) ? samples[j][samples[j].length / 2] : 0;
      }
    }
    // Sums are taken about the median, so that a large mean costs no digits.
    double[] sums = new double[numeric];
    double[] squares = new double[numeric];
    forEachNonZero(
        (j, value) -> {
          double distance = Math.max(low[j], Math.min(high[j], value)) - centre[j];
          sums[j] += distance;
          squares[j] += distance * distance;
        });
    for (int j = 0; j < numeric; j++) {
      if (constant[j]) {
        factor[j] = 0;
      } else if (!mostlyNonZero(j)) {
        factor[j] = reciprocal(Math.sqrt(squares[j] / nonZeros[j]));
      } else if (!binary[j]) {
        double zeros = rows.count() - nonZeros[j];
        double mean = (sums[j] - zeros * centre[j]) / rows.count();
        double square = (squares[j] + zeros * centre[j] * centre[j]) / rows.count();
        shift[j] = (float) (centre[j] + mean);
        factor[j] = reciprocal(Math.sqrt(Math.max(0, square - mean * mean)));
      }
    }
  }

  private void findRanges() {
    Arrays.fill(low, 0, numeric, Float.MAX_VALUE);
    Arrays.fill(high, 0, numeric, -Float.MAX_VALUE);
    forEachNonZero(
        (j, value) -> {
          nonZeros[j]++;
          low[j] = Math.min(low[j], value);
          high[j] = Math.max(high[j], value);
        });
    for (int j = 0; j < numeric; j++) {
      includeZeros(j);
    }
  }

  /** Each column's sample of non-zero values, sorted. */
  private float[][] sample() {
    float[][] samples = new float[numeric][];
    Arrays.setAll(samples, j -> new float[Math.min(SAMPLE_SIZE, nonZeros[j])]);
    long[] seen = new long[numeric];
    forEachNonZero(
        (j, value) -> samples[j][(int) (seen[j]++ * samples[j].length / nonZeros[j])] = value);
    for (float[] sample : samples) {
      Arrays.sort(sample);
    }
    return samples;
  }

  private void boundOutliers(int column, float[] sample) {
    double median = sample[sample.length / 2];
    double[] distances = new double[sample.length];
    Arrays.setAll(distances, k -> Math.abs(sample[k] - median));
    distances = Arrays.stream(distances).filter(distance -> distance > 0).sorted().toArray();
    // With hardly any spread to go by, the size of the usual value stands in for it.
    double spread =
        distances.length > 1 ? distances[(int) (0.9 * (distances.length - 1))] : Math.abs(median);
    low[column] = (float) (median - REACH * spread);
    high[column] = (float) (median + REACH * spread);
    includeZeros(column);
  }

  private void includeZeros(int column) {
    if (nonZeros[column] < rows.count()) {
      low[column] = Math.min(low[column], 0);
      high[column] = Math.max(high[column], 0);
    }
  }

  private boolean mostlyNonZero(int column) {
    return 2L * nonZeros[column] > rows.count();
  }

  private void forEachNonZero(Visitor visitor) {
    for (int row = 0; row < rows.count(); row++) {
      int[] indices = rows.indices(row);
      float[] values = rows.values(row);
      for (int k = 0; k < indices.length && indices[k] < numeric; k++) {
        if (values[k] != 0) {
          visitor.accept(indices[k], values[k]);
        }
      }
    }
  }

  /** A column without spread carries nothing, and is switched off. */
  private static float reciprocal(double spread) {
    float reciprocal = (float) (1 / spread);
    return Float.isFinite(reciprocal) ? reciprocal : 0;
  }

  private static float[] filled(int length, float value) {
    float[] values = new float[length];
    Arrays.fill(values, value);
    return values;
  }
}
