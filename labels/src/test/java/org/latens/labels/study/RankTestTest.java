package org.latens.labels.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

final class RankTestTest {
  private static final List<String> METHODS = List.of("m1", "m2", "m3");

  @Test
  void matchesTheWorkedCase() throws IOException {
    double[][] losses = Cases.numbers("rank-test/ranking_loss.csv", 1);
    RankTest test = RankTest.of(METHODS, losses, false);
    assertThat(METHODS.stream().mapToDouble(test::meanRank).toArray())
        .containsExactly(new double[] {1.25, 1.916667, 2.833333}, within(1e-6));
    assertThat(test.uncorrectedChiSquare()).isCloseTo(7.583333, within(1e-6));
    assertThat(test.imanDavenportF()).isCloseTo(8.584906, within(1e-6));
    // With 2 degrees of freedom above, the F tail is (1 + 2 F / d)^(-d / 2).
    assertThat(test.imanDavenportPValue()).isCloseTo(Math.pow(1 + 8.584906 / 5, -5), within(1e-6));
    assertThat(test.chiSquare()).isCloseTo(7.913043, within(1e-6));
    assertThat(test.pValue()).isCloseTo(0.019130, within(1e-6));
    assertThat(test.criticalDifference()).isCloseTo(1.353136, within(1e-6));
    assertThat(test.controlCriticalDifference()).isCloseTo(1.294074, within(1e-6));
    assertThat(List.of(test.differ("m1", "m2"), test.differ("m2", "m3"), test.differ("m1", "m3")))
        .containsExactly(false, false, true);
    assertThat(RankTest.of(METHODS, losses, true).meanRank("m1")).isEqualTo(2.75);
  }

  @Test
  void copesWithTotalAgreementAndTotalTies() {
    assertThat(
            RankTest.of(METHODS, new double[][] {{1, 2, 3}, {1, 2, 3}}, false)
                .imanDavenportPValue())
        .isZero();
    assertThat(RankTest.of(METHODS, new double[4][3], false).pValue()).isEqualTo(1);
  }
}
