package org.latens.network.internal.result;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.latens.core.Notice;
import org.latens.network.Centrality;
import org.latens.network.CommunityEvidence;
import org.latens.network.Dynamics;
import org.latens.network.Edge;
import org.latens.network.Family;
import org.latens.network.Level;
import org.latens.network.Membership;
import org.latens.network.Network;
import org.latens.network.Variable;
import org.latens.network.internal.Link;
import org.latens.network.internal.Settings;
import org.latens.network.internal.centrality.Predictability;
import org.latens.network.internal.community.Cover;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Node;
import org.latens.network.internal.estimate.Estimate;
import org.latens.network.internal.resample.Stability;

/** Turns a method's estimate into the public result: names, order, numbering and strengths. */
public final class Assembly {
  private final Design design;
  private final Estimate estimate;
  private final Map<Centrality, double[]> centralities;
  private final Optional<Stability> stability;
  private final List<Predictability.Share> predictability;
  private final Cover cover;

  /** The communities that have members, largest first. */
  private final List<Integer> bySize;

  public Assembly(
      Design design,
      Estimate estimate,
      Map<Centrality, double[]> centralities,
      Optional<Stability> stability,
      List<Predictability.Share> predictability) {
    this.predictability = predictability;
    this.design = design;
    this.estimate = estimate;
    this.centralities = centralities;
    this.stability = stability;
    this.cover = estimate.cover();
    bySize = bySize(cover::of);
  }

  /** The communities that have members, largest first, given each node's. */
  private List<Integer> bySize(IntFunction<int[]> communitiesOf) {
    Map<Integer, Integer> sizes = new LinkedHashMap<>();
    for (int node = 0; node < cover.nodes(); node++) {
      Arrays.stream(communitiesOf.apply(node)).forEach(k -> sizes.merge(k, 1, Integer::sum));
    }
    return sizes.entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> -entry.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The number of communities that have members. */
  public int communityCount() {
    return bySize.size();
  }

  /** The result, with its variables in the order of {@code names}. */
  public Network toNetwork(
      List<String> names,
      long samples,
      Optional<FittedDynamics> dynamics,
      Settings settings,
      long seed,
      List<Notice> notices) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    names.forEach(name -> positions.put(name, positions.size()));
    Variable[] variables = new Variable[names.size()];
    Membership[] memberships = new Membership[names.size()];
    List<Variable> byNode = variables();
    for (int node = 0; node < byNode.size(); node++) {
      int position = positions.getOrDefault(byNode.get(node).name(), -1);
      variables[position] = byNode.get(node);
      memberships[position] = membership(node);
    }
    List<CommunityEvidence> evidence = new ArrayList<>();
    cover
        .evidence()
        .forEach(
            (count, support) ->
                evidence.add(
                    new FittedNetwork.Score(count, support.evidence(), optional(support.merit()))));
    List<Edge> edges = edges();
    List<Contrasts> contrasts = new ArrayList<>();
    stability.ifPresent(
        found ->
            contrasts.addAll(contrasts(design.nodes(), estimate.links(), centralities, found)));
    dynamics.ifPresent(found -> contrasts.addAll(found.contrasts));
    List<Level> levels = cover.levels().stream().map(groups -> level(groups, positions)).toList();
    Function<Map<String, Object>, Network> withSummary =
        summary ->
            new FittedNetwork(
                settings.method(),
                samples,
                List.of(variables),
                edges,
                List.copyOf(contrasts),
                dynamics.map(Dynamics.class::cast),
                bySize.size(),
                List.of(memberships),
                positions,
                levels,
                List.copyOf(evidence),
                estimate.converged() && dynamics.map(found -> found.converged).orElse(true),
                List.copyOf(notices),
                summary);
    return withSummary.apply(
        Summary.of(
            withSummary.apply(Map.of()),
            design,
            settings,
            seed,
            estimate.details(),
            dynamics.map(found -> found.summary),
            stability));
  }

  private Level level(int[] groups, Map<String, Integer> positions) {
    boolean main = Arrays.equals(groups, cover.mains());
    List<Integer> order =
        main ? bySize : bySize(node -> groups[node] < 0 ? new int[0] : new int[] {groups[node]});
    Integer[] numbers = new Integer[groups.length];
    for (int node = 0; node < groups.length; node++) {
      int position = positions.getOrDefault(design.nodes().get(node).name(), -1);
      numbers[position] = order.indexOf(groups[node]) + 1;
    }
    return new FittedNetwork.FittedLevel(order.size(), main, List.of(numbers), positions);
  }

