package org.latens.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.latens.network.Fits.DEFAULTS;
import static org.latens.network.Fits.RUN;
import static org.latens.network.Fits.chain;
import static org.latens.network.Fits.lettered;
import static org.latens.network.Fits.read;
import static org.latens.network.Fits.with;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Column;
import org.latens.core.internal.Rng;

/** Groups that share a network, but were measured differently. */
class UnlikeGroupsTest {
  @Test
  void depthIsNoDifference() {
    Differences found =
        DEFAULTS
            .withOffset("total")
            .withPermutations(199)
            .differ(read("groups-depth/data.csv"), "group", RUN);
    assertThat(found.strengthP()).isGreaterThan(0.05);
    assertThat(found.structureP()).isGreaterThan(0.05);
    assertThat(found.notices())
        .anyMatch(notice -> notice.toString().contains("until their depths were alike"));
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, 2})
  void aFloorOrCeilingIsNoDifferenceAndHidesNone(int shift) {
    Differences alike = compare(shift, 0.6);
    assertThat(alike.strengthP()).isGreaterThan(0.05);
    assertThat(alike.structureP()).isGreaterThan(0.05);
    assertThat(compare(shift, 0.35).strengthP()).isEqualTo(0.01);
  }

  private static Differences compare(int shift, double secondCorrelation) {
    Rng rng = Rng.of(1, "floors");
    double[][] first = chain(8, 800, 0.6, rng);
    double[][] second = chain(8, 800, secondCorrelation, rng);
    double[][] items = new double[8][1600];
    for (int j = 0; j < items.length; j++) {
      for (int row = 0; row < 1600; row++) {
        double value = row < 800 ? first[j][row] : second[j][row - 800] + shift;
        items[j][row] = Math.max(1, Math.min(5, Math.rint(3 + value)));
      }
    }
    String[] groups =
        IntStream.range(0, 1600).mapToObj(row -> row < 800 ? "x" : "y").toArray(String[]::new);
    return DEFAULTS
        .withPermutations(99)
        .differ(with(lettered(items), Column.text("group", groups)), "group", RUN);
  }
}
