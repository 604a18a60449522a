package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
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

  private static double[] predictability(Network network) {
    return each(network, variable -> variable.predictability().orElseThrow());
  }

  private static double coefficient(Network network) {
    Map<?, ?> all = (Map<?, ?>) network.summary().get("centrality_stability");
    return (Double) ((Map<?, ?>) all.get("strength")).get("coefficient");
  }

  /** The values are those of centrality() in qgraph 1.9.8, on the partial correlations. */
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
}
