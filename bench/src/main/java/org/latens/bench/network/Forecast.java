package org.latens.bench.network;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.latens.io.internal.sheet.TextRecord;

/**
 * Predicts a diary's rows from temporal.csv, as its reader would: in the answers' units, and about
 * each subject's mean or, with trends, its line over the days.
 */
final class Forecast {
  /** The subject, the day and the beep come before the variables. */
  static final int KEYS = 3;

  /** As in the model. */
  private static final int LEAST_ROWS_FOR_TREND = 20;

  private final double[][] seen;
  private final int size;
  private final double[][] levels;
  private final double[][] slopes;
  private final Map<List<Double>, Integer> rowAt = new HashMap<>();

  Forecast(double[][] seen, List<String> columns, Path temporal, boolean trends) {
    this.seen = seen;
    size = columns.size() - KEYS;
    levels = new double[seen.length][size];
    for (int row = 0; row < seen.length; row++) {
      rowAt.putIfAbsent(List.of(seen[row][0], seen[row][1], seen[row][2]), row);
    }
    for (double subject : Arrays.stream(seen).mapToDouble(row -> row[0]).distinct().toArray()) {
      int[] own = IntStream.range(0, seen.length).filter(row -> seen[row][0] == subject).toArray();
      IntStream.range(0, size).forEach(j -> fitLevels(own, j, trends));
    }
    double[] spreads = new double[size];
    Arrays.setAll(
        spreads,
        j ->
            Math.sqrt(
                mean(
                    IntStream.range(0, seen.length)
                        .mapToDouble(row -> Math.pow(deviation(row, j), 2)))));
    slopes = new double[size][size];
    for (TextRecord edge : TextRecord.readAll(temporal, List.of("from", "to", "weight"))) {
      int from = columns.indexOf(edge.get("from")) - KEYS;
      int to = columns.indexOf(edge.get("to")) - KEYS;
      slopes[to][from] = Double.parseDouble(edge.get("weight")) * spreads[to] / spreads[from];
    }
  }

  private void fitLevels(int[] rows, int j, boolean trends) {
    List<double[]> known =
        Arrays.stream(rows)
            .mapToObj(row -> seen[row])
            .filter(row -> !Double.isNaN(row[KEYS + j]))
            .toList();
    double level = mean(known.stream().mapToDouble(row -> row[KEYS + j]));
    double day = mean(known.stream().mapToDouble(row -> row[1]));
    double slope =
        trends && known.size() >= LEAST_ROWS_FOR_TREND
            ? mean(known.stream().mapToDouble(row -> (row[1] - day) * row[KEYS + j]))
                / mean(known.stream().mapToDouble(row -> (row[1] - day) * (row[1] - day)))
            : 0;
    for (int row : rows) {
      levels[row][j] = level + slope * (seen[row][1] - day);
    }
  }

  private static double mean(DoubleStream values) {
    return values.filter(x -> !Double.isNaN(x)).average().orElse(Double.NaN);
  }

  private double deviation(int row, int j) {
    return seen[row][KEYS + j] - levels[row][j];
  }

  double[] of(int row) {
    int before = rowAt.getOrDefault(List.of(seen[row][0], seen[row][1], seen[row][2] - 1), -1);
    double[] predicted = levels[row].clone();
    for (int j = 0; j < size; j++) {
      for (int k = 0; k < size; k++) {
        predicted[j] += slopes[j][k] * deviation(before, k);
      }
    }
    return predicted;
  }

  /** The squared error over that of this forecast's levels, averaged over the variables. */
  double relativeError(double[][] whole, int[] held, IntFunction<double[]> predictions) {
    double[] errors = new double[size];
    double[] baselines = new double[size];
    for (int row : held) {
      double[] predicted = predictions.apply(row);
      for (int j = 0; j < size; j++) {
        errors[j] += Math.pow(whole[row][KEYS + j] - predicted[j], 2);
        baselines[j] += Math.pow(whole[row][KEYS + j] - levels[row][j], 2);
      }
    }
    return mean(IntStream.range(0, size).mapToDouble(j -> errors[j] / baselines[j]));
  }
}
