package org.latens.network.internal.result;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
import org.latens.network.CommunityEvidence;
import org.latens.network.Edge;
import org.latens.network.Family;
import org.latens.network.Membership;
import org.latens.network.Method;
import org.latens.network.Network;
import org.latens.network.Variable;

record FittedNetwork(
    Method method,
    long samples,
    List<Variable> variables,
    List<Edge> keptEdges,
    int communityCount,
    List<Membership> memberships,
    Map<String, Integer> positions,
    List<CommunityEvidence> evidence,
    boolean converged,
    List<String> notices,
    Map<String, Object> summary)
    implements Network {

  record FittedVariable(
      String name,
      Family family,
      String description,
      List<String> levels,
      long missing,
      double strength,
      double bridgeStrength)
      implements Variable {}

  record FittedMembership(
      String variable,
      OptionalInt community,
      List<Integer> alsoIn,
      List<Double> shares,
      OptionalDouble stability)
      implements Membership {}

  record Score(int communities, double score) implements CommunityEvidence {}

  @Override
  public List<Edge> edges(double minProbability) {
    Arguments.between("min-probability", minProbability, 0, 1);
    return keptEdges.stream().filter(e -> e.probability().orElse(1) >= minProbability).toList();
  }

  @Override
  public Membership membership(String variable) {
    Integer position = positions.get(variable);
    return memberships.get(
        position != null
            ? position
            : Names.require("variable", variable, variables.stream().map(Variable::name).toList()));
  }

  @Override
  public String toString() {
    return "Network of %s variables, %s edges and %s communities"
        .formatted(variables.size(), edges().size(), communityCount);
  }
}
