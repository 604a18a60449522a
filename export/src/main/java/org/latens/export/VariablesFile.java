package org.latens.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.latens.core.internal.AtomicFile;
import org.latens.network.Centrality;
import org.latens.network.Dynamics;
import org.latens.network.Edge;
import org.latens.network.Membership;
import org.latens.network.Network;
import org.latens.network.Variable;

/** A network's variables.csv. */
final class VariablesFile {
  private static final List<Centrality> FIRST =
      List.of(Centrality.STRENGTH, Centrality.BRIDGE_STRENGTH, Centrality.EXPECTED_INFLUENCE);
  private static final List<Centrality> OF_GROUPS =
      List.of(Centrality.GROUP_BRIDGE_STRENGTH, Centrality.GROUP_BRIDGE_INFLUENCE);

  private VariablesFile() {}

  static AtomicFile.Content of(Network network) {
    List<Variable> variables = network.variables();
    boolean resampled = variables.get(0).strengthInterval().isPresent();
    boolean grouped = variables.get(0).centrality(Centrality.GROUP_BRIDGE_STRENGTH).isPresent();
    List<Centrality> last =
        Arrays.stream(Centrality.values())
            .filter(each -> !FIRST.contains(each) && (grouped || !OF_GROUPS.contains(each)))
            .toList();
    List<String> header =
        new ArrayList<>(
            List.of(
                "variable",
                "type",
                "strength",
                "bridge_strength",
                "community",
                "missing",
                "description",
                "expected_influence",
                "predictability"));
    if (resampled) {
      header.addAll(endNames(Stream.concat(FIRST.stream(), Stream.of("predictability"))));
    }
    network.dynamics().map(TimeData::columns).ifPresent(header::addAll);
    last.forEach(each -> header.add(each.toString()));
    if (resampled) {
      header.addAll(endNames(last.stream()));
    }
    return Csv.file(
        header,
        csv -> {
          List<Membership> memberships = network.memberships();
          for (int position = 0; position < variables.size(); position++) {
            Variable variable = variables.get(position);
            csv.text(variable.name()).text(variable.family().toString());
            csv.number(Numbers.shortened(variable.strength()));
            csv.number(Numbers.shortened(variable.bridgeStrength()));
            csv.number(NetworkFiles.community(memberships.get(position)));
            csv.number((double) variable.missing()).text(variable.description());
            List<Double> cells = new ArrayList<>();
            cells.add(variable.expectedInfluence());
            cells.add(Numbers.orNaN(variable.predictability()));
            if (resampled) {
              FIRST.forEach(each -> cells.addAll(ends(variable.interval(each))));
              cells.addAll(ends(variable.predictabilityInterval()));
            }
            Optional<Dynamics> dynamics = network.dynamics();
            if (dynamics.isPresent()) {
              cells.addAll(TimeData.cells(dynamics.get().strengths().get(position)));
            }
            last.forEach(each -> cells.add(Numbers.orNaN(variable.centrality(each))));
            if (resampled) {
              last.forEach(each -> cells.addAll(ends(variable.interval(each))));
            }
            for (double cell : cells) {
              csv.number(Numbers.shortened(cell));
            }
            csv.endRow();
          }
        });
  }

  private static List<String> endNames(Stream<?> measures) {
    return measures.flatMap(name -> Stream.of(name + "_low", name + "_high")).toList();
  }

  private static List<Double> ends(Optional<Edge.Interval> interval) {
    return interval
        .map(range -> List.of(range.lower(), range.upper()))
        .orElse(List.of(Double.NaN, Double.NaN));
  }
}
