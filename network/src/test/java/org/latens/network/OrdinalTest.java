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
import static org.latens.network.Fits.truePairs;
import static org.latens.network.Fits.values;
import static org.latens.network.Fits.with;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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

/** Rating scales, in numbers and in words. */
class OrdinalTest {
  private static Table likert(String file) {
    return DataFiles.readTable(
        Fixtures.testCase("files/likert-words/" + file), ReadOptions.defaults(), Monitor.SILENT);
  }

  @Test
  void answersInWordsKeepTheirOrderAndSign() {
    Network network = DEFAULTS.fit(likert("words.csv"), RUN);
    assertThat(pairs(network)).containsAll(truePairs("files/likert-words"));
    assertThat(edge(network, "Q1_2-Q1_3").weight()).isCloseTo(-0.49, within(0.06));
    assertThat(edge(network, "Q1_3-Q1_4").weight()).isCloseTo(-0.41, within(0.06));
    assertSameEdges(network, DEFAULTS.fit(likert("numbers.csv"), RUN), 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Strongly Disagree|Somewhat disagree|Neither agree nor disagree|Somewhat agree|Agree|STRONGLY AGREE",
        "Disagree strongly|Disagree a little|Neutral|Agree a little|Agree strongly",
        "Strongly disagree|Disagree",
        "Very dissatisfied|Dissatisfied|Satisfied|Very satisfied",
        "Very unhappy|Unhappy|Happy",
        "Not at all important|Not very important|Slightly important|Important|Extremely important",
        "Not at all|A little bit|Moderately|Quite a bit|Extremely",
        "Not at all|Several days|More than half the days|Nearly every day",
        "Never|Almost never|Sometimes|Fairly often|Very often",
        "Never|Always",
        "None|Mild|Moderate|Severe",
        "Poor|Fair|Good|Very good|Excellent",
        "Low|Medium|High",
        "1 - Never|2 - Rarely|3 - Often",
        "1 (cold)|2|3|10 (hot)",
        "5-17|18-24|25-34|65+"
      })
  void commonScalesAreRecognised(String scale) {
    List<String> answers = List.of(scale.split("\\|", -1));
    assertThat(variable(DEFAULTS, answers).levels()).isEqualTo(answers);
    assertThat(variable(DEFAULTS, answers).family()).isIn(Family.RANK, Family.BINARY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "red|green|blue",
        "2020-01|2020-02|2021-01",
        "1 - single|2 - married|3 - widowed",
        "employed|unemployed|retired"
      })
  void otherWordsStayCategories(String levels) {
    assertThat(variable(DEFAULTS, List.of(levels.split("\\|", -1))).family())
        .isEqualTo(Family.CATEGORICAL);
  }

  @Test
  void whatDoesNotFitAScaleIsNamed() {
    Variable unsure =
        variable(DEFAULTS, List.of("Never", "never", "Often", "Always", "Don't know"));
    assertThat(unsure.levels()).containsExactly("Never", "Often", "Always");
    assertThat(unsure.missing()).isEqualTo(4);
    assertThat(unsure.description()).contains("\"Don't know\" taken as missing");
    assertThat(variable(DEFAULTS, List.of("Never", "Rarely", "Oftne", "Always")).description())
        .contains("nominal", "but for \"Oftne\"");
  }

  @Test
  void aColumnCanCarryItsOrder() {
    List<String> tiers = List.of("tin", "bronze", "silver", "gold");
    assertThat(variable(DEFAULTS, tiers.subList(1, 4), tiers).levels())
        .containsExactly("bronze", "silver", "gold");
    List<String> other = List.of("silver", "gold", "tin", "bronze");
    assertThat(variable(DEFAULTS.withOrders(Map.of("item", other)), tiers, tiers).levels())
        .isEqualTo(other);
    List<String> answers = List.of("Always", "Often", "Never", "Don't know");
    assertThat(variable(DEFAULTS, answers, answers).levels()).isEqualTo(answers.subList(0, 3));
  }

  @Test
  void noAnswerIsMissingOnlyBeyondTheScale() {
    List<String> coded = List.of("Refused", "tin", "No opinion", "gold", "Don't know");
    assertThat(variable(DEFAULTS.withOrders(Map.of("item", coded)), coded).levels())
        .containsExactly("tin", "No opinion", "gold");
    List<String> certainty = List.of("Not sure", "Fairly sure", "Very sure");
    assertThat(variable(DEFAULTS, certainty, certainty).levels()).isEqualTo(certainty);
  }

