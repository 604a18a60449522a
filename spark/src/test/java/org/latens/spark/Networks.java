package org.latens.spark;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.latens.network.Edge;
import org.latens.network.Network;

/** Compares two networks. */
public final class Networks {
  private Networks() {}

  /** The largest difference in an edge's weight; infinite unless both have the same edges. */
  public static double weightGap(Network one, Network other) {
    Map<List<String>, Double> first = weights(one);
    Map<List<String>, Double> second = weights(other);
    if (first.isEmpty() || !first.keySet().equals(second.keySet())) {
      return Double.POSITIVE_INFINITY;
    }
    return first.keySet().stream()
        .mapToDouble(pair -> Math.abs(first.get(pair) - second.get(pair)))
        .max()
        .orElseThrow();
  }

  /** Every number of the edges and the memberships, in a form that can be compared. */
  public static List<List<?>> contents(Network network) {
    Stream<List<?>> edges =
        network.edges().stream()
            .map(e -> List.of(e.from(), e.to(), e.weight(), e.probability(), e.stability()));
    Stream<List<?>> members =
        network.memberships().stream()
            .map(m -> List.of(m.variable(), m.community(), m.alsoIn(), m.shares(), m.stability()));
    return Stream.concat(edges, members).toList();
  }

  private static Map<List<String>, Double> weights(Network network) {
    return network.edges().stream()
        .collect(Collectors.toMap(edge -> List.of(edge.from(), edge.to()), Edge::weight));
  }
}
