package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.InputException;
import org.latens.core.Table;
import org.latens.core.internal.Rng;

class CentralityTest {
  private static final Table CORRELATIONS =
      Table.of(
          List.of("a", "b", "c", "d", "e"),
          new double[][] {
            {1, .5, -.3, .2, .1},
            {.5, 1, -.4, .1, -.2},
            {-.3, -.4, 1, .25, .3},
            {.2, .1, .25, 1, .45},
            {.1, -.2, .3, .45, 1}
          });

  private static double[] each(Network network, ToDoubleFunction<Variable> measure) {
    return network.variables().stream().mapToDouble(measure).toArray();
  }

  private static double[] each(Network network, Centrality centrality) {
    return each(network, variable -> variable.centrality(centrality).orElseThrow());
  }

  private static double[] predictability(Network network) {
    return each(network, variable -> variable.predictability().orElseThrow());
  }

  private static double coefficient(Network network) {
    Map<?, ?> all = (Map<?, ?>) network.summary().get("centrality_stability");
    return (Double) ((Map<?, ?>) all.get("strength")).get("coefficient");
  }

  /** The values are those of centrality_auto() in qgraph 1.9.3, on the partial correlations. */
  @Test
  void centralitiesAreQgraphs() {
    Network network =
        DEFAULTS.withMethod(Method.GLASSO).withPenalty(0).fitCorrelations(CORRELATIONS, 500, RUN);

    assertThat(each(network, Variable::strength))
        .containsExactly(
            new double[] {0.9705414, 1.1674098, 0.8880893, 0.9863712, 1.0231326}, within(1e-4));
    assertThat(each(network, Variable::expectedInfluence))
        .containsExactly(
            new double[] {0.533786, 0.0998239, -0.0793278, 0.9863712, 0.4862085}, within(1e-4));
    assertThat(each(network, Centrality.CLOSENESS))
        .containsExactly(
            new double[] {0.0525091, 0.0681306, 0.0535201, 0.0542393, 0.0569501}, within(1e-5));
    assertThat(each(network, Centrality.BETWEENNESS)).containsExactly(0, 1, 0, 1, 0);
  }

  @Test
  void bridgesBetweenOwnGroupsSumTheWeightsThatLeaveThem() {
    Map<String, List<String>> groups =
        Map.of("a", List.of("x"), "b", List.of("x", "y"), "c", List.of("y"), "d", List.of("y"));
    Network network = DEFAULTS.withGroups(groups).fitCorrelations(CORRELATIONS, 5000, RUN);

    double bc = Fits.edge(network, "b-c").weight();
    double bd = Fits.edge(network, "b-d").weight();
    assertThat(each(network, Centrality.GROUP_BRIDGE_STRENGTH)[1])
        .isCloseTo(bd - bc, within(1e-12));
    assertThat(each(network, Centrality.GROUP_BRIDGE_INFLUENCE)[1])
        .isCloseTo(bd + bc, within(1e-12));
    assertThatThrownBy(
            () ->
                DEFAULTS
                    .withGroups(Map.of("z", List.of("x")))
                    .fitCorrelations(CORRELATIONS, 50, RUN))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("\"z\"");
  }

  @Test
  void contrastsTellTheEndsOfAChainFromItsMiddleButNotFromEachOther() {
    Table rows = Fits.lettered(Fits.chain(5, 2000, 0.5, Rng.of(6, "chain")));

    List<PairDifference> all = DEFAULTS.withResamples(30).fit(rows, RUN).contrasts(0.5);

    assertThat(all).filteredOn(pair -> pair.measure().equals("edge")).hasSize(6);
    assertThat(all)
        .filteredOn(pair -> pair.measure().equals("strength") && pair.interval().lower() > 0)
        .extracting(pair -> pair.a() + pair.b())
        .containsExactlyInAnyOrder("ba", "ca", "da", "be", "ce", "de");
    assertThat(DEFAULTS.fit(rows, RUN).contrasts(0.5)).isEmpty();
  }

