package org.latens.labels;

import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.TaggedData;
import org.latens.core.internal.Rng;

/** Rows whose true labels follow their first features, and whose candidates add false ones. */
public record Planted(TaggedData data, LabelSets truth) {
  public static final List<String> LABELS = List.of("a", "b", "c", "d");

  /** Label k is true where feature k is large. A false one is a candidate one time in five. */
  public static Planted dense(int rows, long seed) {
    Rng rng = Rng.of(seed, "planted");
    double[][] x = new double[rows][7];
    for (double[] row : x) {
      for (int j = 0; j < row.length; j++) {
        row[j] = rng.nextGaussian();
      }
    }
    return of(x, rng);
  }

  /** The same with counts, nine tenths of them zero. */
  public static Planted sparse(int rows, long seed) {
    Rng rng = Rng.of(seed, "planted");
    double[][] x = new double[rows][50];
    for (double[] row : x) {
      for (int j = 0; j < row.length; j++) {
        row[j] = rng.nextInt(j < LABELS.size() ? 3 : 14) == 0 ? 1 + rng.nextInt(3) : 0;
      }
    }
    return of(x, rng);
  }

  public static double[][] rows(Matrix matrix) {
    return IntStream.range(0, matrix.rows()).mapToObj(matrix::row).toArray(double[][]::new);
  }

  private static Planted of(double[][] x, Rng rng) {
    boolean[][] truth = new boolean[x.length][LABELS.size()];
    boolean[][] candidates = new boolean[x.length][LABELS.size()];
    for (int row = 0; row < x.length; row++) {
      for (int label = 0; label < LABELS.size(); label++) {
        truth[row][label] = x[row][label] > 0.5;
        candidates[row][label] = rng.nextInt(5) == 0 || truth[row][label];
      }
    }
    return new Planted(
        TaggedData.of(Features.of(x), LabelSets.of(LABELS, candidates)),
        LabelSets.of(LABELS, truth));
  }
}
