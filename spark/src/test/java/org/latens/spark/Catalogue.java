package org.latens.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.internal.Rng;

/**
 * Synthetic items, of which any one can be made by its number alone. A label is true where a noisy
 * score is high, part linear and part a product of two features; others are added at random.
 */
public record Catalogue(int features, int labels) implements Serializable {
  private static final double CUT = 0.9;
  private static final double FALSE_RATE = 0.12;

  /** The items from {@code first} on, in memory. */
  public Sample sample(long first, int count) {
    double[][] values = new double[count][];
    int[][] truth = new int[count][];
    int[][] candidates = new int[count][];
    for (int row = 0; row < count; row++) {
      values[row] = values(first + row);
      truth[row] = truth(first + row, values[row]);
      candidates[row] = candidates(first + row, truth[row]);
    }
    return Sample.of(
        Matrix.of(values),
        LabelSets.ofIndices(names(), candidates),
        LabelSets.ofIndices(names(), truth));
  }

  /** The first items, made on the executors. */
  public Dataset<Row> frame(SparkSession spark, long count, int partitions) {
    return spark.createDataFrame(
        spark.range(0, count, 1, partitions).javaRDD().map(this::row), Frames.TAGGED);
  }

  private Row row(long item) {
    double[] values = values(item);
    String[] tags =
        Arrays.stream(candidates(item, truth(item, values)))
            .mapToObj(Catalogue::name)
            .toArray(String[]::new);
    return RowFactory.create(String.valueOf(item), Vectors.dense(values), tags);
  }

  private List<String> names() {
    return IntStream.range(0, labels).mapToObj(Catalogue::name).toList();
  }

  private static String name(int label) {
    return "tag_" + (char) ('a' + label);
  }

  /** Uniform, with variance 1. */
  private double[] values(long item) {
    Rng rng = Rng.of(0, "features", item);
    double[] values = new double[features];
    Arrays.setAll(values, j -> Math.sqrt(12) * (rng.nextDouble() - 0.5));
    return values;
  }

  private int[] truth(long item, double[] values) {
    Rng noise = Rng.of(0, "noise", item);
    return IntStream.range(0, labels)
        .filter(label -> score(label, values) + 0.4 * noise.nextGaussian() > CUT)
        .toArray();
  }

  private double score(int label, double[] values) {
    Rng rng = Rng.of(0, "label", label);
    double score = 0.4 * values[rng.nextInt(features)] * values[rng.nextInt(features)];
    for (int term = 0; term < 4; term++) {
      score += (term % 2 == 0 ? 0.5 : -0.5) * values[rng.nextInt(features)];
    }
    return score;
  }

  private int[] candidates(long item, int[] truth) {
    Rng rng = Rng.of(0, "false tags", item);
    return IntStream.range(0, labels)
        .filter(label -> rng.nextDouble() < FALSE_RATE || Arrays.binarySearch(truth, label) >= 0)
        .toArray();
  }
}
