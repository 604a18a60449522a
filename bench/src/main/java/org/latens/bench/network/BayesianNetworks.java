package org.latens.bench.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.latens.core.Column;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.network.study.Pair;

/** Rows of random categorical Bayesian networks. The true edges are those of the moral graph. */
final class BayesianNetworks {
  private static final int[] PARENTS = {0, 1, 1, 1, 2, 2, 2, 3};

  /** Parents come from this many variables before their child, which makes short loops. */
  private static final int REACH = 10;

  private BayesianNetworks() {}

  /**
   * Each row of a conditional table is a softmax of normal draws.
   *
   * @param spread their deviation: at 1 tables are mild, and at 5 one level takes nearly all
   */
  static Planted draw(int rows, int variables, int mostLevels, double spread, long seed) {
    Rng rng = Rng.of(seed, "bayesian network");
    int[] levels = new int[variables];
    int[][] values = new int[variables][rows];
    Set<Pair> edges = new LinkedHashSet<>();
    List<Column> columns = new ArrayList<>();
    for (int child = 0; child < variables; child++) {
      levels[child] = 2 + rng.nextInt(mostLevels - 1);
      int last = child - 1;
      int[] parents =
          Arrays.stream(rng.permutation(Math.min(child, REACH)))
              .limit(PARENTS[rng.nextInt(PARENTS.length)])
              .map(back -> last - back)
              .toArray();
      int settings = Arrays.stream(parents).map(a -> levels[a]).reduce(1, (x, y) -> x * y);
      double[][] table = new double[settings][levels[child]];
      for (double[] masses : table) {
        // A root is kept mild, or it would be all but constant.
        Arrays.setAll(
            masses, k -> Math.exp((parents.length == 0 ? 1 : spread) * rng.nextGaussian()));
      }
      String[] texts = new String[rows];
      for (int row = 0; row < rows; row++) {
        int setting = 0;
        for (int parent : parents) {
          setting = setting * levels[parent] + values[parent][row];
        }
        values[child][row] = pick(table[setting], rng);
        texts[row] = "s" + values[child][row];
      }
      columns.add(Column.text(Planted.name(child), texts));
      for (int i = 0; i < parents.length; i++) {
        edges.add(Pair.of(Planted.name(parents[i]), Planted.name(child)));
        for (int j = 0; j < i; j++) {
          edges.add(Pair.of(Planted.name(parents[i]), Planted.name(parents[j])));
        }
      }
    }
    return new Planted(Table.of(columns), List.copyOf(edges));
  }

  /** Independent variables of 8 levels, each level half as common as the last. */
  static Planted independent(int rows, int variables, long seed) {
    Rng rng = Rng.of(seed, "independent");
    double[] masses = {128, 64, 32, 16, 8, 4, 2, 1};
    List<Column> columns = new ArrayList<>();
    for (int variable = 0; variable < variables; variable++) {
      String[] texts = new String[rows];
      Arrays.setAll(texts, row -> "s" + pick(masses, rng));
      columns.add(Column.text(Planted.name(variable), texts));
    }
    return new Planted(Table.of(columns), List.of());
  }

  private static int pick(double[] masses, Rng rng) {
    double left = rng.nextDouble() * Arrays.stream(masses).sum();
    int level = 0;
    while (level < masses.length - 1 && left > masses[level]) {
      left -= masses[level++];
    }
    return level;
  }
}
