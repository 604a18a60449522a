package org.latens.export;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.latens.network.Dynamics;
import org.latens.network.Edge;

/** What a fit with a time adds to variables.csv and to the report's data. */
final class TimeData {
  private TimeData() {}

  static boolean isResampled(Dynamics dynamics) {
    return dynamics.strengths().get(0).inStrengthInterval().isPresent();
  }

  static List<String> columns(Dynamics dynamics) {
    List<String> all =
        List.of(
            "in_strength",
            "out_strength",
            "in_strength_low",
            "in_strength_high",
            "out_strength_low",
            "out_strength_high");
    return isResampled(dynamics) ? all : all.subList(0, 2);
  }

  /** A variable's values in the {@link #columns}. */
  static List<Double> cells(Dynamics.Strengths own) {
    Stream<Double> ends =
        Stream.concat(own.inStrengthInterval().stream(), own.outStrengthInterval().stream())
            .flatMap(range -> Stream.of(range.lower(), range.upper()));
    return Stream.concat(Stream.of(own.inStrength(), own.outStrength()), ends)
        .map(Numbers::shortened)
        .toList();
  }

  /** Edges are in the form of {@link GraphData#edge}, and strengths in that of {@link #cells}. */
  static Map<String, Object> of(
      Dynamics dynamics, double lowestCut, Map<String, Integer> positions) {
    boolean resampled = isResampled(dynamics);
    return new Fields()
        .put("temporal", edges(dynamics.temporal(lowestCut), positions, resampled))
        .put("between", edges(dynamics.between(lowestCut), positions, resampled))
        .put("strengths", dynamics.strengths().stream().map(TimeData::cells).toList())
        .toMap();
  }

  private static List<List<Number>> edges(
      List<Edge> edges, Map<String, Integer> positions, boolean resampled) {
    return edges.stream().map(edge -> GraphData.edge(edge, positions, resampled)).toList();
  }
}
