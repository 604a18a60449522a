package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.assertSameEdges;
import static org.latens.network.Fits.chain;
import static org.latens.network.Fits.fit;
import static org.latens.network.Fits.lettered;
import static org.latens.network.Fits.notices;
import static org.latens.network.Fits.read;
import static org.latens.network.Fits.with;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.Table;
import org.latens.core.internal.Rng;

/** Rows that follow each other in time, and rows that are only sorted. */
class SeriesTest {
  @Test
  void independentSeriesHaveNoEdgesWithOneSubjectOrNone() {
    Table named = with(read("one-diary/data.csv"), Column.numeric("person", new double[200]));
    for (Network network :
        List.of(fit("one-diary/data.csv"), DEFAULTS.withSubject("person").fit(named, RUN))) {
      assertThat(network.edges()).hasSizeLessThanOrEqualTo(2);
      assertThat(notices(network)).contains("autocorrelated");
      // Bartlett's formula gives 44 for an autocorrelation of 0.8.
      assertThat((Double) network.summary().get("effective_samples")).isBetween(35.0, 60.0);
    }
  }

  @Test
  void resamplesOfASeriesFindNoEdgesEither() {
    Network network = DEFAULTS.withResamples(20).fit(read("one-diary/data.csv"), RUN);
    assertThat(network.edges(0))
        .isNotEmpty()
        .allMatch(edge -> edge.stability().orElseThrow() < 0.5);
  }

  @Test
  void onlyThePairsOfSeriesAreDiscounted() {
    Rng rng = Rng.of(1, "some series");
    double[][] columns = new double[12][];
    Arrays.setAll(
        columns, j -> Arrays.stream(chain(600, 1, 0.95, rng)).mapToDouble(x -> x[0]).toArray());
    System.arraycopy(chain(4, 600, 0.25, rng), 0, columns, 0, 4);
    assertThat(DEFAULTS.fit(lettered(columns), RUN).edges(0.99))
        .map(edge -> edge.from() + "-" + edge.to())
        .containsExactlyInAnyOrder("a-b", "b-c", "c-d");
  }

  @Test
  void commonTrendsAreNamedAndTimeTakesThemOut() {
    double[][] columns = chain(6, 200, 0, Rng.of(1, "trends"));
    assertThat(notices(DEFAULTS.fit(lettered(columns), RUN))).doesNotContain("drift");
    for (double[] column : columns) {
      Arrays.setAll(column, row -> column[row] + row / 50.0);
    }
    assertThat(notices(DEFAULTS.fit(lettered(columns), RUN))).contains("drift");
    Column day = Column.numeric("day", IntStream.range(0, 200).asDoubleStream().toArray());
    assertThat(DEFAULTS.withTime("day").fit(with(lettered(columns), day), RUN).edges()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"one column", "every column", "their sum", "a hidden group"})
  void sortedRowsKeepTheirEdges(String key) {
    double[][] columns = chain(6, 600, 0.7, Rng.of(1, "sorted"));
    double[] hidden = Arrays.stream(columns[2]).map(Math::signum).toArray();
    Comparator<Integer> byAll = Comparator.comparingDouble(row -> columns[0][row]);
    for (double[] column : columns) {
      Arrays.setAll(column, row -> Math.rint(column[row]) + 0.0);
      byAll = byAll.thenComparingDouble(row -> column[row]);
    }
    Comparator<Integer> order =
        switch (key) {
          case "one column" -> Comparator.comparingDouble(row -> -columns[2][row]);
          case "every column" -> byAll;
          case "their sum" ->
              Comparator.comparingDouble(
                  row -> Arrays.stream(columns).mapToDouble(x -> x[row]).sum());
          default -> Comparator.comparingDouble(row -> hidden[row]);
        };
    Table table = lettered(columns);
    Network sorted =
        DEFAULTS.fit(
            table.selectRows(
                IntStream.range(0, 600).boxed().sorted(order).mapToInt(row -> row).toArray()),
            RUN);
    assertThat(notices(sorted)).doesNotContain("autocorrelated");
    assertSameEdges(sorted, DEFAULTS.fit(table, RUN), 1e-3);
  }
}
