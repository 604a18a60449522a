package org.latens.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.latens.core.internal.Names;
import org.latens.network.Centrality;
import org.latens.network.Edge;
import org.latens.network.Level;
import org.latens.network.Membership;
import org.latens.network.Network;
import org.latens.network.Variable;

/** A network in the form that the reports' {@code network/model.js} reads. */
final class GraphData {
  /** The scripts and styles of the interactive graph. */
  static final List<String> PARTS =
      Page.parts(
          "network",
          "network.css",
          "model.js",
          "layout.js",
          "name-placement.js",
          "routing.js",
          "arrows.js",
          "drawing.js",
          "key.js",
          "gestures.js",
          "graph-view.js",
          "community-map.js",
          "side-panel.js",
          "controls.js",
          "explorer.js");

  private static final double LOWEST_CUT = 0.05;

  /** About 7 MB of the page. */
  private static final int MOST_EDGES = 250_000;

  private GraphData() {}

  /** The data for a graph that opens at the probability {@code cut} and calls a node a noun. */
  static Map<String, Object> of(Network network, double cut, String noun) {
    List<Edge> listed = network.edges(cut);
    double lowestCut = Math.min(cut, LOWEST_CUT);
    List<Edge> edges = network.edges(lowestCut);
    while (edges.size() > MOST_EDGES && lowestCut < cut) {
      lowestCut = Math.min(cut, Numbers.rounded(lowestCut + LOWEST_CUT, 2));
      edges = network.edges(lowestCut);
    }
    boolean resampled = NetworkFiles.isResampled(network);
    List<Variable> variables = network.variables();
    List<Membership> memberships = network.memberships();
    Map<String, Integer> positions =
        Names.positions(variables.stream().map(Variable::name).toList());
    return new Fields()
        .put("noun", noun)
        .put("method", network.method())
        .put("rows", network.samples())
        .put("converged", network.converged())
        .put("communities", network.communityCount())
        .put("resampled", resampled)
        .put("hasProbabilities", edges.stream().anyMatch(edge -> edge.probability().isPresent()))
        .put("cut", cut)
        .put("lowestCut", lowestCut)
        .put("listedEdges", listed.size())
        .put("omittedEdges", Math.max(0, edges.size() - MOST_EDGES))
        .put(
            "evidence",
            network.evidence().stream()
                .map(
                    tried ->
                        List.<Number>of(
                            tried.communities(), tried.score(), Numbers.orNaN(tried.merit())))
                .toList())
        .put(
            "levels",
            network.levels().stream().map(level -> level(network, level, cut, positions)).toList())
        .put(
            "variables",
            IntStream.range(0, variables.size())
                .mapToObj(k -> variable(variables.get(k), memberships.get(k)))
                .toList())
        .put(
            "edges",
            edges.stream().limit(MOST_EDGES).map(edge -> edge(edge, positions, resampled)).toList())
        .put(
            "time",
            network
                .dynamics()
                .map(found -> TimeData.of(found, Math.min(cut, LOWEST_CUT), positions))
                .orElse(Map.of()))
        .toMap();
  }

  private static Map<String, Object> variable(Variable variable, Membership membership) {
    List<Double> shares = membership.shares();
    List<List<Number>> memberships =
        IntStream.concat(
                membership.community().stream(),
                membership.alsoIn().stream().mapToInt(Integer::intValue))
            .mapToObj(number -> List.<Number>of(number, Numbers.rounded(shares.get(number - 1), 3)))
            .toList();
    Fields fields = new Fields();
    Fields intervals = new Fields();
    for (Centrality centrality : Centrality.values()) {
      String name = centrality.toString();
      variable
          .centrality(centrality)
          .ifPresent(value -> fields.put(name, Numbers.shortened(value)));
      variable.interval(centrality).ifPresent(range -> intervals.put(name, ends(range)));
    }
    variable
        .predictabilityInterval()
        .ifPresent(range -> intervals.put("predictability", ends(range)));
    return fields
        .put("name", variable.name())
        .put("type", variable.family())
        .put("description", variable.description())
        .put("predictability", Numbers.shortened(Numbers.orNaN(variable.predictability())))
        .put("intervals", intervals.toMap())
        .put("stability", Numbers.rounded(Numbers.orNaN(membership.stability()), 3))
        .put("memberships", memberships)
        .toMap();
  }

  private static List<Double> ends(Edge.Interval range) {
    return List.of(Numbers.shortened(range.lower()), Numbers.shortened(range.upper()));
  }

  /** Its {@code numbers} are the variables' communities, with 0 for none. */
  private static Map<String, Object> level(
      Network network, Level level, double cut, Map<String, Integer> positions) {
    List<Integer> numbers =
        network.variables().stream().map(each -> level.community(each.name()).orElse(0)).toList();
    return new Fields()
        .put("isMain", level.isMain())
        .put("count", level.communityCount())
        .put("numbers", numbers)
        .put(
            "places",
            numbers.size() <= Layout.MOST_VARIABLES ? Layout.of(network, level, cut) : List.of())
        .put("bridges", level.isMain() ? List.of() : bridges(network, numbers, positions))
        .toMap();
  }

  /** Each variable's bridge strength and bridge influence between a level's communities. */
  private static List<List<Double>> bridges(
      Network network, List<Integer> numbers, Map<String, Integer> positions) {
    double[][] sums = new double[numbers.size()][2];
    for (Edge edge : network.edges(0)) {
      int[] ends = {positions.getOrDefault(edge.from(), -1), positions.getOrDefault(edge.to(), -1)};
      for (int side = 0; side < 2; side++) {
        int other = numbers.get(ends[1 - side]);
        if (other > 0 && other != numbers.get(ends[side])) {
          sums[ends[side]][0] += Math.abs(edge.weight());
          sums[ends[side]][1] += edge.signed() ? edge.weight() : 0;
        }
      }
    }
    return Arrays.stream(sums)
        .map(own -> List.of(Numbers.shortened(own[0]), Numbers.shortened(own[1])))
        .toList();
  }

  /** From, to, weight, probability, 1 if signed; then stability and interval if resampled. */
  static List<Number> edge(Edge edge, Map<String, Integer> positions, boolean resampled) {
    List<Number> fields = new ArrayList<>(resampled ? 8 : 5);
    fields.add(Objects.requireNonNull(positions.get(edge.from())));
    fields.add(Objects.requireNonNull(positions.get(edge.to())));
    fields.add(Numbers.shortened(edge.weight()));
    fields.add(Numbers.probability(Numbers.orNaN(edge.probability())));
    fields.add(edge.signed() ? 1 : 0);
    if (resampled) {
      fields.add(Numbers.rounded(Numbers.orNaN(edge.stability()), 3));
      fields.add(NetworkFiles.lower(edge));
      fields.add(NetworkFiles.upper(edge));
    }
    return fields;
  }
}
