package org.latens.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.latens.core.InputException;
import org.latens.core.internal.Names;
import org.latens.export.NetworkFigure;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.network.study.Cover;
import org.latens.network.study.Pair;
import org.latens.options.internal.FitOptions;

/** Reads the small tables that go with a network: types, groups, communities and edges. */
final class NetworkTables {
  private NetworkTables() {}

  static NetworkFigure figure(FitOptions options) {
    NetworkFigure figure = NetworkFigure.defaults().withMinWeight(options.minWeight);
    return options.groups == null ? figure : figure.withGroups(groups(Path.of(options.groups)));
  }

  static Cover communities(Path file) {
    return Cover.ofMemberships(groups(file));
  }

  /**
   * A table of variable and group, or a fit's communities.csv. A variable may have several lines,
   * or several groups separated by semicolons; its first is its main one.
   */
  private static Map<String, List<String>> groups(Path file) {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (TextRecord line : TextRecord.readAll(file, List.of("variable"))) {
      List<String> columns =
          Stream.of("group", "community", "also_in").filter(line.columns()::contains).toList();
      if (columns.isEmpty()) {
        throw new InputException(
            file
                + " needs a column named group or community, but has "
                + Names.quote(line.columns()));
      }
      List<String> own = groups.computeIfAbsent(line.get("variable"), name -> new ArrayList<>());
      columns.stream()
          .flatMap(column -> Arrays.stream(line.get(column).split(";")))
          .map(String::strip)
          .filter(group -> !group.isEmpty() && !own.contains(group))
          .forEachOrdered(own::add);
    }
    return groups;
  }

  static List<Pair> edges(Path file) {
    List<Pair> edges = new ArrayList<>();
    for (TextRecord line : TextRecord.readAll(file, List.of("from", "to"))) {
      if (line.get("from").equals(line.get("to"))) {
        throw new InputException(line.place() + ": an edge must join two different variables");
      }
      edges.add(Pair.of(line.get("from"), line.get("to")));
    }
    return edges;
  }

  /** A simulation's true edges have the same file name as a fit's. */
  static void refuseToReplaceTruth(Path folder) {
    if (Stream.of("data.csv", "edges.csv", "groups.csv")
            .allMatch(name -> Files.exists(folder.resolve(name)))
        && !Files.exists(folder.resolve("communities.csv"))) {
      throw InputException.of(
          "%s holds a simulation, whose true edges.csv the fit would replace; choose"
              + " another `out`",
          folder);
    }
  }
}
