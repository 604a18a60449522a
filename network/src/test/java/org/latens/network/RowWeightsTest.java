package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.assertSameEdges;
import static org.latens.network.Fits.chain;
import static org.latens.network.Fits.edge;
import static org.latens.network.Fits.lettered;
import static org.latens.network.Fits.notices;
import static org.latens.network.Fits.pairs;
import static org.latens.network.Fits.read;
import static org.latens.network.Fits.truePairs;
import static org.latens.network.Fits.values;
import static org.latens.network.Fits.with;
import static org.latens.network.Fits.without;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Table;
import org.latens.core.internal.Rng;

/** Sampling weights. */
class RowWeightsTest {
  private static final String WEIGHT = "sampling_weight";
  private static final NetworkLearner WEIGHTED = DEFAULTS.withRowWeights(WEIGHT);
  private static final Table TABLE = read("sampling-weights/data.csv");

  @Test
  void weightsAreNoticedAndThenUndoTheSampling() {
    assertThat(notices(DEFAULTS.fit(TABLE, RUN)))
        .contains("looks like sampling weights", "`rowWeights`");
    Network network = WEIGHTED.fit(TABLE, RUN);
    assertThat(pairs(network))
        .containsExactlyInAnyOrderElementsOf(truePairs("network/sampling-weights"));
    assertThat(network.communityCount()).isEqualTo(2);
    assertThat(network.samples()).isEqualTo(TABLE.rows());
    double[] weights = values(TABLE, WEIGHT);
    double kish =
        Math.pow(Arrays.stream(weights).sum(), 2) / Arrays.stream(weights).map(w -> w * w).sum();
    assertThat((Double) network.summary().get("effective_samples"))
        .isCloseTo(kish, within(0.01 * kish));
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void equalWeightsChangeNothing(Method method) {
    Table table = lettered(chain(6, 200, 0.4, Rng.of(1, "equal")));
    double[] sevens = new double[200];
    Arrays.fill(sevens, 7);
    assertSameEdges(
        WEIGHTED.withMethod(method).fit(with(table, Column.numeric(WEIGHT, sevens)), RUN),
        DEFAULTS.withMethod(method).fit(table, RUN),
        1e-3);
  }

  @Test
  void resamplesSpreadAsTheEffectiveRowsDo() {
    Rng rng = Rng.of(1, "spread");
    Table table = lettered(chain(3, 1000, 0.5, rng));
    // One row in five holds nearly all the weight, so the rows count for about a fifth.
    double[] weights =
        IntStream.range(0, 1000).mapToDouble(row -> row % 5 == 0 ? 100 : 1).toArray();
    Edge.Interval wide =
        edge(
                WEIGHTED.withResamples(100).fit(with(table, Column.numeric(WEIGHT, weights)), RUN),
                "a-b")
            .interval()
            .orElseThrow();
    Edge.Interval narrow =
        edge(DEFAULTS.withResamples(100).fit(table, RUN), "a-b").interval().orElseThrow();
    assertThat((wide.upper() - wide.lower()) / (narrow.upper() - narrow.lower()))
        .isBetween(1.5, 3.0);
  }

  @Test
  void groupsThatWereOnlySampledDifferentlyDoNotDiffer() {
    Rng rng = Rng.of(1, "sampled");
    double[][] people = chain(4, 4000, 0.3, rng);
    // The second group keeps one in four of those whose a and d differ in sign.
    double[] weights =
        IntStream.range(0, 4000)
            .mapToDouble(row -> row >= 2000 && people[0][row] * people[3][row] < 0 ? 4 : 1)
            .toArray();
    String[] groups =
        IntStream.range(0, 4000).mapToObj(row -> row < 2000 ? "x" : "y").toArray(String[]::new);
    Table table =
        with(lettered(people), Column.numeric(WEIGHT, weights), Column.text("group", groups))
            .selectRows(
                IntStream.range(0, 4000)
                    .filter(row -> rng.nextDouble() < 1 / weights[row])
                    .toArray());
    assertThat(
            DEFAULTS.withPermutations(99).differ(without(table, WEIGHT), "group", RUN).structureP())
        .isEqualTo(0.01);
    Differences weighted = WEIGHTED.withPermutations(99).differ(table, "group", RUN);
    assertThat(weighted.structureP()).isGreaterThan(0.05);
    assertThat(weighted.pooled().samples()).isEqualTo(table.rows());
  }

  @Test
  void unusableWeightsAreRefused() {
    Table table = lettered(chain(2, 4, 0, Rng.of(1, "few")));
    assertThatThrownBy(
            () ->
                WEIGHTED.fit(with(table, Column.numeric(WEIGHT, new double[] {1, -2, 3, 4})), RUN))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("is -2 in row 2");
    assertThatThrownBy(() -> WEIGHTED.fit(table, RUN)).hasMessageContaining(WEIGHT);
    assertThatThrownBy(
            () ->
                WEIGHTED.fitCorrelations(
                    with(table, Column.numeric(WEIGHT, new double[4])), 50, RUN))
        .hasMessageContaining("`rowWeights` needs the rows");
  }
}
