package org.latens.network.internal.em;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.Run;
import org.latens.network.Method;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.CommunityScores;
import org.latens.network.study.Cover;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;

class PapersSimulationTest {
  /** The empty graph has about 530 wrong pairs, and random labels a Rand index of 0.625. */
  @ParameterizedTest
  @CsvSource({"EM, 330, 0.84", "LASSO, 330, 0.84", "GLASSO, 400, 0.78"})
  void thePenalisedMethodsFindEdgesAndBlocks(Method method, double mostWrong, double leastRand) {
    int seeds = 3;
    double wrong = 0;
    double rand = 0;
    for (int seed = 1; seed <= seeds; seed++) {
      Run run = Run.defaults().withSeed(seed).withThreads(1);
      SimulatedData data = Simulation.paperGaussian().withRows(256).draw(run);
      Network found =
          NetworkLearner.defaults().withMethod(method).withCommunities(4).fit(data.table(), run);
      wrong += (double) EdgeScores.of(Pair.edgesOf(found), data.edges()).wrongPairs();
      rand += CommunityScores.of(Cover.of(found), data.communities()).rand();
    }
    assertThat(wrong / seeds).isLessThan(mostWrong);
    assertThat(rand / seeds).isGreaterThan(leastRand);
  }
}
