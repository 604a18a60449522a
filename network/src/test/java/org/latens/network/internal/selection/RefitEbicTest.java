package org.latens.network.internal.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.latens.core.Run;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Designs;
import org.latens.network.study.Simulation;

class RefitEbicTest {
  @Test
  void theDevianceIsThatOfTheTextbookMultipleCorrelation() {
    double[][] among = {{1, 0.9, 0.3}, {0.9, 1, 0}, {0.3, 0, 1}};
    double[] withResponse = {0.5, 0.7, -0.2};
    double explained = (0.25 + 0.04 + 2 * 0.5 * 0.2 * 0.3) / (1 - 0.09);
    assertThat(RefitEbic.normalDeviance(among, withResponse, new int[] {0, 2}, 50))
        .isCloseTo(50 * Math.log(1 - explained), within(1e-10));
  }

  /** Five variables have ten pairs, and two of them can be chosen in 45 ways. */
  @Test
  void aGraphPaysForItsCoefficientsAndForNamingItsEdges() {
    Run run = Run.defaults();
    Simulation five = Simulation.defaults().withCommunities(1).withVariables(5).withRows(100);
    RefitEbic ebic = new RefitEbic(Designs.of(five.draw(run).table(), Settings.defaults(), run));
    for (int node = 0; node < 4; node++) {
      ebic.add(-10, 1, 1, 1);
    }
    assertThat(ebic.total(0))
        .isCloseTo(-20 + 2 * Math.log(100) * 100 / 98 + Math.log(45), within(1e-10));
  }
}
