package org.latens.network.internal.differ;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.latens.core.Notice;
import org.latens.network.Differences;
import org.latens.network.Membership;
import org.latens.network.Network;
import org.latens.network.internal.community.Counterparts;

/** The result of comparing groups. {@code paired} is whether any subject is in two of them. */
public record FoundDifferences(
    String column,
    Map<String, Network> networks,
    Network pooled,
    List<Contrast> contrasts,
    List<Contrast> temporalContrasts,
    int permutations,
    boolean paired,
    List<Notice> notices)
    implements Differences {

  private record FoundContrast(
      String groupA,
      String groupB,
      double structureP,
      double strengthA,
      double strengthB,
      double strengthP,
      List<EdgeTest> edges,
      List<CentralityTest> centralities,
      List<Move> moves)
      implements Contrast {}

  private record FoundEdge(
      String from,
      String to,
      double weightA,
      double weightB,
      boolean signed,
      double pValue,
      double qValue)
      implements EdgeTest {}

  private record FoundCentrality(
      String variable, String measure, double valueA, double valueB, double pValue, double qValue)
      implements CentralityTest {}

  private record FoundMove(String variable, int communityA, int communityB) implements Move {}

  /**
   * Names the tests of each pair of groups, and adjusts the p-values of all their edges, and those
   * of each centrality.
   */
  public static List<Contrast> contrasts(
      Map<List<String>, Permutations.Result> tests, Map<String, Network> networks) {
    double[] p =
        tests.values().stream()
            .flatMap(test -> test.edges().stream())
            .mapToDouble(Permutations.Edge::p)
            .toArray();
    PrimitiveIterator.OfDouble q = Arrays.stream(PValues.adjusted(p)).iterator();
    Map<String, PrimitiveIterator.OfDouble> byMeasure = new HashMap<>();
    tests.values().stream()
        .flatMap(test -> test.centralities().stream())
        .collect(Collectors.groupingBy(CentralityDraws.Test::measure))
        .forEach(
            (measure, own) ->
                byMeasure.put(
                    measure,
                    Arrays.stream(
                            PValues.adjusted(
                                own.stream().mapToDouble(CentralityDraws.Test::p).toArray()))
                        .iterator()));
    List<Contrast> contrasts = new ArrayList<>();
    tests.forEach(
        (names, test) -> {
          List<EdgeTest> edges = new ArrayList<>();
          for (Permutations.Edge e : test.edges()) {
            edges.add(
                new FoundEdge(
                    e.from(), e.to(), e.weightA(), e.weightB(), e.signed(), e.p(), q.nextDouble()));
          }
          edges.sort(
              Comparator.comparingDouble(EdgeTest::pValue)
                  .thenComparingDouble(e -> -Math.abs(e.weightA() - e.weightB())));
          List<CentralityTest> centralities = new ArrayList<>();
          for (CentralityDraws.Test c : test.centralities()) {
            double adjusted = Objects.requireNonNull(byMeasure.get(c.measure())).nextDouble();
            centralities.add(
                new FoundCentrality(
                    c.variable(), c.measure(), c.valueA(), c.valueB(), c.p(), adjusted));
          }
          centralities.sort(Comparator.comparingDouble(CentralityTest::pValue));
          List<Network> both = names.stream().map(networks::get).toList();
          contrasts.add(
              new FoundContrast(
                  names.get(0),
                  names.get(1),
                  test.structureP(),
                  test.strengthA(),
                  test.strengthB(),
                  test.strengthP(),
                  List.copyOf(edges),
                  List.copyOf(centralities),
                  moves(both.get(0), both.get(1))));
        });
    return List.copyOf(contrasts);
  }

  private static List<Move> moves(Network a, Network b) {
    int[] inA = mains(a);
    int[] inB = mains(b);
    int[] counterpart = Counterparts.of(inA, inB);
    List<Move> moves = new ArrayList<>();
    for (int i = 0; i < inA.length; i++) {
      boolean stays = inA[i] < 0 ? inB[i] < 0 : inB[i] >= 0 && counterpart[inA[i]] == inB[i];
      if (!stays) {
        moves.add(new FoundMove(a.variables().get(i).name(), inA[i] + 1, inB[i] + 1));
      }
    }
    return List.copyOf(moves);
  }

  private static int[] mains(Network network) {
    return network.memberships().stream()
        .map(Membership::community)
        .mapToInt(number -> number.orElse(0) - 1)
        .toArray();
  }

  @Override
  public double structureP() {
    return overall(Contrast::structureP);
  }

  @Override
  public double strengthP() {
    return overall(Contrast::strengthP);
  }

  private double overall(ToDoubleFunction<Contrast> p) {
    return Arrays.stream(PValues.adjusted(contrasts.stream().mapToDouble(p).toArray()))
        .min()
        .orElse(1);
  }

  @Override
  public Map<String, Object> summary() {
    Map<String, Object> summary = new LinkedHashMap<>();
    Map<String, Object> ofGroup = networks.values().iterator().next().summary();
    List.of("method", "settings", "seed", "variables", "types")
        .forEach(key -> summary.put(key, ofGroup.getOrDefault(key, "")));
    summary.put("by", column);
    summary.put("samples", pooled.samples());
    summary.put("permutations", permutations);
    summary.put("paired", paired);
    summary.put("structure_p", structureP());
    summary.put("strength_p", strengthP());
    summary.put("contrasts", contrasts.stream().map(FoundDifferences::summary).toList());
    if (!temporalContrasts.isEmpty()) {
      summary.put(
          "temporal_contrasts", temporalContrasts.stream().map(FoundDifferences::summary).toList());
    }
    summary.put("notices", notices.stream().map(Notice::toString).toList());
    return Collections.unmodifiableMap(summary);
  }

  private static Map<String, Object> summary(Contrast contrast) {
    Map<String, Object> summary = new LinkedHashMap<>();
    summary.put("group_a", contrast.groupA());
    summary.put("group_b", contrast.groupB());
    summary.put("structure_p", contrast.structureP());
    summary.put("strength_a", contrast.strengthA());
    summary.put("strength_b", contrast.strengthB());
    summary.put("strength_p", contrast.strengthP());
    summary.put("edges_tested", contrast.edges().size());
    summary.put(
        "edges_differing", contrast.edges().stream().filter(e -> e.qValue() <= 0.05).count());
    summary.put(
        "centralities_differing",
        contrast.centralities().stream().filter(c -> c.qValue() <= 0.05).count());
    summary.put("moves", contrast.moves().stream().map(Move::variable).toList());
    return Collections.unmodifiableMap(summary);
  }

  @Override
  public String toString() {
    return "Differences among %s groups of \"%s\"".formatted(networks.size(), column);
  }
}
