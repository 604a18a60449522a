package org.latens.bench.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Column;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.study.Pair;

/** The scoreboard is only as good as what it takes for the truth. */
class TruthTest {
  @Test
  void theGainOfOneEdgeIsTheMutualInformation() {
    Weights weights = new Weights(List.of("a", "b"), new double[][] {{0, 0.6}, {0.6, 0}});

    assertThat(weights.gainOn(new double[][] {{1, 0.6}, {0.6, 1}}))
        .isCloseTo(-Math.log(1 - 0.36) / 2, within(1e-12));
    assertThat(weights.gainOn(new double[][] {{1, 0}, {0, 1}}))
        .isCloseTo(1 - 1 / 0.64 - Math.log(0.64) / 2, within(1e-12));
  }

  @Test
  void aCommonCauseHasTheEdgesThatTheRecipeStates() {
    NetworkRecipe recipe = new NetworkRecipe().withRows(40_000);
    NetworkRecipe.TRAITS.stream()
        .filter(trait -> trait.name().equals("common cause"))
        .forEach(trait -> trait.change().accept(recipe));
    Planted set = recipe.draw(1);
    double[][] columns =
        set.table().columns().stream().map(TruthTest::centred).toArray(double[][]::new);
    double[][] products = new double[columns.length][columns.length];
    for (int a = 0; a < columns.length; a++) {
      for (int b = 0; b < columns.length; b++) {
        for (int row = 0; row < columns[a].length; row++) {
          products[a][b] += columns[a][row] * columns[b][row];
        }
      }
    }
    double[][] precision = Cholesky.of(products).inverse();

    // Given the cause, the columns are normal, so a column's regression on it and the rest is
    // exact.
    List<Pair> dependent = new ArrayList<>();
    List<String> names = set.table().names();
    for (int a = 0; a < columns.length; a++) {
      for (int b = 0; b < a; b++) {
        if (Math.abs(precision[a][b]) > 0.025 * Math.sqrt(precision[a][a] * precision[b][b])) {
          dependent.add(Pair.of(names.get(a), names.get(b)));
        }
      }
    }
    assertThat(names).contains("batch");
    assertThat(dependent).containsExactlyInAnyOrderElementsOf(set.edges());
  }

  private static double[] centred(Column column) {
    double[] values =
        column instanceof Column.Text text
            ? IntStream.range(0, text.rows()).mapToDouble(text::code).toArray()
            : ((Column.Numeric) column).toArray();
    double mean = Arrays.stream(values).average().orElseThrow();
    return Arrays.stream(values).map(value -> value - mean).toArray();
  }
}
