package org.latens.network.internal.centrality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.latens.network.internal.Link;

class ShortestPathsTest {
  /** The values are those of centrality_auto() in qgraph 1.9.3. */
  @Test
  void tiedPathsAndSeparatePartsAreAsInQgraph() {
    ShortestPaths paths =
        new ShortestPaths(
            9,
            List.of(
                Link.of(0, 1, .5),
                Link.of(1, 2, -.5),
                Link.of(2, 3, .5),
                Link.of(0, 3, .5),
                Link.of(3, 4, .25),
                Link.of(0, 4, .05),
                Link.of(4, 5, .4),
                Link.of(0, 2, .25),
                Link.of(6, 7, .3),
                Link.of(7, 8, 0)));

    assertThat(paths.betweenness())
        .containsExactly(
            new double[] {1.5, 0.3333333, 1.5, 6.3333333, 4, 0, 0, 0, 0}, within(1e-7));
    assertThat(Arrays.copyOf(paths.closeness(), 6))
        .containsExactly(
            new double[] {0.04444444, 0.03773585, 0.04444444, 0.05405405, 0.03773585, 0.02739726},
            within(1e-8));
    assertThat(Arrays.stream(paths.closeness()).skip(6)).allMatch(value -> value.isNaN());
  }
}
