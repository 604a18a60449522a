package org.latens.network.internal.em;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.internal.Rng;
import org.latens.network.internal.community.Cover;
import org.latens.network.internal.selection.Pairs;

class BlockModelTest {
  private static final Map<Long, Double> TRIANGLE =
      Map.of(Pairs.code(0, 1), 1.0, Pairs.code(1, 2), 0.3, Pairs.code(0, 2), 1.0);

  private final Rng rng = Rng.of(1, "block model");

  /** Draws everything from q and averages log p - log q, written straight from the model. */
  @Test
  void theElboMatchesMonteCarlo() {
    Graph graph = new Graph(4, new TreeMap<>(TRIANGLE));
    double[][] dirichlets = {{4, 1, 2}, {2, 3, 1}, {5, 2, 2}, {1, 2, 6}};
    double[][] betas = {{5, 3}, {2, 4}, {3, 3}};
    double[][] apart = new double[4][];
    Arrays.setAll(apart, a -> new double[] {0.2, 0.3, 0.5});
    BlockState state = new BlockState(graph, new Prior(0.7, 2, 3, 0.05), dirichlets, betas, apart);
    int draws = 60_000;
    double[] values = IntStream.range(0, draws).mapToDouble(i -> logRatio(state)).toArray();
    double mean = Arrays.stream(values).average().orElseThrow();
    double error = Math.sqrt(Arrays.stream(values).map(v -> (v - mean) * (v - mean)).sum()) / draws;
    assertThat(error).isLessThan(0.02);
    assertThat(state.elbo).isCloseTo(mean, within(4 * error));
  }

  private double logRatio(BlockState state) {
    Prior prior = state.prior;
    double[] alpha = {prior.concentration(), prior.concentration(), prior.concentration()};
    double[] eta = {prior.edges(), prior.gaps()};
    double[][] pi = Arrays.stream(state.dirichlets).map(this::dirichlet).toArray(double[][]::new);
    double[][] beta = Arrays.stream(state.betas).map(this::dirichlet).toArray(double[][]::new);
    double sum = 0;
    for (int k = 0; k < beta.length; k++) {
      sum += logDensity(eta, beta[k]) - logDensity(state.betas[k], beta[k]);
    }
    for (int a = 0; a < pi.length; a++) {
      sum += logDensity(alpha, pi[a]) - logDensity(state.dirichlets[a], pi[a]);
      for (int b = 0; b < a; b++) {
        double y = TRIANGLE.getOrDefault(Pairs.code(a, b), 0.0);
        double[] q = indicators(state, a, b, y);
        int cell = categorical(q);
        double r = cell / 3 == cell % 3 ? beta[cell % 3][0] : prior.across();
        sum += Math.log(pi[a][cell / 3] * pi[b][cell % 3] / q[cell]);
        sum += y * Math.log(r) + (1 - y) * Math.log(1 - r);
      }
    }
    return sum;
  }

  private static double[] indicators(BlockState state, int a, int b, double y) {
    double[] q = new double[9];
    for (int cell = 0; cell < q.length; cell++) {
      int k = cell / 3;
      int l = cell % 3;
      double[] beta = state.betas[k];
      double logEdge =
          k == l
              ? y * Digamma.value(beta[0])
                  + (1 - y) * Digamma.value(beta[1])
                  - Digamma.value(beta[0] + beta[1])
              : y * Math.log(state.prior.across()) + (1 - y) * Math.log(1 - state.prior.across());
      double logShares =
          Digamma.value(state.dirichlets[a][k]) + Digamma.value(state.dirichlets[b][l]);
      q[cell] = y > 0 ? Math.exp(logShares + logEdge) : state.apart[a][k] * state.apart[b][l];
    }
    double total = Arrays.stream(q).sum();
    return Arrays.stream(q).map(value -> value / total).toArray();
  }

  private int categorical(double[] probabilities) {
    double left = rng.nextDouble();
    int cell = 0;
    while (cell < probabilities.length - 1 && left > probabilities[cell]) {
      left -= probabilities[cell++];
    }
    return cell;
  }

  /** Whole shapes only: a gamma variable is then a sum of exponentials. */
  private double[] dirichlet(double[] shapes) {
    double[] gammas = new double[shapes.length];
    for (int k = 0; k < shapes.length; k++) {
      for (int i = 0; i < shapes[k]; i++) {
        gammas[k] -= Math.log(rng.nextDouble());
      }
    }
    BlockState.normalise(gammas);
    return gammas;
  }

  private static double logDensity(double[] shapes, double[] point) {
    double total = 0;
    double sum = 0;
    for (int k = 0; k < shapes.length; k++) {
      total += shapes[k];
      sum += (shapes[k] - 1) * Math.log(point[k]) - LogGamma.value(shapes[k]);
    }
    return sum + LogGamma.value(total);
  }

  @ParameterizedTest
  @CsvSource({"60, 3, 0.5, 0.02", "40, 5, 0.2, 0.2", "12, 2, 1, 1", "12, 2, 1, 0", "9, 3, 0, 0"})
  void theElboNeverFalls(int nodes, int blocks, double inside, double across) {
    Graph graph = planted(nodes, blocks, inside, across);
    Cover start = partlyWrong(nodes, blocks);
    List<Double> trace = new ArrayList<>();
    EStep.fit(graph, Prior.of(graph, start), start, trace::add);
    assertThat(trace).hasSizeGreaterThan(2).allMatch(Double::isFinite);
    for (int i = 1; i < trace.size(); i++) {
      assertThat(trace.get(i)).isGreaterThan(trace.get(i - 1) - 1e-8);
    }
  }

  @Test
  void misplacedNodesFindTheirBlocks() {
    Graph graph = planted(90, 3, 0.4, 0.01);
    Cover start = partlyWrong(90, 3);
    BlockState state = EStep.fit(graph, Prior.of(graph, start), start, elbo -> {});
    Cover found = EStep.cover(state, new TreeMap<>());
    assertThat(IntStream.range(0, 90)).allMatch(a -> found.main(a) == a % 3);
  }

  @Test
  void aRepeatedPartitionEndsTheRounds() {
    List<Integer> one = List.of(0, 0, 1);
    List<Integer> other = List.of(0, 1, 1);
    assertThat(EmEstimator.period(List.of(one, other))).isZero();
    assertThat(EmEstimator.period(List.of(one, other, other))).isEqualTo(1);
    assertThat(EmEstimator.period(List.of(one, other, one))).isEqualTo(2);
  }

  private Graph planted(int nodes, int blocks, double inside, double across) {
    TreeMap<Long, Double> links = new TreeMap<>();
    for (int b = 0; b < nodes; b++) {
      for (int a = 0; a < b; a++) {
        if (rng.nextDouble() < (a % blocks == b % blocks ? inside : across)) {
          links.put(Pairs.code(a, b), Math.min(1, 0.2 + 2 * rng.nextDouble()));
        }
      }
    }
    return new Graph(nodes, links);
  }

  private static Cover partlyWrong(int nodes, int blocks) {
    int[][] memberships = new int[nodes][];
    Arrays.setAll(memberships, a -> new int[] {(a % 7 == 0 ? a + 1 : a) % blocks});
    return new Cover(memberships, new double[nodes][blocks], new TreeMap<>());
  }
}
