package org.latens.network.internal.centrality;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.latens.network.Centrality;
import org.latens.network.Family;
import org.latens.network.internal.Link;
import org.latens.network.internal.data.Node;

/** Measures some nodes under any weights, with their communities and groups held fixed. */
public final class Centralities implements Serializable {
  private static final long serialVersionUID = 1;

  /** Shortest paths take time that is cubic in the nodes. */
  public static final int MOST_NODES_FOR_PATHS = 1000;

  private final boolean[] signed;
  private final int[] communities;

  /** Empty if the user gave none. */
  private final int[] groups;

  private final boolean hasPaths;

  /**
   * Prepares for these nodes.
   *
   * @param communities each node's main community, or -1
   * @param groups the user's own, by variable, with the main one first
   */
  public Centralities(
      List<Node> nodes, int[] communities, Map<String, List<String>> groups, int mostForPaths) {
    signed = new boolean[nodes.size()];
    this.communities = communities;
    this.groups = new int[groups.isEmpty() ? 0 : nodes.size()];
    hasPaths = nodes.size() <= mostForPaths;
    Map<String, Integer> numbers = new HashMap<>();
    for (int node = 0; node < signed.length; node++) {
      signed[node] = nodes.get(node).family() != Family.CATEGORICAL;
    }
    for (int node = 0; node < this.groups.length; node++) {
      List<String> own = groups.getOrDefault(nodes.get(node).name(), List.of());
      own.forEach(name -> numbers.putIfAbsent(name, numbers.size()));
      this.groups[node] = own.isEmpty() ? -1 : numbers.getOrDefault(own.get(0), -1);
    }
  }

  /** Each node's values. Closeness is NaN outside the largest connected part. */
  public EnumMap<Centrality, double[]> of(List<Link> links) {
    List<Link> withSign = new ArrayList<>(links);
    withSign.removeIf(link -> !signed[link.from()] || !signed[link.to()]);
    int[] apart = new int[signed.length];
    Arrays.setAll(apart, node -> node);
    EnumMap<Centrality, double[]> values = new EnumMap<>(Centrality.class);
    values.put(Centrality.STRENGTH, across(apart, links, true));
    values.put(Centrality.EXPECTED_INFLUENCE, across(apart, withSign, false));
    values.put(Centrality.BRIDGE_STRENGTH, across(communities, links, true));
    values.put(Centrality.BRIDGE_INFLUENCE, across(communities, withSign, false));
    if (groups.length > 0) {
      values.put(Centrality.GROUP_BRIDGE_STRENGTH, across(groups, links, true));
      values.put(Centrality.GROUP_BRIDGE_INFLUENCE, across(groups, withSign, false));
    }
    if (hasPaths) {
      ShortestPaths paths = new ShortestPaths(signed.length, links);
      values.put(Centrality.CLOSENESS, paths.closeness());
      values.put(Centrality.BETWEENNESS, paths.betweenness());
    }
    return values;
  }

  /** As {@link #of}, for a refit or a permutation, in which a node that is cut off has 0. */
  public EnumMap<Centrality, double[]> again(List<Link> links) {
    EnumMap<Centrality, double[]> values = of(links);
    values.values().forEach(own -> Arrays.setAll(own, j -> Double.isNaN(own[j]) ? 0 : own[j]));
    return values;
  }

  public static boolean canBeNegative(Centrality centrality) {
    return switch (centrality) {
      case EXPECTED_INFLUENCE, BRIDGE_INFLUENCE, GROUP_BRIDGE_INFLUENCE -> true;
      case STRENGTH, BRIDGE_STRENGTH, GROUP_BRIDGE_STRENGTH, CLOSENESS, BETWEENNESS -> false;
    };
  }

  /** The sums of each node's weights to the members of other parts than its own. */
  private static double[] across(int[] parts, List<Link> links, boolean absolute) {
    double[] sums = new double[parts.length];
    for (Link link : links) {
      int from = parts[link.from()];
      int to = parts[link.to()];
      double weight = from == to ? 0 : absolute ? Math.abs(link.weight()) : link.weight();
      sums[link.from()] += to >= 0 ? weight : 0;
      sums[link.to()] += from >= 0 ? weight : 0;
    }
    return sums;
  }
}
