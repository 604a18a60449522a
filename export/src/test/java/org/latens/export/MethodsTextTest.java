package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;

class MethodsTextTest {
  private static final NetworkLearner LEARNER = NetworkLearner.defaults();

  @TempDir Path folder;

  private String methods(Network network) throws IOException {
    ResultFolder.of(network).writeTo(folder);
    return Files.readString(folder.resolve("methods.md"));
  }

  @Test
  void withoutEdgesItClaimsNoCommunitiesAndNoCentralities() throws IOException {
    Table apart =
        Table.of(List.of("a", "b", "c"), new double[][] {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    Network network = LEARNER.withResamples(6).fitCorrelations(apart, 300, Samples.RUN);

    assertThat(methods(network))
        .contains("This gave no edge. No community was found.")
        .doesNotContain("Louvain", "to be false", "Strength", "stability coefficient");
  }

  @Test
  void itSaysWhenTheResamplesRejectTheCommunities() throws IOException {
    assertThat(methods(RingNetwork.of(8, 4).withMembershipStability(0.4)))
        .contains("The subsamples do not support these communities: 0 of 8 variables kept");
    assertThat(methods(RingNetwork.of(8, 4).withResamples()))
        .contains("8 of 8 variables kept their community")
        .doesNotContain("do not support");
  }

  @Test
  void aColumnsNameIsNoMarkup() throws IOException {
    List<String> names = List.of("a", "b", "<i>*_x_y");
    Rng rng = Rng.of(1, "rows");
    double[][] rows = new double[50][3];
    Arrays.stream(rows).forEach(row -> Arrays.setAll(row, j -> rng.nextGaussian()));

    assertThat(
            methods(
                LEARNER
                    .withCovariates(names.subList(2, 3))
                    .fit(Table.of(names, rows), Samples.RUN)))
        .contains("adjusted for \\<i>\\*\\_x_y.");
  }
}
