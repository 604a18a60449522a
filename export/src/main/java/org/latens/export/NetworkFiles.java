package org.latens.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.latens.core.Notice;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Names;
import org.latens.network.Edge;
import org.latens.network.Level;
import org.latens.network.Membership;
import org.latens.network.Network;
import org.latens.network.PairDifference;
import org.latens.network.Variable;

/** The files of a fitted network. */
record NetworkFiles(Network network, double minProbability, NetworkFigure figure)
    implements ResultFiles {
  private static final int MOST_VARIABLES_IN_MATRIX = 2000;

  @Override
  public String kind() {
    return "network";
  }

  @Override
  public Map<String, AtomicFile.Content> files() {
    Map<String, AtomicFile.Content> files = new LinkedHashMap<>();
    files.put("edges.csv", edges(network.edges(minProbability)));
    network
        .dynamics()
        .ifPresent(
            dynamics -> {
              files.put("temporal.csv", edges(dynamics.temporal(minProbability)));
              files.put("between.csv", edges(dynamics.between(minProbability)));
            });
    files.put("communities.csv", communities());
    files.put("levels.csv", levels());
    files.put("variables.csv", VariablesFile.of(network));
    if (network.variables().get(0).strengthInterval().isPresent()) {
      files.put("contrasts.csv", contrasts());
    }
    if (network.variables().size() <= MOST_VARIABLES_IN_MATRIX) {
      files.put("weights.csv", weights());
    }
    if (network.variables().size() <= Layout.MOST_VARIABLES) {
      files.put("layout.csv", Layout.file(network, minProbability));
    }
    files.put("network.graphml", out -> GraphMl.write(network, minProbability, out));
    files.put("methods.md", Paragraph.markdown(methods()));
    return files;
  }

  @Override
  public Map<String, Object> summary() {
    Map<String, Object> summary = new LinkedHashMap<>(network.summary());
    summary.put("min_probability", minProbability);
    summary.put("listed_edges", network.edges(minProbability).size());
    summary.put("figure", figure.within(network).summary());
    return summary;
  }

  @Override
  public List<Notice> notices() {
    return network.notices();
  }

  @Override
  public List<Notice> warnings() {
    return figure.warnings(network);
  }

  @Override
  public Optional<Page> page() {
    List<String> own =
        Page.parts(
            "network",
            "matrix.js",
            "evidence.js",
            "centralities.js",
            "stability.js",
            "time-views.js",
            "methods.js",
            "network-report.js");
    return Optional.of(
        new Page(
            "Network",
            Stream.concat(GraphData.PARTS.stream(), own.stream()).toList(),
            () ->
                Map.of(
                    "network",
                    GraphData.of(network, minProbability, "variable"),
                    "methods",
                    methods())));
  }

  private String methods() {
    return MethodsText.of(network, minProbability, figure);
  }

  static boolean isResampled(Network network) {
    return network.memberships().stream().anyMatch(member -> member.stability().isPresent())
        || network.edges().stream().anyMatch(edge -> edge.stability().isPresent())
        || network.dynamics().filter(TimeData::isResampled).isPresent();
  }

  /** The main community's number; NaN for a variable in none. */
  static double community(Membership membership) {
    return membership.community().isPresent() ? membership.community().getAsInt() : Double.NaN;
  }

  static String alsoIn(Membership membership) {
    return membership.alsoIn().stream().map(String::valueOf).collect(Collectors.joining(";"));
  }

  static double lower(Edge edge) {
    return edge.interval().map(range -> Numbers.shortened(range.lower())).orElse(Double.NaN);
  }

  static double upper(Edge edge) {
    return edge.interval().map(range -> Numbers.shortened(range.upper())).orElse(Double.NaN);
  }

  private AtomicFile.Content edges(List<Edge> edges) {
    boolean resampled = isResampled(network);
    List<String> header = new ArrayList<>(List.of("from", "to", "weight", "probability"));
    if (resampled) {
      header.addAll(List.of("stability", "weight_low", "weight_high"));
    }
    return Csv.file(
        header,
        csv -> {
          for (Edge edge : edges) {
            csv.text(edge.from()).text(edge.to());
            csv.number(edge.weight()).number(Numbers.orNaN(edge.probability()));
            if (resampled) {
              csv.number(Numbers.shortened(Numbers.orNaN(edge.stability())));
              csv.number(lower(edge)).number(upper(edge));
            }
            csv.endRow();
          }
        });
  }

  private AtomicFile.Content communities() {
    boolean resampled = isResampled(network);
    List<String> header = new ArrayList<>(List.of("variable", "community", "also_in"));
    header.addAll(Names.numbered("share_", 1, network.communityCount()));
    if (resampled) {
      header.add("stability");
    }
    return Csv.file(
        header,
        csv -> {
          for (Membership member : network.memberships()) {
            csv.text(member.variable()).number(community(member)).text(alsoIn(member));
            for (double share : member.shares()) {
              csv.number(Numbers.rounded(share, 8));
            }
            if (resampled) {
              csv.number(Numbers.shortened(Numbers.orNaN(member.stability())));
            }
            csv.endRow();
          }
        });
  }

  private AtomicFile.Content levels() {
    List<String> header = new ArrayList<>(List.of("variable"));
    header.addAll(Names.numbered("level_", 1, network.levels().size()));
    return Csv.file(
        header,
        csv -> {
          for (Variable variable : network.variables()) {
            csv.text(variable.name());
            for (Level level : network.levels()) {
              OptionalInt community = level.community(variable.name());
              csv.number(community.isPresent() ? community.getAsInt() : Double.NaN);
            }
            csv.endRow();
          }
        });
  }

  private AtomicFile.Content contrasts() {
    return Csv.file(
        List.of("measure", "a", "b", "difference", "low", "high"),
        csv -> {
          for (PairDifference pair : network.contrasts(minProbability)) {
            csv.text(pair.measure()).text(pair.a()).text(pair.b());
            csv.number(Numbers.shortened(pair.difference()));
            csv.number(Numbers.shortened(pair.interval().lower()));
            csv.number(Numbers.shortened(pair.interval().upper()));
            csv.endRow();
          }
        });
  }

  /** Every pair's weight, listed or not. The corner is empty, as R writes a matrix with names. */
  private AtomicFile.Content weights() {
    List<String> names = network.variables().stream().map(Variable::name).toList();
    return Csv.file(
        Stream.concat(Stream.of(""), names.stream()).toList(),
        csv -> {
          Map<String, Integer> positions = Names.positions(names);
          double[][] weights = new double[names.size()][names.size()];
          for (Edge edge : network.edges(0)) {
            int from = positions.getOrDefault(edge.from(), -1);
            int to = positions.getOrDefault(edge.to(), -1);
            weights[from][to] = edge.weight();
            weights[to][from] = edge.weight();
          }
          for (int row = 0; row < weights.length; row++) {
            csv.text(names.get(row));
            for (double weight : weights[row]) {
              csv.number(weight);
            }
            csv.endRow();
          }
        });
  }
}
