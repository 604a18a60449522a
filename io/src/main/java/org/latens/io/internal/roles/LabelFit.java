package org.latens.io.internal.roles;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.internal.Rng;

/**
 * How strongly features go with labels, each row's first: the slope of the rows' features on their
 * labels' mean features, which come from other rows. It is the same in any part of the data whose
 * labels are as good, whatever its mix of labels, and 0 or less where they are false.
 */
final class LabelFit {
  /** A slope, or a difference of two, is believed from this many standard errors on. */
  static final double CERTAIN = 4;

  /** Features, levels and words are hashed into this many values. */
  private static final int WIDTH = 1024;

  private static final int MOST_ROWS = 2000;

  /** Both are NaN if the rows do not have two labels. */
  record Slope(double value, double error) {}

  private final Features features;
  private final LabelSets tags;

  /** By hashed column, which gives each number the same spread. */
  private final double[] weights = new double[WIDTH];

  private final Map<Integer, double[]> means = new HashMap<>();

  /** The rows that the means do not come from. */
  private final int[] heldOut;

  /** Takes the means from a random half of {@code rows}. */
  LabelFit(Features features, LabelSets tags, int[] rows) {
    this.features = features;
    this.tags = tags;
    int[] shuffled = rows.clone();
    Rng.of(0, "halves").shuffle(shuffled);
    heldOut = Arrays.copyOfRange(shuffled, rows.length / 2, rows.length);
    int[] sample = sample(Arrays.copyOf(shuffled, rows.length / 2));
    double[][] numbers =
        centred(Arrays.stream(sample).mapToObj(this::numbers).toArray(double[][]::new));
    for (int j = 0; j < WIDTH; j++) {
      int column = j;
      double squares = Arrays.stream(numbers).mapToDouble(row -> row[column] * row[column]).sum();
      weights[j] = squares > 0 ? Math.sqrt(sample.length / squares) : 0;
    }
    int[] counts = tags.selectRows(sample).counts();
    for (int row : sample) {
      double[] mean = means.computeIfAbsent(label(row), label -> new double[WIDTH]);
      double[] own = vector(row);
      Arrays.setAll(mean, j -> mean[j] + own[j] / counts[label(row)]);
    }
  }

  /** In the rest of the rows that it was made with. */
  Slope usual() {
    return in(heldOut);
  }

  Slope in(int[] rows) {
    int[] sample =
        sample(Arrays.stream(rows).filter(row -> means.containsKey(label(row))).toArray());
    if (Arrays.stream(sample).map(this::label).distinct().count() < 2) {
      return new Slope(Double.NaN, Double.NaN);
    }
    double[][] own = centred(Arrays.stream(sample).mapToObj(this::vector).toArray(double[][]::new));
    double[][] expected =
        centred(
            Arrays.stream(sample)
                .mapToObj(row -> Objects.requireNonNull(means.get(label(row))).clone())
                .toArray(double[][]::new));
    double[] products = new double[sample.length];
    double[] squares = new double[sample.length];
    for (int i = 0; i < sample.length; i++) {
      for (int j = 0; j < WIDTH; j++) {
        products[i] += own[i][j] * expected[i][j];
        squares[i] += expected[i][j] * expected[i][j];
      }
    }
    double total = Arrays.stream(squares).sum();
    double slope = Arrays.stream(products).sum() / total;
    double residuals =
        IntStream.range(0, sample.length)
            .mapToDouble(i -> Math.pow(products[i] - slope * squares[i], 2))
            .sum();
    return new Slope(slope, Math.sqrt(residuals) / total);
  }

  private int label(int row) {
    return tags.row(row)[0];
  }

  private double[] numbers(int row) {
    double[] numbers = new double[WIDTH];
    features
        .numeric()
        .forEachNonZero(
            row, (j, value) -> numbers[j % WIDTH] += Double.isFinite(value) ? value : 0);
    return numbers;
  }

  private double[] vector(int row) {
    double[] vector = numbers(row);
    Arrays.setAll(vector, j -> vector[j] * weights[j]);
    for (Column.Text column : features.categories()) {
      vector[place(column.name() + column.get(row))]++;
    }
    for (Column.Text column : features.texts()) {
      Arrays.stream(Objects.requireNonNullElse(column.get(row), "").split("\\P{L}+", -1))
          .map(word -> word.toLowerCase(Locale.ROOT))
          .distinct()
          .forEach(word -> vector[place(word)]++);
    }
    return vector;
  }

  private static int place(String term) {
    return Math.floorMod(Rng.mix(term.hashCode()), WIDTH);
  }

  /** Overwrites the rows. */
  private static double[][] centred(double[][] rows) {
    double[] mean = new double[WIDTH];
    for (double[] row : rows) {
      Arrays.setAll(mean, j -> mean[j] + row[j] / rows.length);
    }
    for (double[] row : rows) {
      Arrays.setAll(row, j -> row[j] - mean[j]);
    }
    return rows;
  }

  private static int[] sample(int[] rows) {
    int count = Math.min(MOST_ROWS, rows.length);
    return IntStream.range(0, count)
        .map(k -> rows[(int) ((long) k * rows.length / count)])
        .toArray();
  }
}
