package org.latens.network.internal.lasso;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.Column;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.network.Family;
import org.latens.network.internal.Context;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Designs;
import org.latens.network.internal.selection.PenalisedModel.Effort;
import org.latens.network.internal.selection.PenaltySearch;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;
import org.latens.network.study.Simulation.Kind;

/** Checks every pair's subgradient condition, with gradients worked out from the rows. */
class OptimalityTest {
  private static final Run RUN = Run.defaults().withThreads(1);

  private record Uneven() implements PairWeights {
    @Override
    public double of(int a, int b) {
      return 0.7 + (a + b) % 3;
    }

    @Override
    public double logLift(int a, int b) {
      return 0;
    }

    @Override
    public double least() {
      return 0.7;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "GAUSSIAN, 25, 60, false",
    "GAUSSIAN, 100, 20, true",
    "RANK, 100, 15, false",
    "BINARY, 25, 40, false",
    "BINARY, 150, 15, true",
    "POISSON, 150, 15, true",
    "CATEGORICAL, 150, 10, true",
    "MIXED, 150, 20, true"
  })
  void everySolutionMeetsItsConditions(Kind kind, int rows, int variables, boolean adjusted) {
    Design design = design(kind, rows, variables, adjusted);
    for (boolean tied : new boolean[] {false, true}) {
      PairWeights weights = tied ? new Uneven() : PairWeights.EQUAL;
      Context context = Context.local(RUN);
      LassoModel model =
          tied ? LassoModel.tied(design, weights, context) : LassoModel.nodeWise(design, context);
      double[] penalties = PenaltySearch.logSpaced(model.largestPenalty(), 6, 0.08);
      List<LassoFit> fits = new ArrayList<>(model.path(penalties, null, Effort.FINAL));
      assertThat(model.links(fits.get(0))).isEmpty();
      assertThat(model.links(fits.get(5))).hasSizeGreaterThan(variables);
      fits.addAll(model.path(new double[] {penalties[2]}, fits.get(4), Effort.FINAL));
      for (LassoFit fit : fits) {
        assertThat(worstViolation(design, fit, weights, tied)).isLessThan(2e-7);
      }
    }
  }

  /** If adjusted: with a covariate, a depth for counts, and missing values in discrete columns. */
  private static Design design(Kind kind, int rows, int variables, boolean adjusted) {
    SimulatedData data =
        Simulation.defaults().withKind(kind).withRows(rows).withVariables(variables).draw(RUN);
    Map<String, Family> types = new HashMap<>();
    data.types().forEach((k, v) -> types.put(k, Family.valueOf(v.toUpperCase(Locale.ROOT))));
    Settings settings = Settings.defaults().withTypes(types);
    List<Column> columns = new ArrayList<>(data.table().columns());
    if (adjusted) {
      Rng rng = Rng.of(1, "extras");
      double[] values = new double[rows];
      Arrays.setAll(values, row -> 1 + rng.nextDouble());
      columns.add(Column.numeric("age", values));
      settings = settings.withCovariates(List.of("age"));
      if (types.containsValue(Family.POISSON)) {
        Arrays.setAll(values, row -> 1 + rng.nextDouble());
        columns.add(Column.numeric("depth", values));
        settings = settings.withOffset("depth");
      }
      if (kind == Kind.BINARY || kind == Kind.POISSON) {
        double[] gappy = ((Column.Numeric) columns.get(0)).toArray();
        Arrays.fill(gappy, 0, rows / 5, Double.NaN);
        columns.set(0, Column.numeric(columns.get(0).name(), gappy));
      }
    }
    return Designs.of(Table.of(columns), settings, RUN);
  }

  private static double worstViolation(
      Design design, LassoFit fit, PairWeights weights, boolean tied) {
    int nodes = design.nodes().size();
    double[][] coefficients = new double[design.columns()][design.columns()];
    double[][] residuals = new double[design.columns()][];
    double worst = 0;
    for (int a = 0; a < nodes; a++) {
      NodeFit node = fit.nodes().get(a);
      double[][] own = PlainScores.residuals(design, a, node, coefficients);
      System.arraycopy(own, 0, residuals, design.firstColumn(a), own.length);
      for (double[] residual : own) {
        for (double[] free : PlainScores.unpenalised(design)) {
          worst = Math.max(worst, Math.abs(PlainScores.meanProduct(residual, free)));
        }
      }
      if (tied && node.degree() > 0 && design.nodes().get(a).family() == Family.GAUSSIAN) {
        // The best variance is 1 less the mean square of the fitted values.
        double[] fitted = design.response(a).clone();
        Arrays.setAll(fitted, row -> fitted[row] + own[0][row]);
        worst =
            Math.max(
                worst, Math.abs(1 - PlainScores.meanProduct(fitted, fitted) - node.slopeScale));
      }
    }
    for (int a = 0; a < nodes; a++) {
      for (int b = 0; b < nodes; b++) {
        double penalty = fit.penalty() * weights.of(a, b);
        worst =
            a == b
                ? worst
                : Math.max(worst, pair(design, a, b, coefficients, residuals, penalty, tied));
      }
    }
    return worst;
  }

  private static double pair(
      Design design,
      int a,
      int b,
      double[][] coefficients,
      double[][] residuals,
      double penalty,
      boolean tied) {
    List<double[]> entries = new ArrayList<>();
    for (int j = design.firstColumn(a); j < design.firstColumn(a + 1); j++) {
      for (int k = design.firstColumn(b); k < design.firstColumn(b + 1); k++) {
        double slope = PlainScores.meanProduct(residuals[j], design.column(k));
        if (tied) {
          if (coefficients[j][k] != coefficients[k][j]) {
            return Double.POSITIVE_INFINITY;
          }
          slope = (slope + PlainScores.meanProduct(residuals[k], design.column(j))) / 2;
        }
        entries.add(new double[] {coefficients[j][k], slope});
      }
    }
    double bound = penalty * (2 + Math.sqrt(entries.size())) / 3;
    double norm = Math.sqrt(entries.stream().mapToDouble(e -> e[0] * e[0]).sum());
    double pull = norm == 0 ? 0 : bound / norm;
    double left =
        Math.sqrt(entries.stream().mapToDouble(e -> Math.pow(e[1] + pull * e[0], 2)).sum());
    return norm == 0 ? left - bound : left;
  }
}
