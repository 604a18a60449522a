package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.chain;
import static org.latens.network.Fits.lettered;
import static org.latens.network.Fits.read;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.core.internal.math.Cholesky;

/** The weights of continuous pairs, taken together. */
class WeightsTest {
  /** One strong factor and few rows: the listed edges must carry what many weak ones would. */
  @ParameterizedTest
  @EnumSource(Method.class)
  void theyAreThePartialCorrelationsOfSomeNormalLaw(Method method) {
    for (int seed = 1; seed <= 3; seed++) {
      assertValid(DEFAULTS.withMethod(method).fit(oneFactor(20, 80, 4, seed), RUN));
    }
    assertValid(DEFAULTS.withMethod(method).fit(read("constant-duplicate/sum_score.csv"), RUN));
  }

  /**
   * With p loadings l and unit errors, every partial correlation is l^2 / (1 + (p - 1) l^2), which
   * is too small to list. The law's strongest direction shows whether a cap has bent the weights.
   */
  @ParameterizedTest
  @CsvSource({"25, 300, 1", "20, 800, 0.6", "20, 400, 6"})
  void smallEdgesAddUpToTheirFactor(int items, int rows, double loading) {
    Network network = DEFAULTS.fit(oneFactor(items, rows, loading, 1), RUN);
    double sum = (items - 1) * loading * loading;
    assertThat(network.edges(0).size()).isGreaterThan(items * (items - 1) / 2 * 9 / 10);
    assertThat(network.variables().stream().mapToDouble(Variable::expectedInfluence).sum() / items)
        .isCloseTo(sum / (1 + sum), within(0.02));
    double[] pulled = new double[items];
    Arrays.fill(pulled, 1);
    double variance = Arrays.stream(Cholesky.of(precision(network)).solve(pulled)).sum() / items;
    assertThat(variance).isCloseTo(1 + sum, withinPercentage(25));
  }

  /** An inner link of a chain with correlation r has the partial correlation r / (1 + r^2). */
  @Test
  void aSparseLawGetsNoSmallEdges() {
    Network network = DEFAULTS.fit(lettered(chain(15, 1000, 0.5, Rng.of(1, "chain"))), RUN);
    assertThat(network.edges()).hasSize(14);
    assertThat(network.edges()).allMatch(edge -> Math.abs(edge.weight() - 0.4) < 0.09);
    assertThat(network.edges(0).stream().skip(14).mapToDouble(e -> Math.abs(e.weight())).sum())
        .isLessThan(0.05);
  }

  private static Table oneFactor(int items, int rows, double loading, int seed) {
    double[][] columns = chain(items + 1, rows, 0, Rng.of(seed, "factor"));
    for (int j = 0; j < items; j++) {
      double[] column = columns[j];
      Arrays.setAll(column, row -> column[row] + loading * columns[items][row]);
    }
    return lettered(Arrays.copyOf(columns, items));
  }

  private static void assertValid(Network network) {
    assertThat(network.edges()).isNotEmpty();
    assertThat(Cholesky.of(precision(network)).firstDependent()).isEqualTo(-1);
  }

  private static double[][] precision(Network network) {
    List<String> names = network.variables().stream().map(Variable::name).toList();
    double[][] precision = new double[names.size()][names.size()];
    for (int i = 0; i < precision.length; i++) {
      precision[i][i] = 1;
    }
    for (Edge edge : network.edges(0)) {
      precision[names.indexOf(edge.from())][names.indexOf(edge.to())] = -edge.weight();
      precision[names.indexOf(edge.to())][names.indexOf(edge.from())] = -edge.weight();
    }
    return precision;
  }
}
