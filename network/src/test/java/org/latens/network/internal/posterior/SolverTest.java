package org.latens.network.internal.posterior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.network.Family;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Designs;
import org.latens.testing.Fixtures;

/** Cavities against the closed forms of classical regression. */
class SolverTest {
  private static final Run RUN = Run.defaults().withThreads(1);
  private static final double FLAT = 1e-9;

  @ParameterizedTest
  @ValueSource(doubles = {0, FLAT, 300})
  void aLinearCavityIsTheLeastSquaresSlopeWhateverItsOwnSite(double ownPrecision) {
    float[][] correlations = {{1, 0.5f, 0.25f}, {0.5f, 1, 0.75f}, {0.25f, 0.75f, 1}};
    Regression start = new Regression(0, new int[] {1, 2});
    start.sitePrecision[0] = FLAT;
    start.sitePrecision[1] = ownPrecision;
    start.siteShift[1] = 0.1 * ownPrecision;
    Regression fit = LinearSolver.solve(start, correlations, 100, true);
    double tolerance = 1 - 0.75 * 0.75;
    assertThat(fit.estimate[1]).isCloseTo((0.25 - 0.5 * 0.75) / tolerance, within(1e-4));
    assertThat(fit.information[1] * fit.unexplained).isCloseTo(100 * tolerance, within(0.01));
  }

  @Test
  void aLogisticCavityIsTheLogOddsRatioWithWoolfsVariance() {
    Design design = twoByTwo();
    Regression fit = atMode(design);
    double step = Math.sqrt(28 * 32) / 60;
    assertThat(fit.estimate[0] / step).isCloseTo(4.828314, within(1e-4));
    assertThat(1 / (fit.information[0] * step * step))
        .isCloseTo(1 / 25.0 + 1 / 2.0 + 1 / 3.0 + 1 / 30.0, within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 1, 10, 1000})
  void aKeptCurvatureFindsTheSameModeAndStaysNearTheTrueOne(double sitePrecision) {
    Design design = twoByTwo();
    Regression kept = atMode(design);
    kept.sitePrecision[0] = sitePrecision;
    Regression fresh = kept;
    for (int sweep = 0; sweep < 8; sweep++) {
      kept = GlmSolver.solve(kept, design, new double[2], false);
      fresh = GlmSolver.solve(fresh, design, new double[2], true);
    }
    assertThat(kept.slopes[0]).isCloseTo(fresh.slopes[0], within(1e-5));
    assertThat(Math.log(kept.information[0] / fresh.information[0])).isCloseTo(0, within(0.25));
  }

  @Test
  void theRidgeIsAPriorOfDeviationFourOnTheLogOddsRatio() {
    // One row in five is high, so the standardised values are 2 and -0.5.
    double step = 2.5;
    assertThat(Ridges.logistic(new double[] {2, -0.5, -0.5, -0.5, -0.5}))
        .isCloseTo(step * step / 16, within(1e-12));
  }

  @Test
  void aPoissonCavityIsTheLogRatioOfRates() {
    double[][] rows = {{3, 0, 1}, {7, 0, 2}, {2, 0, 1}, {12, 1, 2}, {5, 1, 1}, {19, 1, 3}};
    Settings settings =
        Settings.defaults().withTypes(Map.of("count", Family.POISSON)).withOffset("time");
    Design design = Designs.of(Table.of(List.of("count", "group", "time"), rows), settings, RUN);
    assertThat(2 * atMode(design).estimate[0])
        .isCloseTo(Math.log((36 / 6.0) / (12 / 4.0)), within(1e-4));
  }

  private static Design twoByTwo() {
    Table table =
        DataFiles.readTable(
            Fixtures.testCase("network/binary-coding/zero_one.csv"),
            ReadOptions.defaults(),
            Monitor.SILENT);
    return Designs.of(table, Settings.defaults(), RUN);
  }

  private static Regression atMode(Design design) {
    Regression fit = new Regression(0, new int[] {1});
    fit.sitePrecision[0] = FLAT;
    for (int sweep = 0; sweep < 5; sweep++) {
      fit = GlmSolver.solve(fit, design, new double[2], true);
    }
    return fit;
  }
}
