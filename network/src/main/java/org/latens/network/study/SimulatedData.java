package org.latens.network.study;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.latens.core.Table;

/** A simulated table with the answer that a method should find in it. Immutable. */
public final class SimulatedData {
  private final Table table;
  private final Map<Pair, Double> weights = new LinkedHashMap<>();
  private final Map<String, String> types = new LinkedHashMap<>();
  private final Cover communities;

  SimulatedData(Table table, PlantedGraph graph, List<Marginal> marginals, double coupling) {
    this.table = table;
    List<String> names = table.names();
    Map<String, List<Integer>> memberships = new LinkedHashMap<>();
    for (int a = 0; a < names.size(); a++) {
      types.put(names.get(a), marginals.get(a).family());
      memberships.put(names.get(a), Arrays.stream(graph.communities(a)).boxed().toList());
      int[] neighbours = graph.neighbours(a);
      for (int k = 0; k < neighbours.length; k++) {
        int b = neighbours[k];
        boolean signed = marginals.get(a).ordered() && marginals.get(b).ordered();
        if (a < b) {
          weights.put(
              Pair.of(names.get(a), names.get(b)), coupling * (signed ? graph.signs(a)[k] : 1));
        }
      }
    }
    this.communities = Cover.ofMemberships(memberships);
  }

  public Table table() {
    return table;
  }

  /** The true edges, in the order of their names. */
  public List<Pair> edges() {
    return List.copyOf(weights.keySet());
  }

  /**
   * The pair's true coupling, or 0 if it has no edge. For Gaussian data it is the partial
   * correlation. An edge of a categorical variable has no sign and is given as positive.
   */
  public double weight(Pair pair) {
    return weights.getOrDefault(pair, 0.0);
  }

  /** The true communities. */
  public Cover communities() {
    return communities;
  }

  /** Each column's type: gaussian, rank, binary, poisson or categorical. */
  public Map<String, String> types() {
    return Collections.unmodifiableMap(types);
  }
}
