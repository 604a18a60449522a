package org.latens.network;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.Column;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Json;
import org.latens.core.internal.Rng;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.testing.Fixtures;

/** Short ways to make, fit and compare networks in tests. */
final class Fits {
  static final Run RUN = Run.defaults().withThreads(1);
  static final NetworkLearner DEFAULTS = NetworkLearner.defaults();

  private Fits() {}

  static Table read(String testCase) {
    return DataFiles.readTable(
        Fixtures.testCase("network/" + testCase), ReadOptions.defaults(), Monitor.SILENT);
  }

  static Network fit(String testCase) {
    return DEFAULTS.fit(read(testCase), RUN);
  }

  static List<String> pairs(Network network) {
    return network.edges().stream().map(edge -> edge.from() + "-" + edge.to()).toList();
  }

  /** The pairs in a case's edges.csv, named as {@link #pairs} names them. */
  static List<String> truePairs(String testCase) {
    return TextRecord.readAll(Fixtures.testCase(testCase + "/edges.csv"), List.of("from", "to"))
        .stream()
        .map(line -> Stream.of(line.get("from"), line.get("to")).sorted().collect(joining("-")))
        .toList();
  }

  /** The edges that a case's edges.csv lacks. */
  static List<String> falsePairs(Network network, String testCase) {
    List<String> truth = truePairs("network/" + testCase);
    return pairs(network).stream().filter(pair -> !truth.contains(pair)).toList();
  }

  /** Standard normal columns, each with this correlation to the last and no other direct tie. */
  static double[][] chain(int variables, int rows, double correlation, Rng rng) {
    double[][] columns = new double[variables][rows];
    for (int j = 0; j < variables; j++) {
      double tie = j == 0 ? 0 : correlation;
      double[] last = columns[Math.max(0, j - 1)];
      Arrays.setAll(columns[j], i -> tie * last[i] + Math.sqrt(1 - tie * tie) * rng.nextGaussian());
    }
    return columns;
  }

  /** A table whose columns are named a, b, c and so on. */
  static Table lettered(double[]... columns) {
    return Table.of(
        IntStream.range(0, columns.length)
            .mapToObj(j -> Column.numeric(Character.toString('a' + j), columns[j]))
            .toList());
  }

  static Table with(Table table, Column... more) {
    return Table.of(Stream.concat(table.columns().stream(), Stream.of(more)).toList());
  }

  static Edge edge(Network network, String pair) {
    return network.edges().get(pairs(network).indexOf(pair));
  }

  static String notices(Network network) {
    return String.join("\n", network.notices().stream().map(Notice::toString).toList());
  }

  static double[] values(Table table, String name) {
    return ((Column.Numeric) table.column(name)).toArray();
  }

  static Table without(Table table, String name) {
    return Table.of(table.columns().stream().filter(c -> !c.name().equals(name)).toList());
  }

  static void assertSameEdges(Network found, Network expected, double tolerance) {
    assertThat(pairs(found)).isNotEmpty().containsExactlyInAnyOrderElementsOf(pairs(expected));
    for (String pair : pairs(expected)) {
      assertThat(edge(found, pair).weight())
          .as(pair)
          .isCloseTo(edge(expected, pair).weight(), within(tolerance));
    }
  }

  static void assertWellFormed(Network network) {
    for (Edge edge : network.edges(0)) {
      assertThat(edge.weight()).isFinite();
      assertThat(edge.probability().orElse(1)).isBetween(0.0, 1.0);
    }
    for (Membership membership : network.memberships()) {
      assertThat(membership.shares()).hasSize(network.communityCount());
      assertThat(membership.shares().stream().mapToDouble(share -> share).sum())
          .isCloseTo(membership.community().isPresent() ? 1 : 0, within(1e-9));
    }
    List<Level> main = network.levels().stream().filter(Level::isMain).toList();
    assertThat(main).hasSize(1);
    assertThat(network.memberships())
        .allMatch(member -> member.community().equals(main.get(0).community(member.variable())));
    assertThat(network.levels().stream().map(Level::communityCount).toList())
        .isSorted()
        .doesNotHaveDuplicates()
        .hasSizeBetween(1, 4);
    assertThat(network.evidence()).allMatch(entry -> Double.isFinite(entry.score()));
    assertThat(Json.compact(network.summary())).doesNotContain("NaN", "Infinity", "null");
  }
}
