package org.latens.export;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.latens.core.Notice;
import org.latens.core.internal.AtomicFile;
import org.latens.network.Differences;

/** The files of a comparison of groups. Each group's own are in a folder beside them. */
record DifferenceFiles(Differences differences, double minProbability, NetworkFigure figure)
    implements ResultFiles {
  private static final int LONGEST_FOLDER_NAME = 60;

  /** Windows keeps these names for devices. */
  private static final String RESERVED = "(?i)con|prn|aux|nul|(com|lpt)\\d";

  @Override
  public String kind() {
    return "differences";
  }

  @Override
  public Map<String, AtomicFile.Content> files() {
    Map<String, AtomicFile.Content> files = new LinkedHashMap<>();
    files.put("differences.csv", edges(differences.contrasts()));
    if (!differences.temporalContrasts().isEmpty()) {
      files.put("temporal-differences.csv", edges(differences.temporalContrasts()));
    }
    files.put("centrality-differences.csv", centralities());
    files.put("moves.csv", moves());
    files.put("layout.csv", Layout.file(differences.pooled(), minProbability));
    files.put("methods.md", Paragraph.markdown(methods()));
    return files;
  }

  @Override
  public Map<String, ResultFolder> parts() {
    Map<String, String> folders = folders();
    Map<String, ResultFolder> parts = new LinkedHashMap<>();
    differences
        .networks()
        .forEach(
            (name, network) ->
                parts.put(
                    folders.getOrDefault(name, name),
                    ResultFolder.of(network, minProbability, figure.within(network))
                        .withTitle(differences.column() + ": " + name)));
    return parts;
  }

  /** Each group's folder: its name, in the characters that every file system takes. */
  private Map<String, String> folders() {
    Map<String, String> folders = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (String group : differences.networks().keySet()) {
      String plain = group.replaceAll("^-|[^\\w-]", "_");
      String stem = plain.substring(0, Math.min(plain.length(), LONGEST_FOLDER_NAME));
      String folder = stem.isEmpty() || stem.matches(RESERVED) ? stem + "_" : stem;
      for (int copy = 2; !taken.add(folder.toLowerCase(Locale.ROOT)); copy++) {
        folder = stem + "-" + copy;
      }
      folders.put(group, folder);
    }
    return folders;
  }

  @Override
  public Map<String, Object> summary() {
    Map<String, String> folders = folders();
    List<Map<String, Object>> groups = new ArrayList<>();
    differences
        .networks()
        .forEach(
            (name, network) -> {
              Map<String, Object> group = new LinkedHashMap<>();
              group.put("name", name);
              group.put("folder", folders.getOrDefault(name, name));
              group.put("samples", network.samples());
              groups.add(group);
            });
    Map<String, Object> summary = new LinkedHashMap<>(differences.summary());
    summary.put("groups", groups);
    summary.put("min_probability", minProbability);
    summary.put("figure", figure.within(differences.pooled()).summary());
    return summary;
  }

  @Override
  public List<Notice> notices() {
    return differences.notices();
  }

  @Override
  public List<Notice> warnings() {
    return figure.warnings(differences.pooled());
  }

  @Override
  public Optional<Page> page() {
    return Optional.of(DifferencePage.of(differences, minProbability, methods()));
  }

  private String methods() {
    return DifferenceMethodsText.of(differences, minProbability, figure);
  }

  private AtomicFile.Content centralities() {
    List<Differences.Contrast> contrasts =
        Stream.concat(differences.contrasts().stream(), differences.temporalContrasts().stream())
            .toList();
    return Csv.file(
        List.of(
            "variable",
            "measure",
            "group_a",
            "group_b",
            "value_a",
            "value_b",
            "p_value",
            "q_value"),
        csv -> {
          for (Differences.Contrast contrast : contrasts) {
            for (Differences.CentralityTest test : contrast.centralities()) {
              csv.text(test.variable()).text(test.measure());
              csv.text(contrast.groupA()).text(contrast.groupB());
              csv.number(Numbers.shortened(test.valueA())).number(Numbers.shortened(test.valueB()));
              csv.number(Numbers.shortened(test.pValue())).number(Numbers.shortened(test.qValue()));
              csv.endRow();
            }
          }
        });
  }

  private static AtomicFile.Content edges(List<Differences.Contrast> contrasts) {
    return Csv.file(
        List.of("from", "to", "group_a", "group_b", "weight_a", "weight_b", "p_value", "q_value"),
        csv -> {
          for (Differences.Contrast contrast : contrasts) {
            for (Differences.EdgeTest edge : contrast.edges()) {
              csv.text(edge.from()).text(edge.to()).text(contrast.groupA()).text(contrast.groupB());
              csv.number(Numbers.shortened(edge.weightA()))
                  .number(Numbers.shortened(edge.weightB()));
              csv.number(Numbers.shortened(edge.pValue())).number(Numbers.shortened(edge.qValue()));
              csv.endRow();
            }
          }
        });
  }

  /** Beside each move is the least q-value of the variable's edges, since noise moves some too. */
  private AtomicFile.Content moves() {
    return Csv.file(
        List.of("variable", "group_a", "group_b", "community_a", "community_b", "q_value"),
        csv -> {
          for (Differences.Contrast contrast : differences.contrasts()) {
            Map<String, Double> least = DifferencePage.leastQValues(contrast);
            for (Differences.Move move : contrast.moves()) {
              csv.text(move.variable()).text(contrast.groupA()).text(contrast.groupB());
              csv.number(move.communityA() == 0 ? Double.NaN : move.communityA());
              csv.number(move.communityB() == 0 ? Double.NaN : move.communityB());
              csv.number(Numbers.shortened(least.getOrDefault(move.variable(), Double.NaN)));
              csv.endRow();
            }
          }
        });
  }
}
