package org.latens.bench.network;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.bench.claims.Claim;
import org.latens.bench.claims.Finding;
import org.latens.bench.claims.Trial;
import org.latens.core.Column;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.network.Differences.Contrast;
import org.latens.network.NetworkLearner;

/** How often groups that share one network are said to differ. */
final class FalseAlarms {
  static final double LEVEL = 0.05;

  private static final String BY = "group";
  private static final int RUNS = 40;
  private static final int PERMUTATIONS = 99;

  private FalseAlarms() {}

  static List<Finding> of(NetworkLearner learner, LongFunction<Table> draw, Run run) {
    return Trial.overSeeds(
        RUNS,
        seed -> {
          Contrast found =
              test(learner.withPermutations(PERMUTATIONS), draw.apply(seed), run.withSeed(seed));
          return List.of(
              alarm(Claim.STRUCTURE_ALARMS, found.structureP()),
              alarm(Claim.STRENGTH_ALARMS, found.strengthP()),
              alarm(Claim.EDGE_ALARMS, found.edges().get(0).qValue()));
        });
  }

  static Finding alarm(Claim claim, double p) {
    return claim.found(p <= LEVEL ? 1 : 0);
  }

  static Contrast test(NetworkLearner learner, Table table, Run run) {
    return learner.differ(table, BY, run).contrasts().get(0);
  }

  /** Puts a random share of the rows in the first group. */
  static Table split(Table table, double share, long seed) {
    int[] places = Rng.of(seed, "split", Math.round(100 * share)).permutation(table.rows());
    return grouped(table.columns().stream(), Arrays.stream(places), share * table.rows());
  }

  /** The first half of one table's rows and the second half of another's, as two groups. */
  static Table halves(Table first, Table second) {
    int half = first.rows() / 2;
    Stream<Column> columns =
        first.names().stream()
            .map(
                name -> {
                  double[] values = ((Column.Numeric) second.column(name)).toArray();
                  double[] early = ((Column.Numeric) first.column(name)).toArray();
                  System.arraycopy(early, 0, values, 0, half);
                  return Column.numeric(name, values);
                });
    return grouped(columns, IntStream.range(0, first.rows()), half);
  }

  private static Table grouped(Stream<Column> columns, IntStream places, double inFirst) {
    String[] groups = places.mapToObj(place -> place < inFirst ? "a" : "b").toArray(String[]::new);
    return Table.of(Stream.concat(columns, Stream.of(Column.text(BY, groups))).toList());
  }
}
