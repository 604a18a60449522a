package org.latens.export;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.internal.Names;
import org.latens.network.Differences;
import org.latens.network.Differences.CentralityTest;
import org.latens.network.Differences.Contrast;
import org.latens.network.Differences.EdgeTest;
import org.latens.network.Variable;

/** The report on a comparison of groups, in the form that {@code differences/model.js} reads. */
final class DifferencePage {
  /** The false discovery rate up to which an edge is drawn as a difference. */
  static final double LEVEL = 0.05;

  /** So many tests are shown even if they find nothing. */
  private static final int LEAST_TESTS = 10;

  private static final int MOST_TESTS = 5000;

  private DifferencePage() {}

  static Page of(Differences differences, double minProbability, String methods) {
    List<String> own =
        List.of(
            "network/methods.js",
            "differences/model.js",
            "differences/comparison.js",
            "differences/differences-report.js");
    return new Page(
        "Differences",
        Stream.concat(GraphData.PARTS.stream(), own.stream()).toList(),
        () -> data(differences, minProbability, methods));
  }

  /** The least q-value of each variable's edges, which says how far to believe that it moved. */
  static Map<String, Double> leastQValues(Contrast contrast) {
    Map<String, Double> least = new HashMap<>();
    for (EdgeTest edge : contrast.edges()) {
      least.merge(edge.from(), edge.qValue(), Math::min);
      least.merge(edge.to(), edge.qValue(), Math::min);
    }
    return least;
  }

  private static Map<String, Object> data(Differences differences, double cut, String methods) {
    Map<String, Integer> positions =
        Names.positions(differences.pooled().variables().stream().map(Variable::name).toList());
    return new Fields()
        .put("level", LEVEL)
        .put("pooled", GraphData.of(differences.pooled(), cut, "variable"))
        .put(
            "networks",
            differences.networks().values().stream()
                .map(network -> GraphData.of(network, cut, "variable"))
                .toList())
        .put("methods", methods)
        .put(
            "contrasts",
            differences.contrasts().stream().map(each -> contrast(each, positions)).toList())
        .put(
            "temporalContrasts",
            differences.temporalContrasts().stream()
                .map(each -> contrast(each, positions))
                .toList())
        .toMap();
  }

  private static Map<String, Object> contrast(Contrast contrast, Map<String, Integer> positions) {
    long differing = contrast.edges().stream().filter(edge -> edge.qValue() <= LEVEL).count();
    Map<String, Double> least = leastQValues(contrast);
    return new Fields()
        .put(
            "tests",
            contrast.edges().stream()
                .limit(Math.min(MOST_TESTS, Math.max(LEAST_TESTS, differing)))
                .map(edge -> test(edge, positions))
                .toList())
        .put("centralities", centralities(contrast.centralities(), positions))
        .put(
            "moveQ",
            contrast.moves().stream()
                .map(move -> Numbers.shortened(least.getOrDefault(move.variable(), Double.NaN)))
                .toList())
        .toMap();
  }

  /** The variable, the measure, its two values, the p-value and the q-value. */
  private static List<List<Object>> centralities(
      List<CentralityTest> tests, Map<String, Integer> positions) {
    return IntStream.range(0, tests.size())
        .filter(rank -> rank < LEAST_TESTS || tests.get(rank).qValue() <= LEVEL)
        .mapToObj(tests::get)
        .map(
            test ->
                List.<Object>of(
                    Objects.requireNonNull(positions.get(test.variable())),
                    test.measure(),
                    Numbers.shortened(test.valueA()),
                    Numbers.shortened(test.valueB()),
                    Numbers.shortened(test.pValue()),
                    test.qValue()))
        .toList();
  }

  /** From, to, the two weights, 1 if they are signed, the p-value and the q-value. */
  private static List<Number> test(EdgeTest edge, Map<String, Integer> positions) {
    return List.of(
        Objects.requireNonNull(positions.get(edge.from())),
        Objects.requireNonNull(positions.get(edge.to())),
        Numbers.shortened(edge.weightA()),
        Numbers.shortened(edge.weightB()),
        edge.signed() ? 1 : 0,
        Numbers.shortened(edge.pValue()),
        edge.qValue());
  }
}
