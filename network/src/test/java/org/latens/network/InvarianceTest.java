package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.assertSameEdges;
import static org.latens.network.Fits.assertWellFormed;
import static org.latens.network.Fits.edge;
import static org.latens.network.Fits.notices;
import static org.latens.network.Fits.read;
import static org.latens.network.Fits.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.BatchSource;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Table;
import org.latens.core.internal.Holding;
import org.latens.core.internal.Rng;
import org.latens.network.internal.Settings;
import org.latens.network.internal.job.Pipeline;
import org.latens.network.study.Simulation;

/** What must not change a result, and input that must not break a fit. */
class InvarianceTest {
  private static final Simulation SMALL =
      Simulation.defaults().withVariables(24).withCommunities(2).withRows(300);

  @ParameterizedTest
  @CsvSource({"MIXED, 24, 2", "GAUSSIAN, 140, 0"})
  void threadsAndColumnOrderChangeNoBit(Simulation.Kind kind, int variables, int resamples) {
    Table table = SMALL.withKind(kind).withVariables(variables).draw(RUN).table();
    List<Column> reversed = new ArrayList<>(table.columns());
    Collections.reverse(reversed);
    NetworkLearner learner = DEFAULTS.withResamples(resamples);
    Network one = learner.fit(table, RUN);
    Network other = learner.fit(Table.of(reversed), RUN.withThreads(3));
    assertThat(other.edges(0)).isNotEmpty().isEqualTo(one.edges(0));
    assertThat(other.memberships()).containsExactlyInAnyOrderElementsOf(one.memberships());
  }

  @Test
  void unitsChangeNothing() {
    Table table = SMALL.draw(RUN).table();
    List<Column> rescaled = new ArrayList<>();
    for (String name : table.names()) {
      double unit = Math.pow(10, 20 * (rescaled.size() - 12));
      rescaled.add(
          Column.numeric(
              name, Arrays.stream(values(table, name)).map(x -> unit * (x + 100)).toArray()));
    }
    assertSameEdges(DEFAULTS.fit(Table.of(rescaled), RUN), DEFAULTS.fit(table, RUN), 1e-6);
  }

  @Test
  void theHeapNeverChoosesTheModel() {
    Table normal = SMALL.withRows(3000).draw(RUN).table();
    Holding small = new Holding(1e6);
    assertSameEdges(
        new Pipeline(Settings.defaults(), RUN).fit(batches(normal), small),
        DEFAULTS.fit(normal, RUN),
        1e-5);
    double[] lateOutlier = values(normal, "v01");
    lateOutlier[2999] = 1000;
    Table ordinal = SMALL.withKind(Simulation.Kind.ORDINAL).withRows(3000).draw(RUN).table();
    for (Table table :
        List.of(
            ordinal, Fits.with(Fits.without(normal, "v01"), Column.numeric("v01", lateOutlier)))) {
      assertThatThrownBy(() -> new Pipeline(Settings.defaults(), RUN).fit(batches(table), small))
          .isInstanceOf(InputException.class)
          .hasMessageContainingAll("3000 rows", "LATENS_HEAP");
    }
  }

