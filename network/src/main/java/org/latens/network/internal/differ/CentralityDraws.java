package org.latens.network.internal.differ;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.latens.network.Centrality;
import org.latens.network.Network;
import org.latens.network.internal.Link;
import org.latens.network.internal.centrality.Centralities;
import org.latens.network.internal.data.Node;

/** The differences of two groups' centralities in every draw, of which the first is observed. */
public final class CentralityDraws {
  /** Beyond this, the shortest paths of a permutation would cost more than its weights. */
  private static final int MOST_NODES_FOR_PATHS = 100;

  /** One variable's values in the two groups, and the p-value for their being equal. */
  public record Test(String variable, String measure, double valueA, double valueB, double p) {}

  private final List<Node> nodes;
  private final Function<List<Link>, Map<String, double[]>> measures;
  private final List<Map<String, float[]>> draws;
  private Map<String, double[]> observedA = Map.of();
  private Map<String, double[]> observedB = Map.of();

  private CentralityDraws(
      List<Node> nodes, int count, Function<List<Link>, Map<String, double[]>> measures) {
    this.nodes = nodes;
    this.measures = measures;
    draws = new ArrayList<>(Collections.nCopies(count, Map.of()));
  }

  /** With bridges between the communities of {@code pooled}, and between the user's groups. */
  static CentralityDraws undirected(
      List<Node> nodes, int count, Network pooled, Map<String, List<String>> groups) {
    int[] communities =
        nodes.stream()
            .mapToInt(node -> pooled.membership(node.name()).community().orElse(0) - 1)
            .toArray();
    Centralities centralities = new Centralities(nodes, communities, groups, MOST_NODES_FOR_PATHS);
    return new CentralityDraws(
        nodes,
        count,
        links -> {
          Map<String, double[]> named = new LinkedHashMap<>();
          for (Map.Entry<Centrality, double[]> each : centralities.again(links).entrySet()) {
            named.put(each.getKey().toString(), each.getValue());
          }
          return named;
        });
  }

  /** In- and out-strength, without own lags. */
  static CentralityDraws lagged(List<Node> nodes, int count) {
    return new CentralityDraws(
        nodes,
        count,
        links -> {
          double[] in = new double[nodes.size()];
          double[] out = new double[nodes.size()];
          for (Link link : links) {
            double size = link.from() == link.to() ? 0 : Math.abs(link.weight());
            in[link.to()] += size;
            out[link.from()] += size;
          }
          Map<String, double[]> named = new LinkedHashMap<>();
          named.put("in_strength", in);
          named.put("out_strength", out);
          return named;
        });
  }

  /** Different draws may be recorded at once. */
  void record(int index, List<Link> first, List<Link> second) {
    Map<String, double[]> a = measures.apply(first);
    Map<String, double[]> b = measures.apply(second);
    if (index == 0) {
      observedA = a;
      observedB = b;
    }
    Map<String, float[]> differences = new LinkedHashMap<>();
    a.forEach(
        (measure, own) -> {
          double[] other = Objects.requireNonNull(b.get(measure));
          float[] difference = new float[own.length];
          for (int node = 0; node < own.length; node++) {
            difference[node] = (float) (own[node] - other[node]);
          }
          differences.put(measure, difference);
        });
    draws.set(index, differences);
  }

  /** A variable that has 0 in every draw, as one without bridges does, has no test. */
  List<Test> tests() {
    boolean[] signed = new boolean[nodes.size()];
    Arrays.fill(signed, true);
    List<Test> tests = new ArrayList<>();
    observedA.forEach(
        (measure, a) -> {
          double[] b = Objects.requireNonNull(observedB.get(measure));
          List<float[]> own =
              draws.stream().map(draw -> Objects.requireNonNull(draw.get(measure))).toList();
          PValues.standardise(own, signed);
          double[] p = PValues.ofEdges(own);
          for (int j = 0; j < p.length; j++) {
            int node = j;
            if (a[node] != 0 || own.stream().anyMatch(draw -> draw[node] != 0)) {
              tests.add(new Test(nodes.get(node).name(), measure, a[node], b[node], p[node]));
            }
          }
        });
    return tests;
  }
}