  @Test
  void anyOrderCanBeGiven() {
    NetworkLearner learner =
        DEFAULTS.withOrders(Map.of("item", List.of("nie", "selten", "oft", "immer")));
    Variable item = variable(learner, List.of("immer", "Nie", "oft"));
    assertThat(item.family()).isEqualTo(Family.RANK);
    assertThat(item.levels()).containsExactly("Nie", "oft", "immer");
    assertThatThrownBy(() -> variable(learner, List.of("nie", "oft", "manchmal")))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("\"item\"", "\"manchmal\"");
    Table numbers = likert("numbers.csv");
    Network turned =
        DEFAULTS.withOrders(Map.of("Q1_3", List.of("5", "4", "3.0", "2", "1"))).fit(numbers, RUN);
    assertThat(edge(turned, "Q1_2-Q1_3").weight())
        .isCloseTo(-edge(DEFAULTS.fit(numbers, RUN), "Q1_2-Q1_3").weight(), within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 10})
  void scalesFromZeroAreNotCounts(int top) {
    double[][] items = chain(6, 400, 0.7, Rng.of(1, "scales"));
    for (double[] item : items) {
      Arrays.setAll(item, i -> Math.min(top, Math.floor(top / 4.0 * Math.exp(0.6 * item[i]))));
    }
    Network network = DEFAULTS.fit(lettered(items), RUN);
    assertThat(network.variables()).allMatch(v -> v.description().startsWith("ordinal"));
    assertThat(notices(network)).doesNotContain("offset");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void coarseItemsGiveTheNetworkOfTheirLatentVariables(int points) {
    double[][] items = chain(6, 8000, 0.7, Rng.of(2, "coarse"));
    for (int j = 0; j < items.length; j++) {
      double[] item = items[j];
      double first = j % 2 == 0 ? 0.5 : -0.3;
      Arrays.setAll(item, i -> Math.max(0, Math.min(points - 1, Math.ceil(item[i] - first))));
    }
    Network latent = DEFAULTS.withFamily(Family.RANK).fit(lettered(items), RUN);
    assertThat(pairs(latent)).containsExactlyInAnyOrder("a-b", "b-c", "c-d", "d-e", "e-f");
    // Inside a chain of correlation r, the partial correlation is r / (1 + r^2).
    assertThat(edge(latent, "c-d").weight()).isCloseTo(0.7 / 1.49, within(0.04));
    assertThat(pairs(DEFAULTS.withFamily(Family.GAUSSIAN).fit(lettered(items), RUN)))
        .contains("a-c");
  }

  @ParameterizedTest
  @CsvSource({
    "GAUSSIAN, POSTERIOR",
    "ORDINAL, POSTERIOR",
    "BINARY, POSTERIOR",
    "MIXED, POSTERIOR",
    "ORDINAL, LASSO",
    "ORDINAL, GLASSO"
  })
  void reversingColumnsWithHolesChangesOnlySigns(Simulation.Kind kind, Method method) {
    Table drawn =
        Simulation.defaults()
            .withKind(kind)
            .withVariables(20)
            .withCommunities(2)
            .withRows(250)
            .draw(RUN)
            .table();
    Rng rng = Rng.of(3, "reversal");
    List<Column> given = new ArrayList<>();
    List<Column> turned = new ArrayList<>();
    List<String> reversed = new ArrayList<>();
    for (Column column : drawn.columns()) {
      // Categories and counts have no reverse.
      if (column instanceof Column.Text
          || (kind == Simulation.Kind.MIXED && given.size() % 5 == 2)) {
        given.add(column);
        turned.add(column);
        continue;
      }
      double[] values =
          Arrays.stream(values(drawn, column.name()))
              .map(x -> rng.nextDouble() < 0.05 ? Double.NaN : x)
              .toArray();
      boolean reverse = rng.nextDouble() < 0.5;
      given.add(Column.numeric(column.name(), values));
      turned.add(
          Column.numeric(
              column.name(), Arrays.stream(values).map(x -> reverse ? 6 - x : x).toArray()));
      reversed.add(reverse ? column.name() : "");
    }
    Network one = DEFAULTS.withMethod(method).fit(Table.of(given), RUN);
    Network other = DEFAULTS.withMethod(method).fit(Table.of(turned), RUN);
    assertThat(pairs(other)).isNotEmpty().containsExactlyInAnyOrderElementsOf(pairs(one));
    for (Edge edge : one.edges()) {
      Edge again = edge(other, edge.from() + "-" + edge.to());
      boolean flips =
          edge.signed() && reversed.contains(edge.from()) != reversed.contains(edge.to());
      assertThat(again.weight()).isCloseTo(flips ? -edge.weight() : edge.weight(), within(1e-4));
      assertThat(again.probability().orElse(1))
          .isCloseTo(edge.probability().orElse(1), within(1e-4));
    }
    assertThat(other.memberships().stream().map(Membership::community).toList())
        .isEqualTo(one.memberships().stream().map(Membership::community).toList());
  }

  private static Variable variable(NetworkLearner learner, List<String> answers) {
    return variable(learner, answers, List.of());
  }

  private static Variable variable(
      NetworkLearner learner, List<String> answers, List<String> order) {
    String[] texts = new String[4 * answers.size()];
    Arrays.setAll(texts, row -> answers.get(row % answers.size()));
    Table other = lettered(IntStream.range(0, texts.length).mapToDouble(Math::sin).toArray());
    return learner
        .fit(with(other, Column.text("item", texts).withOrder(order)), RUN)
        .variables()
        .get(1);
  }
}
