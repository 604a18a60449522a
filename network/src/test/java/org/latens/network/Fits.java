package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.latens.core.Column;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Json;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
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

  static Edge edge(Network network, String pair) {
    return network.edges().get(pairs(network).indexOf(pair));
  }

  static String notices(Network network) {
    return String.join("\n", network.notices());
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
      assertThat(edge.probability().orElse(1)).isBetween(0.01, 1.0);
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
