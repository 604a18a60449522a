package org.latens.network.internal.community;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.internal.Rng;
import org.latens.network.internal.community.Consolidation.Count;

class ConsolidationTest {
  /** Four cliques of six, of which the block model has lumped the first two together. */
  private static final int[] LUMPED =
      IntStream.range(0, 24).map(a -> Math.max(0, a / 6 - 1)).toArray();

  private static double cliques(int a, int b) {
    return a / 6 == b / 6 ? 1 : 0.02;
  }

  @Test
  void aBlockWithWeaklyTiedPartsIsSplitOnlyIfTheCountIsFree() {
    Affinity graph = graph(24, ConsolidationTest::cliques);
    assertThat(revise(graph, LUMPED, Count.FREE))
        .isEqualTo(IntStream.range(0, 24).map(a -> a / 6).toArray());
    assertThat(Arrays.stream(revise(graph, LUMPED, Count.LOWER)).distinct()).hasSize(3);
    assertThat(Arrays.stream(revise(graph, LUMPED, Count.KEEP)).distinct()).hasSize(3);
  }

  @Test
  void aLonePairOrNodeDoesNotBecomeACommunity() {
    Affinity graph =
        graph(
            27,
            (a, b) ->
                Math.max(a, b) < 24 ? cliques(a, b) : a + b == 49 && a > 23 && b > 23 ? 1 : 0);
    int[] blocks = Arrays.copyOf(LUMPED, 27);
    Arrays.fill(blocks, 24, 27, 2);
    assertThat(revise(graph, blocks, Count.FREE))
        .isEqualTo(IntStream.range(0, 27).map(a -> Math.min(3, a / 6)).toArray());
  }

  @Test
  void sharedNeighboursAddTheTwoStepWalk() {
    ToDoubleBiFunction<Integer, Integer> weight = (a, b) -> a.equals(b) ? 0 : (a + b) % 3;
    Affinity wider = graph(7, weight).withSharedNeighbours();
    for (int a = 0; a < 7; a++) {
      assertThat(wider.neighbours[a]).hasSize(6);
      for (int i = 0; i < 6; i++) {
        int b = wider.neighbours[a][i];
        double expected = weight.applyAsDouble(a, b);
        for (int c = 0; c < 7; c++) {
          int via = c;
          double strength =
              IntStream.range(0, 7).mapToDouble(d -> weight.applyAsDouble(via, d)).sum();
          expected += weight.applyAsDouble(a, c) * weight.applyAsDouble(c, b) / strength;
        }
        assertThat(wider.weights[a][i]).isCloseTo(expected, within(1e-12));
      }
    }
  }

  private static int[] revise(Affinity graph, int[] blocks, Count rule) {
    int[] revised = Consolidation.of(graph, blocks, rule, Rng.of(1, "test"));
    Louvain.renumber(revised);
    return revised;
  }

  private static Affinity graph(int nodes, ToDoubleBiFunction<Integer, Integer> weight) {
    Affinity graph = new Affinity(new int[nodes][], new double[nodes][]);
    for (int node = 0; node < nodes; node++) {
      int a = node;
      graph.neighbours[a] =
          IntStream.range(0, nodes).filter(b -> b != a && weight.applyAsDouble(a, b) > 0).toArray();
      graph.weights[a] =
          Arrays.stream(graph.neighbours[a]).mapToDouble(b -> weight.applyAsDouble(a, b)).toArray();
    }
    return graph;
  }
}
