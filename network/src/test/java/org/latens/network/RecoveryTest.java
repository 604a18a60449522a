package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.assertWellFormed;
import static org.latens.network.Fits.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.latens.core.Column;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.network.study.CommunityScores;
import org.latens.network.study.Cover;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;
import org.latens.testing.Fixtures;

/** The default method against a known truth. */
class RecoveryTest {
  private static final Simulation BLOCKS =
      Simulation.defaults().withVariables(45).withCommunities(3);

  @ParameterizedTest
  @EnumSource(Simulation.Kind.class)
  void findsClearBlocksOfEveryFamily(Simulation.Kind kind) {
    SimulatedData data = BLOCKS.withKind(kind).draw(RUN);
    Network network = DEFAULTS.fit(data.table(), RUN);
    assertThat(edgeScores(network, data).f1()).isGreaterThan(0.9);
    assertThat(CommunityScores.of(Cover.of(network), data.communities()).adjustedRand())
        .isGreaterThan(0.85);
    assertThat(network.evidence())
        .anyMatch(entry -> entry.communities() > network.communityCount());
    assertThat(network.converged()).isTrue();
    assertWellFormed(network);
  }

  @Test
  void findsAHierarchyOfNestedTags() {
    int tags = 31;
    List<String> names = IntStream.range(0, tags).mapToObj("t%02d"::formatted).toList();
    Rng rng = Rng.of(1, "nested");
    double[][] rows = new double[2000][tags];
    for (double[] row : rows) {
      row[0] = rng.nextDouble() < 0.15 ? 1 : 0;
      for (int tag = 1; tag < tags; tag++) {
        row[tag] = rng.nextDouble() < (tag % 2 == 0 ? 0.95 : 0.5) ? row[(tag - 1) / 2] : 0;
      }
    }
    List<Pair> tree =
        IntStream.range(1, tags)
            .mapToObj(t -> Pair.of(names.get(t), names.get((t - 1) / 2)))
            .toList();
    Network network = DEFAULTS.fit(Table.of(names, rows), RUN);
    assertThat(network.converged()).isTrue();
    EdgeScores scores = EdgeScores.of(Pair.edgesOf(network), tree);
    assertThat(scores.recall()).isGreaterThan(0.9);
    assertThat(scores.precision()).isGreaterThan(0.45);
  }

  @Test
  void heavilyOverdispersedCountsGiveASparsePoissonNetwork() {
    Table oaks =
        DataFiles.readTable(
            Fixtures.publicData("network/oaks.csv"), ReadOptions.defaults(), Monitor.SILENT);
    Network counts = DEFAULTS.withFamily(Family.POISSON).withOffset("total").fit(oaks, RUN);
    Network ranks = DEFAULTS.withOffset("total").fit(oaks, RUN);
    assertThat(counts.edges()).hasSizeBetween(ranks.edges().size() / 2, 2 * ranks.edges().size());
  }

  @Test
  void weakEvidenceDoesNotEmptyTheCommunitiesThatWereAskedFor() {
    Run run = RUN.withSeed(Rng.derive(1, "comparison", 3));
    SimulatedData data = Simulation.paperGaussian().withRows(128).draw(run);
    Network network =
        DEFAULTS.withFamily(Family.GAUSSIAN).withCommunities(4).fit(data.table(), run);
    assertThat(network.communityCount()).isEqualTo(4);
    assertThat((Number) network.summary().get("in_none")).matches(none -> none.intValue() < 32);
  }

  @Test
  void emDoesNotRunAwayToADenseGraph() {
    Run run = RUN.withSeed(Rng.derive(1, "comparison", 18));
    SimulatedData data =
        Simulation.paperGaussian().withKind(Simulation.Kind.POISSON).withRows(96).draw(run);
    Network network =
        DEFAULTS
            .withFamily(Family.POISSON)
            .withMethod(Method.EM)
            .withCommunities(4)
            .fit(data.table(), run);
    assertThat(network.edges()).hasSizeLessThan(data.edges().size());
  }

  @Test
  void findsTheVariablesInTwoCommunities() {
    SimulatedData data = Simulation.defaults().withOverlap(0.15).draw(RUN);
    Network network = DEFAULTS.fit(data.table(), RUN);
    assertThat(CommunityScores.of(Cover.of(network), data.communities()).overlapF1())
        .isGreaterThan(0.75);
  }

  @ParameterizedTest
  @CsvSource({"128, 4, 192", "700, 14, 300"})
  void probabilitiesAreCalibratedWithAndWithoutScreening(int variables, int blocks, int rows) {
    SimulatedData data =
        BLOCKS.withVariables(variables).withCommunities(blocks).withRows(rows).draw(RUN);
    Network network = DEFAULTS.fit(data.table(), RUN);
    double claimed =
        network.edges().stream()
            .mapToDouble(e -> 1 - e.probability().orElseThrow())
            .average()
            .orElseThrow();
    assertThat(1 - edgeScores(network, data).precision()).isCloseTo(claimed, within(0.05));
  }

