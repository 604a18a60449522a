package org.latens.network.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.network.Family;
import org.latens.network.internal.Settings;
import org.latens.testing.Fixtures;

class StatisticsTest {
  private static final Run RUN = Run.defaults().withThreads(1);

  @Test
  void ranksLeaveMissingCellsMissing() {
    Table table =
        DataFiles.readTable(
            Fixtures.testCase("network/missing/data.csv"), ReadOptions.defaults(), Monitor.SILENT);
    Design design = Designs.of(table, Settings.defaults().withFamily(Family.RANK), RUN);
    assertThat(IntStream.range(0, 3).map(node -> Vectors.missing(design.response(node))).sum())
        .isEqualTo(3);
    // Spearman's correlation is 0.893 on the seven pairs, and 0.262 if missing cells rank last.
    assertThat(design.correlations()[0][1]).isCloseTo(0.893, within(0.05));
    assertThat(design.pairedShare(1, 2)).isEqualTo(5.0 / 8);
  }

  @Test
  void tiesShareTheirNormalScore() {
    // R: qnorm(c(3.5, 1, 3.5, 2) / 5)
    assertThat(Ranks.normalScores(new double[] {9, -0.0, 9, 4}))
        .containsExactly(new double[] {0.5244005, -0.8416212, 0.5244005, -0.2533471}, within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-0.7, 0.2, 0.9})
  void theTetrachoricCorrelationOfMedianSplitsIsSheppards(double rho) {
    double[] split = new Steps(new double[] {-1, -1, 1, 1}, Cause.none(4)).hermite(0);
    double[] squares = Arrays.stream(split).map(term -> term * term).toArray();
    assertThat(Latent.solve(squares, 2 / Math.PI * Math.asin(rho), 1e9))
        .isCloseTo(rho, within(1e-4));
    // The point-biserial correlation of a median split is rho sqrt(2 / pi).
    assertThat(Latent.solve(new double[] {split[0]}, rho * Math.sqrt(2 / Math.PI), 1e9))
        .isCloseTo(rho, within(1e-4));
  }

  @Test
  void aZeroScoresLowerInADeepRowAndScoresDoNotFollowDepth() {
    Rng rng = Rng.of(1, "censored");
    double[] logDepths = IntStream.range(0, 4000).mapToDouble(i -> i % 2 == 0 ? 0 : 2).toArray();
    double[] counts =
        Arrays.stream(logDepths)
            .map(d -> Math.rint(Math.exp(d - 1 + 2 * rng.nextGaussian())))
            .toArray();
    counts[0] = 0;
    counts[1] = 0;
    double[] scores = Ranks.censoredScores(counts, logDepths);
    assertThat(scores[1]).isLessThan(scores[0] - 0.3);
    assertThat(Vectors.dot(Vectors.standardised(scores), Vectors.standardised(logDepths)) / 4000)
        .isCloseTo(0, within(0.05));
  }

  @Test
  void mergedMomentsEqualTheDefinitionDespiteLargeMeansAndHoles() {
    Rng rng = Rng.of(1, "moments");
    double[] x = new double[90];
    double[] y = new double[90];
    for (int row = 0; row < x.length; row++) {
      x[row] = row / 10.0 + rng.nextGaussian();
      y[row] =
          row >= 60 || (row >= 30 && row % 4 == 0) ? Double.NaN : x[row] + 2 * rng.nextGaussian();
    }
    Moments merged = new Moments(2);
    for (int first = 0; first < x.length; first += 30) {
      double[] shifted = Arrays.stream(x, first, first + 30).map(value -> value + 1e9).toArray();
      merged.merge(
          Moments.of(new double[][] {shifted, Arrays.copyOfRange(y, first, first + 30)}, 1));
    }
    int[] both = IntStream.range(0, 90).filter(row -> !Double.isNaN(y[row])).toArray();
    double direct =
        Vectors.dot(
                Vectors.standardised(Vectors.select(x, both)),
                Vectors.standardised(Vectors.select(y, both)))
            / both.length;
    assertThat(merged.count(0, 1)).isEqualTo(both.length);
    assertThat(merged.correlations()[0][1]).isCloseTo(direct, within(1e-6));
  }

  @Test
  void emRecoversACorrelationThatPairwiseDeletionShrinks() {
    Rng rng = Rng.of(1, "missing at random");
    double[][] rows = new double[6000][];
    for (int row = 0; row < rows.length; row++) {
      double x = rng.nextGaussian();
      rows[row] = new double[] {x, x > 0.5 ? Double.NaN : 0.8 * x + 0.6 * rng.nextGaussian()};
    }
    Design design =
        Designs.of(
            Table.of(List.of("x", "y"), rows),
            Settings.defaults().withFamily(Family.GAUSSIAN),
            RUN);
    // Pairwise deletion gives 0.68.
    assertThat(design.correlations()[0][1]).isCloseTo(0.8, within(0.02));
    assertThat(Vectors.dot(design.column(0), design.column(1)) / rows.length)
        .isCloseTo(0.8, within(0.02));
  }
}
