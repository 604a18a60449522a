package org.latens.bench.network;

import java.util.ArrayList;
import java.util.List;
import org.latens.bench.claims.Claim;
import org.latens.bench.claims.Finding;
import org.latens.core.Run;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.Edge;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.Variable;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;

/** Intervals from resampling, and predictability, against the values that generated the rows. */
final class IntervalClaims {
  private IntervalClaims() {}

  static List<Finding> of(NetworkRecipe recipe, long seed, Run run) {
    SimulatedData truth = recipe.latent(seed);
    Network network =
        NetworkLearner.defaults()
            .withResamples(ReplicationClaims.RESAMPLES)
            .fit(recipe.draw(seed).table(), run);
    List<Finding> findings = new ArrayList<>();
    for (Edge edge : network.edges()) {
      double weight = truth.weight(Pair.of(edge.from(), edge.to()));
      findings.add(covers(Claim.EDGE_INTERVALS, edge.interval().orElseThrow(), weight));
    }
    Weights weights = Weights.of(truth);
    double[] strengths = weights.strengths();
    double[] variances = Cholesky.of(weights.precision()).inverseDiagonal();
    for (int j = 0; j < strengths.length; j++) {
      Variable variable = network.variables().get(j);
      findings.add(
          covers(
              Claim.STRENGTH_INTERVALS, variable.strengthInterval().orElseThrow(), strengths[j]));
      if (recipe.isContinuous()) {
        double explained = 1 - 1 / variances[j];
        findings.add(
            Claim.PREDICTABILITY.against(variable.predictability().orElseThrow(), explained));
      }
    }
    return Finding.means(findings);
  }

  private static Finding covers(Claim claim, Edge.Interval interval, double truth) {
    boolean inside = interval.lower() <= truth && truth <= interval.upper();
    return claim.found(inside ? 1 : 0);
  }
}
