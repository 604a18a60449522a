package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.chain;
import static org.latens.network.Fits.edge;
import static org.latens.network.Fits.falsePairs;
import static org.latens.network.Fits.fit;
import static org.latens.network.Fits.lettered;
import static org.latens.network.Fits.pairs;
import static org.latens.network.Fits.truePairs;
import static org.latens.network.Fits.with;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.internal.Rng;

/** A category or a two-valued column that drives others. */
class CommonCauseTest {
  @Test
  void aBatchHasItsEdgesAndScreensItsGenesOff() {
    Network network = fit("batch-column/data.csv");
    List<String> others = falsePairs(network, "batch-column");
    assertThat(others).filteredOn(pair -> pair.contains("batch")).hasSizeGreaterThan(10);
    assertThat(others).filteredOn(pair -> !pair.contains("batch")).hasSizeLessThanOrEqualTo(5);
    for (String pair : truePairs("network/batch-column")) {
      String[] ends = pair.split("-", -1);
      assertThat(network.membership(ends[0]).community())
          .as(pair)
          .isEqualTo(network.membership(ends[1]).community());
    }
    assertThat(network.converged()).isTrue();
  }

  @Test
  void aCategoryScreensItsEffectsOff() {
    assertThat(pairs(fit("category-common-cause/data.csv")))
        .containsExactlyInAnyOrderElementsOf(truePairs("network/category-common-cause"));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5})
  void sitesThatShiftEveryColumnLeaveItsChain(int levels) {
    Rng rng = Rng.of(1, "sites");
    double[][] columns = chain(26, 200, 0.5, rng);
    for (double[] column : columns) {
      double[] shifts = IntStream.range(0, levels).mapToDouble(k -> rng.nextGaussian()).toArray();
      Arrays.setAll(column, row -> column[row] + 1.2 * shifts[row * row / 7 % levels]);
    }
    String[] sites =
        IntStream.range(0, 200)
            .mapToObj(row -> "s" + row * row / 7 % levels)
            .toArray(String[]::new);
    List<String> pairs =
        pairs(DEFAULTS.fit(with(lettered(columns), Column.text("site", sites)), RUN));
    assertThat(pairs)
        .filteredOn(pair -> pair.length() == 3)
        .hasSizeBetween(25, 29)
        .filteredOn(pair -> pair.charAt(2) - pair.charAt(0) == 1)
        .hasSize(25);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void aCauseScreensOffItemsThatItGivesSeveralHumps(int levels) {
    Rng rng = Rng.of(1, "humps");
    double[][] items = chain(6, 4000, 0, rng);
    Arrays.setAll(items[1], row -> 0.5 * items[0][row] + Math.sqrt(0.75) * items[1][row]);
    int[] level = IntStream.range(0, 4000).map(row -> rng.nextInt(levels)).toArray();
    for (double[] item : items) {
      Arrays.setAll(
          item,
          row -> Math.max(0, Math.min(4, Math.rint(item[row] + 3.0 * level[row] / (levels - 1)))));
    }
    Column cause =
        Column.text("site", Arrays.stream(level).mapToObj(k -> "s" + k).toArray(String[]::new));
    Network network = DEFAULTS.fit(with(lettered(items), cause), RUN);
    assertThat(network.edges().stream().filter(edge -> Math.abs(edge.weight()) > 0.06))
        .map(edge -> edge.from() + "-" + edge.to())
        .containsExactlyInAnyOrder(
            "a-b", "a-site", "b-site", "c-site", "d-site", "e-site", "f-site");
    assertThat(edge(network, "a-b").weight()).isCloseTo(0.5, within(0.03));
  }

  @Test
  void aShiftHasItsPartialCorrelationForAWeight() {
    double[][] columns = chain(2, 4000, 0, Rng.of(1, "shift"));
    Arrays.setAll(columns[0], row -> columns[0][row] > 0 ? 1 : 0);
    Arrays.setAll(columns[1], row -> columns[1][row] + 2 * columns[0][row]);
    // The shift and the noise both have variance 1.
    assertThat(edge(DEFAULTS.fit(lettered(columns), RUN), "a-b").weight())
        .isCloseTo(Math.sqrt(0.5), within(0.03));
  }
}
