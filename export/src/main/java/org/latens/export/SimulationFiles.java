package org.latens.export;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.latens.core.Column;
import org.latens.core.Table;
import org.latens.core.internal.AtomicFile;
import org.latens.io.internal.CsvWriter;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;

/** A simulated table and its truth, in the forms that fitting and scoring read. */
record SimulationFiles(SimulatedData simulation) implements ResultFiles {
  @Override
  public String kind() {
    return "simulation";
  }

  @Override
  public Map<String, AtomicFile.Content> files() {
    Map<String, AtomicFile.Content> files = new LinkedHashMap<>();
    files.put("data.csv", Csv.file(simulation.table().names(), this::data));
    files.put("edges.csv", Csv.file(List.of("from", "to", "weight"), this::edges));
    files.put("groups.csv", Csv.file(List.of("variable", "group"), this::groups));
    files.put("types.csv", Csv.file(List.of("variable", "type"), this::types));
    return files;
  }

  @Override
  public Map<String, Object> summary() {
    return new Fields()
        .put("rows", simulation.table().rows())
        .put("variables", simulation.table().names().size())
        .put("edges", simulation.edges().size())
        .put("communities", simulation.communities().count())
        .toMap();
  }

  @Override
  public Optional<Page> page() {
    return Optional.empty();
  }

  private void data(CsvWriter csv) throws IOException {
    Table table = simulation.table();
    for (int row = 0; row < table.rows(); row++) {
      for (Column column : table.columns()) {
        if (column instanceof Column.Numeric numbers) {
          csv.number(numbers.get(row));
        } else {
          csv.text(Objects.requireNonNullElse(((Column.Text) column).get(row), ""));
        }
      }
      csv.endRow();
    }
  }

  private void edges(CsvWriter csv) throws IOException {
    for (Pair pair : simulation.edges()) {
      csv.text(pair.first()).text(pair.second()).number(simulation.weight(pair)).endRow();
    }
  }

  /** One line for each membership, the main one first; a variable in none has an empty group. */
  private void groups(CsvWriter csv) throws IOException {
    for (String variable : simulation.table().names()) {
      List<Integer> groups = simulation.communities().communitiesOf(variable);
      if (groups.isEmpty()) {
        csv.row(List.of(variable, ""));
      }
      for (int group : groups) {
        csv.text(variable).number(group).endRow();
      }
    }
  }

  private void types(CsvWriter csv) throws IOException {
    for (Map.Entry<String, String> type : simulation.types().entrySet()) {
      csv.row(List.of(type.getKey(), type.getValue()));
    }
  }
}
