package org.latens.bench.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.Column;
import org.latens.core.internal.Rng;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;

/**
 * Categories that shift normal variables. A level that adds h'x to the log density moves the means
 * by Σh, so the category has an edge exactly where h is not 0.
 */
final class Causes {
  /** The deviation of h over the levels, on the scale of a unit conditional variance. */
  private static final double EFFECT = 1;

  private final List<String> names;
  private final double[][] covariance;
  private final double[][] values;
  private final Rng rng;
  private final List<Column> columns = new ArrayList<>();
  private final List<Pair> edges = new ArrayList<>();

  /** {@code values} are the truth's columns, standardised; they are shifted in place. */
  Causes(SimulatedData truth, double[][] values, Rng rng) {
    this.values = values;
    this.rng = rng;
    names = truth.table().names();
    covariance = Cholesky.of(Weights.of(truth).precision()).inverse();
  }

  void add(String name, int levels, int neighbours) {
    int[] level = new int[values[0].length];
    Arrays.setAll(level, row -> rng.nextInt(levels));
    for (int neighbour : Arrays.copyOf(rng.permutation(names.size()), neighbours)) {
      edges.add(Pair.of(name, names.get(neighbour)));
      int[] rank = rng.permutation(levels);
      double step = EFFECT / Math.sqrt((levels * levels - 1) / 12.0);
      for (int j = 0; j < values.length; j++) {
        double slope = step * covariance[j][neighbour] / Math.sqrt(covariance[j][j]);
        for (int row = 0; row < level.length; row++) {
          values[j][row] += slope * (rank[level[row]] - (levels - 1) / 2.0);
        }
      }
    }
    String[] texts =
        Arrays.stream(level).mapToObj(k -> "" + (char) ('p' + k)).toArray(String[]::new);
    columns.add(Column.text(name, texts));
  }

  List<Column> columns() {
    return columns;
  }

  List<Pair> edges() {
    return edges;
  }
}
