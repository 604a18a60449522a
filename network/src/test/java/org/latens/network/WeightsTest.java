package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.chain;
import static org.latens.network.Fits.edge;
import static org.latens.network.Fits.lettered;
import static org.latens.network.Fits.read;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.latens.core.internal.Rng;
import org.latens.core.internal.math.Cholesky;

/** The weights of continuous pairs, taken together. */
class WeightsTest {
  /** One strong factor and few rows: the listed edges must carry what many weak ones would. */
  @ParameterizedTest
  @EnumSource(Method.class)
  void theyAreThePartialCorrelationsOfSomeNormalLaw(Method method) {
    for (int seed = 1; seed <= 3; seed++) {
      double[][] columns = chain(21, 80, 0, Rng.of(seed, "factor"));
      for (int j = 0; j < 20; j++) {
        double[] column = columns[j];
        Arrays.setAll(column, row -> column[row] + 4 * columns[20][row]);
      }
      Network network = DEFAULTS.withMethod(method).fit(lettered(Arrays.copyOf(columns, 20)), RUN);
      assertValid(network);
    }
    assertValid(DEFAULTS.withMethod(method).fit(read("constant-duplicate/sum_score.csv"), RUN));
  }

  private static void assertValid(Network network) {
    List<String> names = network.variables().stream().map(Variable::name).toList();
    double[][] precision = new double[names.size()][names.size()];
    for (Edge edge : network.edges()) {
      precision[names.indexOf(edge.from())][names.indexOf(edge.to())] = -edge.weight();
      precision[names.indexOf(edge.to())][names.indexOf(edge.from())] = -edge.weight();
    }
    assertThat(network.edges()).isNotEmpty();
    assertThat(Cholesky.of(precision, 1).firstDependent()).isEqualTo(-1);
  }
}