  @ParameterizedTest
  @CsvSource({"500, 30", "12, 100"})
  void noiseHasNoEdgesAndNoCommunities(int rows, int variables) {
    Simulation noise = BLOCKS.withDensityInside(0).withDensityAcross(0);
    Network network =
        DEFAULTS.fit(noise.withRows(rows).withVariables(variables).draw(RUN).table(), RUN);
    assertThat(network.edges()).isEmpty();
    assertThat(network.communityCount()).isZero();
    assertWellFormed(network);
  }

  @Test
  void aRandomGraphIsOneCommunityUnlessNoneIsAskedFor() {
    Table table = BLOCKS.withCommunities(1).draw(RUN).table();
    assertThat(DEFAULTS.fit(table, RUN).communityCount()).isEqualTo(1);
    Network edgesAlone = DEFAULTS.withCommunities(0).fit(table, RUN);
    assertThat(edgesAlone.communityCount()).isZero();
    assertThat(edgesAlone.edges()).isNotEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"GAUSSIAN", "BINARY"})
  void missingCellsCostLittle(Simulation.Kind kind) {
    SimulatedData data = BLOCKS.withKind(kind).withRows(1500).draw(RUN);
    Rng rng = Rng.of(1, "holes");
    Table holed = changed(data.table(), (x, row) -> rng.nextDouble() < 0.15 ? Double.NaN : x);
    assertThat(edgeScores(DEFAULTS.fit(holed, RUN), data).f1()).isGreaterThan(0.92);
  }

  @Test
  void oneWildRowMakesNoEdges() {
    SimulatedData data = BLOCKS.draw(RUN);
    Network network = DEFAULTS.fit(changed(data.table(), (x, row) -> row == 7 ? 1e4 : x), RUN);
    assertThat(network.variables()).allMatch(variable -> variable.family() == Family.RANK);
    assertThat(edgeScores(network, data).f1()).isGreaterThan(0.95);
  }

  @Test
  void aCovariateRemovesTheEdgesThatItCauses() {
    SimulatedData data = BLOCKS.draw(RUN);
    List<Column> columns =
        new ArrayList<>(changed(data.table(), (x, row) -> x + (row % 3 == 1 ? 1 : 0)).columns());
    assertThat(edgeScores(DEFAULTS.fit(Table.of(columns), RUN), data).precision()).isLessThan(0.7);
    columns.add(
        Column.text(
            "batch",
            IntStream.range(0, 1000).mapToObj(row -> "b" + row % 3).toArray(String[]::new)));
    Network adjusted = DEFAULTS.withCovariates(List.of("batch")).fit(Table.of(columns), RUN);
    assertThat(adjusted.variables()).hasSize(45);
    assertThat(edgeScores(adjusted, data).f1()).isGreaterThan(0.95);
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void resamplesGiveStabilitiesAndIntervals(Method method) {
    SimulatedData data = BLOCKS.withVariables(12).withCommunities(2).withRows(400).draw(RUN);
    Network network = DEFAULTS.withMethod(method).withResamples(8).fit(data.table(), RUN);
    Edge strongest = network.edges().get(0);
    assertThat(strongest.stability().orElseThrow()).isEqualTo(1);
    Edge.Interval interval = strongest.interval().orElseThrow();
    assertThat(interval.upper() - interval.lower()).isBetween(0.03, 0.3);
    assertThat(strongest.weight()).isBetween(interval.lower() - 0.05, interval.upper() + 0.05);
    assertThat(
            network.memberships().stream()
                .mapToDouble(m -> m.stability().orElseThrow())
                .average()
                .orElseThrow())
        .isGreaterThan(0.7);
  }

  @ParameterizedTest
  @CsvSource({
    "bfi, 0.99",
    "spi, 0.95",
    "senate, 0.85",
    "stocks, 0.74",
    "newscounts, 0.68",
    "autism, 0",
    "sachs, 0",
    "oaks, 0",
    "brca, 0"
  })
  void fitsPublicDataWithNoOptions(String name, double leastNmi) {
    Table table =
        DataFiles.readTable(
            Fixtures.publicData("network/" + name + ".csv"),
            ReadOptions.defaults(),
            Monitor.SILENT);
    Network network = DEFAULTS.fit(table, RUN);
    assertWellFormed(network);
    assertThat(network.edges()).isNotEmpty();
    if (leastNmi > 0) {
      Map<String, List<String>> groups = new HashMap<>();
      TextRecord.readAll(
              Fixtures.publicData("network/" + name + "_groups.csv"), List.of("variable", "group"))
          .forEach(line -> groups.put(line.get("variable"), List.of(line.get("group"))));
      assertThat(CommunityScores.of(Cover.of(network), Cover.ofMemberships(groups)).nmi())
          .isGreaterThan(leastNmi);
    }
  }

  private interface Change {
    double of(double value, int row);
  }

  private static Table changed(Table table, Change change) {
    List<Column> columns = new ArrayList<>();
    for (String name : table.names()) {
      double[] values = values(table, name);
      Arrays.setAll(values, row -> change.of(values[row], row));
      columns.add(Column.numeric(name, values));
    }
    return Table.of(columns);
  }

  private static EdgeScores edgeScores(Network network, SimulatedData data) {
    return EdgeScores.of(Pair.edgesOf(network), data.edges());
  }
}
