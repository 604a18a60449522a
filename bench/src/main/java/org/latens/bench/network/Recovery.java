package org.latens.bench.network;

import org.latens.core.Run;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.CommunityScores;
import org.latens.network.study.Cover;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;

/** How well a simulation is recovered, as means over its seeds. */
record Recovery(
    double wrongPairs,
    double edgeF1,
    double falseShare,
    double claimed,
    double rand,
    double adjustedRand,
    double communities,
    double overlapF1) {

  /** Draws the design at seeds 1 to {@code seeds}, and fits each with {@code run}. */
  static Recovery of(Simulation design, NetworkLearner learner, int seeds, Run run) {
    double[] means = new double[8];
    for (int seed = 1; seed <= seeds; seed++) {
      SimulatedData truth = design.draw(run.withSeed(seed));
      double[] scores = scores(learner.fit(truth.table(), run), truth);
      for (int i = 0; i < means.length; i++) {
        means[i] += scores[i] / seeds;
      }
    }
    return new Recovery(
        means[0], means[1], means[2], means[3], means[4], means[5], means[6], means[7]);
  }

  private static double[] scores(Network network, SimulatedData truth) {
    EdgeScores edges = EdgeScores.of(Pair.edgesOf(network), truth.edges());
    CommunityScores communities = CommunityScores.of(Cover.of(network), truth.communities());
    return new double[] {
      edges.wrongPairs(),
      edges.f1(),
      (edges.foundEdges() - edges.correctEdges()) / Math.max(1.0, edges.foundEdges()),
      network.edges().stream()
          .mapToDouble(e -> 1 - e.probability().orElseThrow())
          .average()
          .orElse(0),
      communities.rand(),
      communities.adjustedRand(),
      network.communityCount(),
      communities.overlapF1()
    };
  }
}