  @Test
  void aVariableThatLosesItsEdgesDiffersInCentrality() {
    Rng rng = Rng.of(7, "groups");
    double[][] columns = Arrays.copyOf(Fits.chain(6, 1200, 0.5, rng), 7);
    columns[6] = IntStream.range(0, 1200).mapToDouble(row -> row % 2).toArray();
    Arrays.setAll(columns[0], row -> row % 2 == 0 ? columns[0][row] : rng.nextGaussian());

    Differences found = DEFAULTS.withPermutations(300).differ(Fits.lettered(columns), "g", RUN);

    assertThat(found.contrasts().get(0).centralities())
        .filteredOn(test -> test.measure().equals("strength") && test.qValue() <= 0.05)
        .allMatch(test -> test.valueA() > test.valueB())
        .extracting(Differences.CentralityTest::variable)
        .containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void anItemAskedTwiceIsNamedButNeitherATightScaleNorAChain() {
    Rng rng = Rng.of(8, "twice");
    double[] trait = Fits.chain(1, 1000, 0, rng)[0];
    double[][] items = new double[6][];
    Arrays.setAll(
        items, j -> Arrays.stream(trait).map(t -> t + 0.55 * rng.nextGaussian()).toArray());
    String scale = Fits.notices(DEFAULTS.fit(Fits.lettered(items), RUN));
    items[5] = Arrays.stream(items[1]).map(x -> 0.5 * rng.nextGaussian() - x).toArray();

    assertThat(Fits.notices(DEFAULTS.fit(Fits.lettered(items), RUN)))
        .containsPattern("nearly the same item.*: \"b\" and \"f\" \\(r = -0.9\\d\\)\\. ");
    assertThat(
            scale + Fits.notices(DEFAULTS.fit(Fits.lettered(Fits.chain(5, 3000, 0.72, rng)), RUN)))
        .doesNotContain("nearly the same item");
  }

  /** In a chain with correlation r, an end has r^2 explained and the others 2 r^2 / (1 + r^2). */
  @Test
  void predictabilityIsThatOfAChainFromRowsOrTheirCorrelations() {
    double[] expected = {0.36, 0.72 / 1.36, 0.36};
    Table rows = Fits.lettered(Fits.chain(3, 8000, 0.6, Rng.of(1, "chain")));
    Table matrix = Table.of(rows.names(), new double[][] {{1, .6, .36}, {.6, 1, .6}, {.36, .6, 1}});

    assertThat(predictability(DEFAULTS.fit(rows, RUN))).containsExactly(expected, within(0.025));
    assertThat(predictability(DEFAULTS.fitCorrelations(matrix, 8000, RUN)))
        .containsExactly(expected, within(0.001));
  }

  @Test
  void predictabilityFromASampleOfALongTableIsStillThatOfTheChain() {
    Table rows = Fits.lettered(Fits.chain(3, 150_000, 0.6, Rng.of(1, "chain")));

    assertThat(predictability(DEFAULTS.fit(rows, RUN)))
        .containsExactly(new double[] {0.36, 0.72 / 1.36, 0.36}, within(0.008));
  }

  @Test
  void noiseIsNotPredictableHoweverManyEdgesAreKept() {
    Table noise = Fits.lettered(Fits.chain(24, 50, 0, Rng.of(2, "noise")));

    Network network = DEFAULTS.withMethod(Method.GLASSO).withPenalty(0.01).fit(noise, RUN);

    assertThat(network.edges()).hasSizeGreaterThan(200);
    assertThat(Arrays.stream(predictability(network)).average().orElseThrow()).isLessThan(0.02);
  }

  @Test
  void aConstantHasNoPredictability() {
    double[][] columns = Fits.chain(2, 50, 0.5, Rng.of(3, "chain"));

    Network network = DEFAULTS.fit(Fits.lettered(columns[0], columns[1], new double[50]), RUN);

    assertThat(network.variables().get(2).predictability()).isEmpty();
  }

  @Test
  void intervalsHoldTheTruthAndRealDifferencesOutlastDroppedRows() {
    Table rows = Fits.lettered(Fits.chain(6, 2000, 0.6, Rng.of(4, "chain")));

    Network network = DEFAULTS.withResamples(36).fit(rows, RUN);

    Variable end = network.variables().get(0);
    Edge.Interval strength = end.strengthInterval().orElseThrow();
    assertThat(0.6 / Math.sqrt(1.36)).isBetween(strength.lower(), strength.upper());
    assertThat(strength.upper() - strength.lower()).isBetween(0.03, 0.25);
    Edge.Interval explained = end.predictabilityInterval().orElseThrow();
    assertThat(0.36).isBetween(explained.lower(), explained.upper());
    assertThat(coefficient(network)).isEqualTo(0.75);
  }

  @Test
  void differencesThatAreOnlyNoiseDoNotOutlastThem() {
    Rng rng = Rng.of(5, "alike");
    double[] trait = Fits.chain(1, 300, 0, rng)[0];
    double[][] items = new double[8][];
    Arrays.setAll(items, j -> Arrays.stream(trait).map(t -> t + rng.nextGaussian()).toArray());

    assertThat(coefficient(DEFAULTS.withResamples(36).fit(Fits.lettered(items), RUN)))
        .isLessThanOrEqualTo(0.25);
  }

  /** A ring, in which every variable has the same centralities. The last column marks a quarter. */
  private static Table ring(int seed) {
    double[][] noise = Fits.chain(7, 300, 0, Rng.of(seed, "ring"));
    double[][] columns = new double[7][];
    Arrays.setAll(
        columns,
        j ->
            IntStream.range(0, 300)
                .mapToDouble(
                    i -> j == 6 ? (i % 4 == 0 ? 1 : 0) : noise[j][i] + 0.6 * noise[(j + 1) % 6][i])
                .toArray());
    return Fits.lettered(columns);
  }

  @Test
  void whereNothingDiffersContrastsAndTestsKeepTheirLevel() {
    List<Boolean> excluded = new ArrayList<>();
    List<Boolean> rejected = new ArrayList<>();
    for (int seed = 0; seed < 30; seed++) {
      DEFAULTS
          .withPermutations(99)
          .differ(ring(seed), "g", RUN)
          .contrasts()
          .get(0)
          .centralities()
          .forEach(test -> rejected.add(test.pValue() <= 0.05));
    }
    for (int seed = 0; seed < 6; seed++) {
      DEFAULTS.withResamples(18).fit(Fits.without(ring(seed), "g"), RUN).contrasts(0.5).stream()
          .filter(pair -> !pair.measure().matches("edge|bridge.*"))
          .forEach(pair -> excluded.add(pair.interval().lower() * pair.interval().upper() > 0));
    }

    assertThat(share(rejected)).isBetween(0.015, 0.085);
    assertThat(share(excluded)).isLessThan(0.06);
  }

  private static double share(List<Boolean> events) {
    return events.stream().mapToInt(event -> event ? 1 : 0).average().orElseThrow();
  }
}
