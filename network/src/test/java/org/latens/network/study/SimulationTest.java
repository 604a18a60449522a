package org.latens.network.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.network.study.Simulation.Kind;
import org.ojalgo.matrix.MatrixR064;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.store.R064Store;
import org.ojalgo.matrix.store.RawStore;

class SimulationTest {
  private static final Run RUN = Run.defaults().withThreads(1);
  private static final Simulation TWO_JOINED =
      Simulation.defaults().withVariables(2).withCommunities(1).withNegativeShare(1).withRows(8000);

  @Test
  void gaussianRowsHaveTheStatedPartialCorrelations() {
    SimulatedData data =
        Simulation.defaults().withVariables(12).withCommunities(1).withRows(20_000).draw(RUN);
    List<String> names = data.table().names();
    double[][] columns = new double[names.size()][];
    for (int a = 0; a < columns.length; a++) {
      columns[a] = values(data, a);
    }
    MatrixR064 x = MatrixR064.FACTORY.copy(RawStore.wrap(columns));
    MatrixR064 precision = x.multiply(x.transpose()).divide(20_000).invert();
    for (int a = 0; a < columns.length; a++) {
      assertThat(precision.doubleValue(a, a)).isCloseTo(1, within(0.04));
      for (int b = 0; b < a; b++) {
        assertThat(-precision.doubleValue(a, b))
            .isCloseTo(data.weight(Pair.of(names.get(a), names.get(b))), within(0.03));
      }
    }
  }

  @Test
  void theSpectrumMatchesADenseSolver() {
    PlantedGraph graph = PlantedGraph.draw(Simulation.defaults(), true, 3);
    R064Store dense = R064Store.FACTORY.make(graph.size(), graph.size());
    for (int a = 0; a < graph.size(); a++) {
      for (int k = 0; k < graph.neighbours(a).length; k++) {
        dense.set(a, graph.neighbours(a)[k], graph.signs(a)[k]);
      }
    }
    Eigenvalue<Double> solver = Eigenvalue.R064.make(dense, true);
    solver.decompose(dense);
    List<Double> values = solver.getEigenvalues().stream().map(v -> v.doubleValue()).toList();
    assertThat(graph.spectrum().largest()).isCloseTo(Collections.max(values), within(1e-8));
    assertThat(graph.spectrum().smallest()).isCloseTo(Collections.min(values), within(1e-8));
  }

  @Test
  void binaryRowsFollowTheIsingLaw() {
    SimulatedData data = TWO_JOINED.withKind(Kind.BINARY).draw(RUN);
    double coupling = data.weight(data.edges().get(0));
    // With spins s = 2x - 1, E[s1 s2] = tanh(coupling), and E[x1 x2] is a quarter of 1 plus that.
    assertThat(meanProduct(data)).isCloseTo((1 + Math.tanh(coupling)) / 4, within(0.012));
  }

  @Test
  void poissonRowsFollowTheJointLaw() {
    double total = 0;
    double product = 0;
    double logFactorialX = 0;
    for (int x = 0; x < 50; logFactorialX += Math.log(++x)) {
      double meanOfY = Math.exp(2 - 0.1 * x);
      double mass = Math.exp(2.0 * x - logFactorialX + meanOfY);
      total += mass;
      product += mass * x * meanOfY;
    }
    assertThat(meanProduct(TWO_JOINED.withKind(Kind.POISSON).draw(RUN)))
        .isCloseTo(product / total, within(0.45));
  }

  @Test
  void thePaperDesignHasItsDensities() {
    double[] edges = new double[2];
    for (int seed = 0; seed < 10; seed++) {
      SimulatedData data = Simulation.paperGaussian().withRows(1).draw(RUN.withSeed(seed));
      Cover truth = data.communities();
      for (Pair edge : data.edges()) {
        edges[
            truth.communitiesOf(edge.first()).equals(truth.communitiesOf(edge.second())) ? 0 : 1]++;
      }
    }
    double pairs = 10 * 128 * 127 / 2.0;
    assertThat(edges[0] / (pairs / 4)).isCloseTo(0.2, within(0.01));
    assertThat(edges[1] / (pairs * 3 / 4)).isCloseTo(0.02, within(0.002));
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void everyKindOverlapsAsAskedAndIgnoresTheThreadCount(Kind kind) {
    Simulation design =
        Simulation.defaults().withKind(kind).withVariables(20).withRows(130).withOverlap(0.15);
    SimulatedData one = design.draw(RUN);
    assertThat(one.table().names())
        .filteredOn(name -> one.communities().communitiesOf(name).size() == 2)
        .hasSize(3);
    assertThat(design.draw(RUN.withThreads(3)).table().columns())
        .usingRecursiveComparison()
        .isEqualTo(one.table().columns());
  }

  @Test
  void aGraphWithoutEdgesIsOrdinaryAndImpossibleDesignsAreRefused() {
    SimulatedData data = TWO_JOINED.withDensityInside(0).draw(RUN);
    assertThat(data.edges()).isEmpty();
    assertThat(meanProduct(data)).isCloseTo(0, within(0.04));
    assertThatThrownBy(() -> TWO_JOINED.withOverlap(0.5).draw(RUN))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("2 communities");
    assertThatThrownBy(() -> TWO_JOINED.withRows(2_000_000_000).withVariables(9999).draw(RUN))
        .hasMessageContaining("GB");
  }

  private static double meanProduct(SimulatedData data) {
    double[] x = values(data, 0);
    double[] y = values(data, 1);
    double sum = 0;
    for (int row = 0; row < x.length; row++) {
      sum += x[row] * y[row];
    }
    return sum / x.length;
  }

  private static double[] values(SimulatedData data, int variable) {
    return ((Column.Numeric) data.table().columns().get(variable)).toArray();
  }
}
