package org.latens.network.internal.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.network.Edge;
import org.latens.network.Family;
import org.latens.network.Method;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.CommunityScores;
import org.latens.network.study.Cover;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;
import org.latens.testing.Fixtures;

/** The penalised methods on the stored cases, whose EXPECTED.txt files give the values. */
class PenalisedCasesTest {
  private static final Run RUN = Run.defaults().withThreads(1);

  @ParameterizedTest
  @EnumSource(names = {"LASSO", "GLASSO", "EM"})
  void separationNeedsAPenalty(Method method) throws IOException {
    Table table = read("separation/data.csv");
    for (NetworkLearner learner : List.of(learner(method), learner(method).withPenalty(0.01))) {
      Network network = learner.fit(table, RUN);
      assertThat(network.converged()).isTrue();
      assertThat(Pair.edgesOf(network).get(0)).isEqualTo(Pair.of("yes", "opposite"));
      assertThat(network.edges().get(0).weight()).isNegative().isFinite();
      assertThat(network.edges()).noneMatch(e -> List.of(e.from(), e.to()).contains("other"));
    }
    assertThatThrownBy(() -> learner(method).withPenalty(0).fit(table, RUN))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("does not exist", "\"yes\"");
  }

  @ParameterizedTest
  @EnumSource(names = {"LASSO", "EM"})
  void anEmptyCellHasNoUnpenalisedEstimate(Method method) throws IOException {
    Table all = read("separation/data.csv");
    Table table =
        Table.of(List.of(all.column("yes"), all.column("only_if_yes"), all.column("other")));
    assertThatThrownBy(() -> learner(method).withPenalty(0).fit(table, RUN))
        .hasMessageContainingAll("does not exist", "\"only_if_yes\"", "separation");
  }

  @ParameterizedTest
  @EnumSource(names = {"LASSO", "EM"})
  void everyBinaryCodingGivesTheLogOddsRatio(Method method) throws IOException {
    for (String coding : List.of("zero_one", "pm1", "one_two", "words")) {
      Table all = read("binary-coding/" + coding + ".csv");
      Table table = Table.of(List.of(all.column("q1"), all.column("q2")));
      Network network = learner(method).withPenalty(0).fit(table, RUN);
      assertThat(network.edges().get(0).weight()).isCloseTo(4.828314, within(1e-5));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LASSO", "GLASSO", "EM"})
  void anIndefiniteMatrixIsRepairedAndFitted(Method method) throws IOException {
    NetworkLearner learner = learner(method).withPenalty(0.1);
    for (Network network :
        List.of(
            learner.fitCorrelations(read("non-pd/correlation.csv"), 30, RUN),
            learner.fit(read("non-pd/pairwise.csv"), RUN))) {
      assertThat(network.converged()).isTrue();
      assertThat(network.notices())
          .map(Notice::toString)
          .anyMatch(notice -> notice.contains("positive definite"));
      assertThat(network.edges()).isNotEmpty().allMatch(edge -> Math.abs(edge.weight()) < 1);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LASSO", "GLASSO", "EM"})
  void theBridgeIsInTwoCommunitiesAndTheLonerInNone(Method method) throws IOException {
    for (String file : List.of("data", "a2_reversed")) {
      Table table = read("overlap/" + file + ".csv");
      Network network = learner(method).fit(table, RUN);
      assertThat(network.edges()).hasSize(20);
      assertThat(network.edges())
          .filteredOn(e -> e.weight() < 0)
          .hasSize(file.equals("data") ? 0 : 4);
      assertThat(network.communityCount()).isEqualTo(2);
      assertThat(network.membership("bridge").alsoIn()).hasSize(1);
      assertThat(network.membership("loner").community()).isEmpty();
    }
  }

  @Test
  void thePlainGraphicalLassoKeepsTheGroupsApart() throws IOException {
    Network network = learner(Method.GLASSO).withPenalty(0.1).fit(read("overlap/data.csv"), RUN);
    assertThat(network.edges())
        .hasSize(20)
        .noneMatch(edge -> edge.from().startsWith("a") && edge.to().matches("b\\d"));
  }

  @ParameterizedTest
  @EnumSource(names = {"LASSO", "EM"})
  void hugeCountsAndDepthsAreHandled(Method method) throws IOException {
    NetworkLearner learner = learner(method).withFamily(Family.POISSON);
    Network large = learner.fit(read("counts/large.csv"), RUN);
    assertThat(large.converged()).isTrue();
    assertThat(Pair.edgesOf(large).get(0)).isEqualTo(Pair.of("big1", "big2"));
    assertThat(large.edges().get(0).weight()).isPositive().isFinite();
    assertThat(learner.withOffset("depth").fit(read("counts/depth.csv"), RUN).edges()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"LASSO", "GLASSO", "EM"})
  void aCategoricalVariableIsOneNode(Method method) throws IOException {
    Network network = learner(method).fit(read("mixed/data.csv"), RUN);
    assertThat(Pair.edgesOf(network)).containsExactly(Pair.of("site", "score"));
  }

  @ParameterizedTest
  @EnumSource(names = {"LASSO", "GLASSO", "EM"})
  void moreColumnsThanRowsNeedAPenalty(Method method) {
    Table table = Simulation.defaults().withRows(12).withVariables(40).draw(RUN).table();
    assertThat(learner(method).fit(table, RUN).edges()).hasSizeLessThan(20);
    assertThatThrownBy(() -> learner(method).withPenalty(0).fit(table, RUN))
        .hasMessageContaining("12 rows cannot determine");
  }

  @ParameterizedTest
  @EnumSource(names = {"LASSO", "GLASSO", "EM"})
  void unitsThreadsAndColumnOrderChangeNothing(Method method) {
    SimulatedData data =
        Simulation.defaults()
            .withKind(Simulation.Kind.MIXED)
            .withVariables(24)
            .withCommunities(2)
            .draw(RUN);
    Network plain = learner(method).fit(data.table(), RUN);
    assertThat(EdgeScores.of(Pair.edgesOf(plain), data.edges()).f1()).isGreaterThan(0.7);
    assertThat(CommunityScores.of(Cover.of(plain), data.communities()).adjustedRand())
        .isGreaterThan(0.8);

    List<Column> columns = new ArrayList<>(data.table().columns());
    Collections.reverse(columns);
    Network reordered = learner(method).fit(Table.of(columns), RUN.withThreads(3));
    assertThat(weights(reordered)).isEqualTo(weights(plain));
    assertThat(CommunityScores.of(Cover.of(reordered), Cover.of(plain)).omega()).isEqualTo(1);

    double[] values = ((Column.Numeric) data.table().column("v01")).toArray();
    columns.set(23, Column.numeric("v01", Arrays.stream(values).map(v -> 1e6 * v + 7).toArray()));
    Map<String, Double> rescaled = weights(learner(method).fit(Table.of(columns), RUN));
    assertThat(rescaled).containsOnlyKeys(weights(plain).keySet());
    weights(plain).forEach((pair, w) -> assertThat(rescaled.get(pair)).isCloseTo(w, within(1e-5)));
  }

  private static Map<String, Double> weights(Network network) {
    Map<String, Double> weights = new TreeMap<>();
    for (Edge edge : network.edges()) {
      weights.put(edge.from() + " " + edge.to(), edge.weight());
    }
    return weights;
  }

  private static NetworkLearner learner(Method method) {
    return NetworkLearner.defaults().withMethod(method);
  }

  private static Table read(String name) throws IOException {
    return DataFiles.readTable(
        Fixtures.testCase("network/" + name), ReadOptions.defaults(), Monitor.SILENT);
  }
}
