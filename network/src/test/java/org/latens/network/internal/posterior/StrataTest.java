package org.latens.network.internal.posterior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.Column;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Designs;

class StrataTest {
  /** Two variables that depend on a third, in opposite ways, and not on each other. */
  @Test
  void theStatisticIsChiSquareGivenTheNeighbour() {
    int trials = 300;
    double sum = 0;
    int beyond = 0;
    for (int trial = 0; trial < trials; trial++) {
      Rng rng = Rng.of(1, "strata", trial);
      String[][] texts = new String[3][400];
      for (int row = 0; row < 400; row++) {
        int cause = rng.nextInt(3);
        texts[0][row] = "s" + (cause == 0 ? 0 : rng.nextInt(3));
        texts[1][row] = "s" + (rng.nextDouble() < 0.5 ? 2 - cause : rng.nextInt(3));
        texts[2][row] = "s" + cause;
      }
      Table table =
          Table.of(
              IntStream.range(0, 3)
                  .mapToObj(j -> (Column) Column.text("v" + j, texts[j]))
                  .toList());
      Design design = Designs.of(table, Settings.defaults(), Run.defaults().withThreads(1));
      Strata.Test test = new Strata(design, 0, new int[] {2}).test(1);
      assertThat(test.freedom()).isCloseTo(4, within(0.1));
      sum += test.statistic();
      // R: qchisq(0.95, 4)
      beyond += test.statistic() > 9.488 ? 1 : 0;
    }
    assertThat(sum / trials).isCloseTo(4, within(0.4));
    assertThat(beyond).isBetween(6, 24);
  }
}