  private List<Edge> edges() {
    List<Link> links = estimate.links();
    return IntStream.range(0, links.size())
        .boxed()
        .sorted(
            Comparator.<Integer>comparingDouble(i -> -Math.abs(links.get(i).weight()))
                .thenComparingInt(i -> links.get(i).from())
                .thenComparingInt(i -> links.get(i).to()))
        .map(this::edge)
        .toList();
  }

  private Edge edge(int index) {
    Link link = estimate.links().get(index);
    Node from = design.nodes().get(link.from());
    Node to = design.nodes().get(link.to());
    if (!Double.isFinite(link.weight())) {
      throw new IllegalStateException(
          "the weight between \"%s\" and \"%s\" is not finite".formatted(from.name(), to.name()));
    }
    boolean signed = from.family() != Family.CATEGORICAL && to.family() != Family.CATEGORICAL;
    return new FittedEdge(
        from.name(),
        to.name(),
        signed ? link.weight() : Math.abs(link.weight()),
        signed,
        optional(link.probability()),
        optional(stability.map(s -> s.ofLink(index)).orElse(Double.NaN)),
        stability
            .map(s -> s.rangeOfLink(index, link.weight()))
            .map(range -> signed ? range : range.notNegative()));
  }

  private List<Variable> variables() {
    List<Variable> variables = new ArrayList<>();
    for (int a = 0; a < design.nodes().size(); a++) {
      Node node = design.nodes().get(a);
      Map<Centrality, Double> values = new EnumMap<>(Centrality.class);
      Map<Centrality, Edge.Interval> intervals = new EnumMap<>(Centrality.class);
      for (Map.Entry<Centrality, double[]> each : centralities.entrySet()) {
        double value = each.getValue()[a];
        if (!Double.isNaN(value)) {
          values.put(each.getKey(), value);
          if (stability.isPresent()) {
            intervals.put(each.getKey(), stability.get().rangeOf(each.getKey(), a, value));
          }
        }
      }
      variables.add(
          new FittedNetwork.FittedVariable(
              node.name(),
              node.family(),
              node.description(),
              node.levels(),
              node.missing(),
              values,
              intervals,
              optional(predictability.get(a).value()),
              predictability.get(a).interval().map(Edge.Interval.class::cast)));
    }
    return variables;
  }

  /** Static, so that the result keeps no hold on the data. */
  private static List<Contrasts> contrasts(
      List<Node> nodes,
      List<Link> links,
      Map<Centrality, double[]> centralities,
      Stability stability) {
    List<Contrasts> contrasts = new ArrayList<>();
    List<Contrasts.Item> edges = new ArrayList<>();
    for (Link link : links) {
      int index = edges.size();
      String name = nodes.get(link.from()).name() + "--" + nodes.get(link.to()).name();
      double probability = optional(link.probability()).orElse(1);
      edges.add(
          new Contrasts.Item(name, link.weight(), probability, () -> stability.weights(index)));
    }
    contrasts.add(new Contrasts("edge", edges, stability.share()));
    centralities.forEach(
        (centrality, values) -> {
          List<Contrasts.Item> variables =
              IntStream.range(0, values.length)
                  .mapToObj(
                      a ->
                          new Contrasts.Item(
                              nodes.get(a).name(),
                              values[a],
                              1,
                              () -> stability.values(centrality, a)))
                  .toList();
          contrasts.add(new Contrasts(centrality.toString(), variables, stability.share()));
        });
    return contrasts;
  }

  private Membership membership(int node) {
    int[] numbers = Arrays.stream(cover.of(node)).map(k -> bySize.indexOf(k) + 1).toArray();
    double total = bySize.stream().mapToDouble(k -> cover.share(node, k)).sum();
    Double zero = 0.0;
    List<Double> shares = new ArrayList<>();
    for (int community : bySize) {
      double share = cover.share(node, community);
      // One shared zero keeps a table of many variables and communities small.
      shares.add(numbers.length > 0 && share > 0 ? Double.valueOf(share / total) : zero);
    }
    return new FittedNetwork.FittedMembership(
        design.nodes().get(node).name(),
        numbers.length == 0 ? OptionalInt.empty() : OptionalInt.of(numbers[0]),
        Arrays.stream(numbers).skip(1).sorted().boxed().toList(),
        List.copyOf(shares),
        optional(stability.map(s -> s.ofMembership(node)).orElse(Double.NaN)));
  }

  private static OptionalDouble optional(double value) {
    return Double.isNaN(value) ? OptionalDouble.empty() : OptionalDouble.of(value);
  }
}