  @Test
  void streamedAndHeldRowsGiveOneNetwork() {
    Table table = SMALL.withRows(3000).draw(RUN).table();
    Settings settings =
        Settings.defaults().withFamily(Family.GAUSSIAN).withCovariates(List.of("v01"));
    Network whole = new Pipeline(settings, RUN).fit(table);
    Network streamed = new Pipeline(settings, RUN).fit(batches(table), new Holding(1e6));
    assertThat(notices(streamed)).contains("streamed");
    assertThat(streamed.samples()).isEqualTo(3000);
    assertSameEdges(streamed, whole, 1e-6);
    assertThat(new Pipeline(settings, RUN).fit(batches(table), new Holding(1e9)).edges())
        .isEqualTo(whole.edges());
    assertThatThrownBy(
            () ->
                new Pipeline(settings.withFamily(Family.RANK), RUN)
                    .fit(batches(table), new Holding(1e6)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("LATENS_HEAP");
  }

  @Test
  void resamplesOfAMatrixSpreadAsThoseOfItsRowsDo() {
    NetworkLearner learner = DEFAULTS.withResamples(60);
    double ofRows = meanWidth(learner.fit(read("reference-chain/data.csv"), RUN));
    double ofMatrix =
        meanWidth(learner.fitCorrelations(read("input-kind/correlation.csv"), 100, RUN));
    // A partial correlation of 0.4 in 100 rows has the standard error (1 - 0.4^2) / 10.
    assertThat(ofRows).isCloseTo(2 * 1.96 * 0.084, within(0.08));
    assertThat(ofMatrix).isCloseTo(ofRows, within(0.08));
  }

  private static double meanWidth(Network network) {
    return network.edges().stream()
        .map(edge -> edge.interval().orElseThrow())
        .mapToDouble(interval -> interval.upper() - interval.lower())
        .average()
        .orElseThrow();
  }

  @Test
  void tinyAndDegenerateTablesGiveWellFormedNetworks() {
    for (int trial = 0; trial < 120; trial++) {
      Rng rng = Rng.of(1, "degenerate", trial);
      int rows = 3 + rng.nextInt(trial % 2 == 0 ? 6 : 60);
      double[] common = IntStream.range(0, rows).mapToDouble(row -> rng.nextGaussian()).toArray();
      List<Column> columns = new ArrayList<>();
      Map<String, Family> types = new HashMap<>();
      for (int j = 2 + rng.nextInt(8); j > 0; j--) {
        int shape = rng.nextInt(7);
        columns.add(Column.numeric("c" + j, oddColumn(shape, common, rng)));
        types.put(
            "c" + j, shape == 2 ? Family.POISSON : shape == 3 ? Family.CATEGORICAL : Family.AUTO);
      }
      NetworkLearner learner = DEFAULTS.withTypes(types);
      assertWellFormed(
          (trial % 3 == 0 ? learner.withCommunities(2) : learner).fit(Table.of(columns), RUN));
    }
  }

  @Test
  void unusableInputIsNamed() {
    Table table = read("reference-chain/data.csv");
    assertThatThrownBy(() -> DEFAULTS.withCovariates(List.of("age")).fit(table, RUN))
        .hasMessageContaining("\"age\"");
    assertThatThrownBy(() -> DEFAULTS.withTypes(Map.of("F", Family.RANK)).fit(table, RUN))
        .hasMessageContaining("\"F\"");
    assertThatThrownBy(() -> DEFAULTS.withOffset("total").fit(table, RUN))
        .hasMessageContaining("counts");
    assertThatThrownBy(() -> DEFAULTS.withPenalty(0.1).fit(table, RUN))
        .hasMessageContaining("no penalty");
    assertThatThrownBy(() -> DEFAULTS.fitCorrelations(table, 100, RUN))
        .hasMessageContaining("square");
    assertThatThrownBy(() -> DEFAULTS.fit(table.selectRows(new int[2]), RUN))
        .hasMessageContaining("at least 3 rows");
    Table infinite =
        Table.of(List.of("a", "b"), new double[][] {{1, 2}, {2, Double.POSITIVE_INFINITY}, {3, 1}});
    assertThatThrownBy(() -> DEFAULTS.fit(infinite, RUN))
        .hasMessageContaining("\"b\" is infinite in row 2");
  }

  @Test
  void aJobTooLargeForTheHeapIsRefusedAtOnce() {
    int columns = (int) Math.sqrt((double) Runtime.getRuntime().maxMemory() / 2);
    Table wide =
        Table.of(
            IntStream.range(0, columns)
                .mapToObj(j -> Column.numeric("v" + j, new double[] {1, 2, j}))
                .toList());
    assertThatThrownBy(() -> DEFAULTS.fit(wide, RUN))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("LATENS_HEAP");
  }

  private static double[] oddColumn(int shape, double[] common, Rng rng) {
    double noise = new double[] {0, 0.02, 1}[rng.nextInt(3)];
    double holes = new double[] {0, 0, 0.4, 0.95}[rng.nextInt(4)];
    return Arrays.stream(common)
        .map(z -> z + noise * rng.nextGaussian())
        .map(
            z ->
                switch (shape) {
                  case 0 -> z > 0 ? 1 : 0;
                  case 1 -> z > 1.5 ? 1 : 0;
                  case 2 -> Math.floor(Math.exp(5 * z));
                  case 3 -> Math.rint(2 * z);
                  case 4 -> 7;
                  default -> z;
                })
        .map(x -> rng.nextDouble() < holes ? Double.NaN : x)
        .toArray();
  }

  private static BatchSource<Table> batches(Table table) {
    return action -> {
      for (int first = 0; first < table.rows(); first += 700) {
        action.accept(
            table.selectRows(
                IntStream.range(first, Math.min(table.rows(), first + 700)).toArray()));
      }
    };
  }
}
