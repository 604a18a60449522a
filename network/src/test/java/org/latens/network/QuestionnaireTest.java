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

  @Test
  void selfEsteemIsOneCommunityAndItsWordingACloseRival() {
    Table rse =
        DataFiles.readTable(
            Fixtures.publicData("network/rse.csv"), ReadOptions.defaults(), Monitor.SILENT);
    Network network = DEFAULTS.fit(rse, RUN);
    assertThat(network.summary())
        .containsEntry("levels", List.of(1, 2))
        .containsEntry("main_level", 1);
    assertThat(notices(network))
        .contains("close call: 1 is reported, and level 2 has the rival with 2");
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
