package org.latens.network;

import static java.util.Comparator.comparingDouble;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.assertWellFormed;
import static org.latens.network.Fits.notices;
import static org.latens.network.Fits.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.network.study.Simulation;
import org.latens.testing.Fixtures;

/** Communities of items that load on common factors. */
class QuestionnaireTest {
  /** Each run of {@code items} neighbouring items shares a factor, with about this loading. */
  private record Factors(int items, double loading) {}

  @ParameterizedTest
  @CsvSource({"250, 5", "10000, 5", "1000, 2"})
  void scalesSurviveAGeneralFactor(int rows, int answers) {
    Table table = answers(1, rows, answers, new Factors(24, 0.6), new Factors(6, 0.45));
    Network network = DEFAULTS.fit(table, RUN);
    assertThat(network.levels()).hasSize(1);
    assertRunsOf(6, network.levels().get(0), table);
    assertThat(notices(network)).doesNotContain("close call");
    assertWellFormed(network);
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 10_000})
  void oneFactorIsOneCommunityWhoseStabilityIsNotClaimed(int rows) {
    Table table = answers(2, rows, 5, new Factors(12, 0.7), new Factors(6, 0.15));
    Network network = DEFAULTS.withResamples(3).fit(table, RUN);
    assertThat(network.communityCount()).isEqualTo(1);
    assertThat(network.memberships()).allMatch(member -> member.stability().isEmpty());
    assertThat(notices(network)).contains("no stability to measure");
  }

  @Test
  void traitsAndFacetsAreTwoLevels() {
    Table table =
        answers(4, 2000, 5, new Factors(36, 0), new Factors(12, 0.55), new Factors(4, 0.45));
    Network network = DEFAULTS.fit(table, RUN);
    assertThat(network.summary()).containsEntry("levels", List.of(3, 9));
    assertRunsOf(12, network.levels().get(0), table);
    assertRunsOf(4, network.levels().get(1), table);
    assertThat(
            Collections.max(network.evidence(), comparingDouble(k -> k.merit().orElse(0)))
                .communities())
        .isEqualTo(network.communityCount());
    assertThat(network.summary().get("choices")).asString().contains("latent_variables=36");
    assertThatThrownBy(() -> network.levels().get(0).community("absent"))
        .isInstanceOf(InputException.class);
  }

  @ParameterizedTest
  @CsvSource({"1, 2", "2, 2", "3, 4", "4, 5", "5, 5", "6, 7", "7, 11"})
  void reversingAnyItemsChangesOnlyTheSignsOfTheirEdges(int seed, int answers) {
    Table table = answers(seed, 300, answers, new Factors(15, 0.5), new Factors(5, 0.45));
    Rng rng = Rng.of(seed, "reversal");
    double holes = seed % 2 == 0 ? 0.05 : 0;
    List<Column> columns = table.names().stream().map(n -> holed(table, n, holes, rng)).toList();
    Set<String> reversed = new HashSet<>(table.names());
    reversed.removeIf(name -> rng.nextDouble() < 0.6);
    Network one = DEFAULTS.fit(Table.of(columns), RUN);
    Network other =
        DEFAULTS.fit(
            Table.of(
                columns.stream()
                    .map(c -> reversed.contains(c.name()) ? reverse(c, answers + 1) : c)
                    .toList()),
            RUN);
    assertThat(Fits.pairs(other)).isNotEmpty().containsExactlyInAnyOrderElementsOf(Fits.pairs(one));
    for (Edge edge : one.edges()) {
      Edge again = Fits.edge(other, edge.from() + "-" + edge.to());
      int sign = reversed.contains(edge.from()) == reversed.contains(edge.to()) ? 1 : -1;
      assertThat(again.weight()).isCloseTo(sign * edge.weight(), within(1e-4));
      assertThat(again.probability().orElseThrow())
          .isCloseTo(edge.probability().orElseThrow(), within(1e-4));
    }
    assertThat(other.levels()).isEqualTo(one.levels());
    assertThat(other.memberships().stream().map(Membership::alsoIn).toList())
        .isEqualTo(one.memberships().stream().map(Membership::alsoIn).toList());
  }

  @Test
  void tooFewRowsGiveBlocksOrSaySo() {
    Network network = DEFAULTS.fit(Simulation.paperGaussian().withRows(128).draw(RUN).table(), RUN);
    assertThat(network.communityCount() > 1 || notices(network).contains("cannot tell")).isTrue();
  }

  /** Its positive and its negative items each have a factor of their own. */
  @Test
  void selfEsteemDividesByItsWording() {
    assertThat(DEFAULTS.fit(publicTable("rse"), RUN).summary())
        .containsEntry("community_sizes", List.of(5, 5));
  }

  @Test
  void aDivisionThatTheRowsHardlyShowIsACloseCall() {
    long close = 0;
    for (int seed = 1; seed <= 8; seed++) {
      Network network =
          DEFAULTS.fit(answers(seed, 150, 5, new Factors(10, 0.7), new Factors(5, 0.3)), RUN);
      double best =
          network.evidence().stream()
              .filter(count -> count.communities() > 1)
              .mapToDouble(CommunityEvidence::score)
              .max()
              .orElseThrow();
      if (Math.abs(best) < Math.log(10)) {
        close++;
        assertThat(notices(network)).contains("close call");
        assertThat(network.levels().get(0).communityCount()).isEqualTo(1);
        assertThat(network.levels().size()).isGreaterThan(1);
      }
    }
    assertThat(close).isPositive();
  }

  @Test
  void theSymptomsOf221PeopleAreDivided() {
    assertThat(DEFAULTS.fit(publicTable("pcl5"), RUN).communityCount()).isGreaterThan(1);
  }

  @Test
  void aSiteThatShiftsItemsOfEveryScaleLeavesTheScales() {
    Table items = answers(6, 600, 1000, new Factors(18, 0), new Factors(6, 0.5));
    int[] site = IntStream.range(0, items.rows()).map(row -> row % 3).toArray();
    List<Column> columns = new ArrayList<>();
    for (String name : items.names()) {
      double[] values = values(items, name);
      double shift = columns.size() % 2 == 0 ? 250.5 : 0.5;
      Arrays.setAll(values, row -> values[row] + shift * site[row]);
      columns.add(Column.numeric(name, values));
    }
    columns.add(
        Column.text("site", Arrays.stream(site).mapToObj(k -> "s" + k).toArray(String[]::new)));
    Level level = mainLevel(DEFAULTS.fit(Table.of(columns), RUN));
    assertThat(level.communityCount()).isEqualTo(3);
    for (int item = 0; item < 18; item++) {
      assertThat(level.community(items.names().get(item)))
          .isEqualTo(level.community(items.names().get(item / 6 * 6)));
    }
  }

  /** Fresh samples of this law give its three scales nearly every time. */
  @Test
  void resamplesOfFewRowsAgreeAsFreshSamplesDo() {
    Factors[] law = {new Factors(18, 0.3), new Factors(6, 0.5)};
    for (int seed = 1; seed <= 4; seed++) {
      Table fresh = answers(seed, 120, 5, law);
      assertRunsOf(6, mainLevel(DEFAULTS.fit(fresh, RUN)), fresh);
    }
    Network network = DEFAULTS.withResamples(12).fit(answers(5, 120, 5, law), RUN);
    assertThat(network.memberships().stream().mapToDouble(m -> m.stability().orElseThrow()).sum())
        .isGreaterThan(0.85 * 18);
  }

  private static Level mainLevel(Network network) {
    return network.levels().stream().filter(Level::isMain).findFirst().orElseThrow();
  }

  private static Table publicTable(String name) {
    return DataFiles.readTable(
        Fixtures.publicData("network/" + name + ".csv"), ReadOptions.defaults(), Monitor.SILENT);
  }

  private static void assertRunsOf(int items, Level level, Table table) {
    List<String> names = table.names();
    assertThat(level.communityCount()).isEqualTo(names.size() / items);
    for (int item = 0; item < names.size(); item++) {
      assertThat(level.community(names.get(item))).hasValue(item / items + 1);
    }
  }

  /** Answers from 1 up, to as many items as the first kind of factor spans. */
  private static Table answers(int seed, int rows, int answers, Factors... factors) {
    Rng rng = Rng.of(seed, "answers");
    double[][] latent = new double[rows][factors[0].items];
    double[] scale =
        IntStream.range(0, factors[0].items)
            .mapToDouble(i -> 0.85 + 0.3 * rng.nextDouble())
            .toArray();
    for (double[] row : latent) {
      for (Factors kind : factors) {
        double score = 0;
        for (int item = 0; item < row.length; item++) {
          score = item % kind.items == 0 ? rng.nextGaussian() : score;
          row[item] += scale[item] * kind.loading * score;
        }
      }
      for (int item = 0; item < row.length; item++) {
        double answer = (row[item] + 0.65 * rng.nextGaussian() + 2) * answers / 4;
        row[item] = Math.max(1, Math.min(answers, Math.ceil(answer)));
      }
    }
    return Table.of(IntStream.range(0, scale.length).mapToObj("q%02d"::formatted).toList(), latent);
  }

  private static Column holed(Table table, String name, double share, Rng rng) {
    return Column.numeric(
        name,
        Arrays.stream(values(table, name))
            .map(x -> rng.nextDouble() < share ? Double.NaN : x)
            .toArray());
  }

  private static Column reverse(Column column, int sum) {
    return Column.numeric(
        column.name(),
        Arrays.stream(((Column.Numeric) column).toArray()).map(x -> sum - x).toArray());
  }
}
