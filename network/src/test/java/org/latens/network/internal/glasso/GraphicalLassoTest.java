package org.latens.network.internal.glasso;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.Column;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.network.Family;
import org.latens.network.internal.Link;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Designs;
import org.latens.network.internal.glasso.GraphicalLasso.Diagonal;
import org.latens.network.internal.selection.PenalisedModel.Effort;
import org.latens.network.internal.selection.PenaltySearch;
import org.latens.network.study.Simulation;
import org.latens.testing.Fixtures;
import org.ojalgo.matrix.MatrixR064;
import org.ojalgo.matrix.store.RawStore;

class GraphicalLassoTest {
  private static final Run RUN = Run.defaults().withThreads(1);

  /** The values are scikit-learn's at a tolerance of 1e-14; see the case's EXPECTED.txt. */
  @Test
  void matchesTheReferenceChain() throws Exception {
    Table table =
        DataFiles.readTable(
            Fixtures.testCase("network/reference-chain/data.csv"),
            ReadOptions.defaults(),
            Monitor.SILENT);
    GlassoModel model = new GlassoModel(design(table), 1);
    Precision fit = model.path(new double[] {0.2}, null, Effort.FINAL).get(0);
    List<Link> links = model.links(fit);
    assertThat(links)
        .extracting(link -> link.from() + "-" + link.to())
        .containsExactly("0-1", "1-2", "2-3", "3-4");
    assertThat(links.stream().mapToDouble(Link::weight).toArray())
        .containsExactly(new double[] {0.236920, 0.266343, -0.266348, 0.236912}, within(2e-6));
    double[] diagonal = {1.064730, 1.153183, 1.176910, 1.153181, 1.064725};
    for (int j = 0; j < diagonal.length; j++) {
      assertThat(fit.diagonal(j)).isCloseTo(diagonal[j], within(2e-6));
    }
    Map<String, Double> figures = model.figures(fit);
    assertThat(figures.get("log_likelihood")).isCloseTo(-212.339856, within(1e-5));
    assertThat(model.figures(fit).get("ebic")).isCloseTo(455.975896, within(2e-5));
    assertThat(model.largestPenalty()).isCloseTo(0.485075, within(1e-6));
  }

  /** K's inverse, by another solver, must be S plus the penalty times a subgradient of |K|. */
  @ParameterizedTest
  @CsvSource({
    "200, 30, FREE, 0.05",
    "200, 30, PENALISED, 0.05",
    "12, 40, FREE, 0.03",
    "150, 260, FREE, 0.15"
  })
  void everySolutionMeetsItsConditions(int rows, int variables, Diagonal diagonal, double ratio) {
    List<Column> columns =
        new ArrayList<>(
            Simulation.defaults()
                .withRows(rows)
                .withVariables(variables)
                .draw(RUN)
                .table()
                .columns());
    columns.add(Column.numeric("copy", ((Column.Numeric) columns.get(0)).toArray()));
    double[][] s = design(Table.of(columns)).correlations();
    GraphicalLasso solver = new GraphicalLasso(s, diagonal, null, 1);
    List<Precision> fits = new ArrayList<>();
    for (double penalty : PenaltySearch.logSpaced(1, 7, ratio)) {
      fits.add(solver.solve(penalty, 1e-8, true));
    }
    fits.add(new GraphicalLasso(s, diagonal, fits.get(6), 1).solve(0.3, 1e-8, true));
    for (Precision fit : fits) {
      double[][] k = dense(fit, s.length);
      MatrixR064 precision = MatrixR064.FACTORY.copy(RawStore.wrap(k));
      MatrixR064 w = precision.invert();
      double worst = 0;
      double trace = 0;
      for (int i = 0; i < s.length; i++) {
        for (int j = 0; j < s.length; j++) {
          double penalty = i == j && diagonal == Diagonal.FREE ? 0 : fit.penalty();
          double excess = w.doubleValue(i, j) - s[i][j] - penalty * Math.signum(k[i][j]);
          worst = Math.max(worst, Math.abs(excess) - (k[i][j] == 0 ? penalty : 0));
          trace += s[i][j] * k[i][j];
        }
      }
      assertThat(fit.gap().size()).isLessThan(1e-8);
      assertThat(worst).isLessThan(1e-5);
      assertThat(fit.fitTo(s))
          .isCloseTo(Math.log(precision.getDeterminant()) - trace, within(1e-8));
    }
  }

  @Test
  void aLargeBlockHasTheSameSolutionAtAnyThreadCount() {
    Table table = Simulation.defaults().withRows(150).withVariables(260).draw(RUN).table();
    double[][] s = design(table).correlations();
    Precision alone = new GraphicalLasso(s, Diagonal.FREE, null, 1).solve(0.15, 1e-4, true);
    Precision shared = new GraphicalLasso(s, Diagonal.FREE, null, 3).solve(0.15, 1e-4, true);
    assertThat(dense(shared, s.length)).isDeepEqualTo(dense(alone, s.length));
  }

  private static double[][] dense(Precision fit, int size) {
    double[][] k = new double[size][size];
    for (int j = 0; j < size; j++) {
      k[j][j] = fit.diagonal(j);
    }
    fit.forEachEntry((row, column, value) -> k[row][column] = k[column][row] = value);
    return k;
  }

  private static Design design(Table table) {
    return Designs.of(table, Settings.defaults().withFamily(Family.GAUSSIAN), RUN);
  }
}
