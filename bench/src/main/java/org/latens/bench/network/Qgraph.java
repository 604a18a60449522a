package org.latens.bench.network;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.latens.bench.claims.Peer;
import org.latens.core.Column;
import org.latens.core.Table;
import org.latens.network.study.Cover;

/** What EBICglasso and Louvain make of a table. Categories reach them as codes. */
record Qgraph(Weights weights, double[][] correlations, List<Cover> partitions) {
  static Optional<Qgraph> spearman(Peer peer, Table table) {
    return ask(peer, "spearman", table);
  }

  static Optional<Qgraph> polychoric(Peer peer, Table table) {
    return ask(peer, "polychoric", table);
  }

  private static Optional<Qgraph> ask(Peer peer, String kind, Table table) {
    List<String> names = table.names();
    int size = names.size();
    return peer.ask(() -> request(kind, table))
        .map(
            lines ->
                new Qgraph(
                    new Weights(names, Arrays.copyOf(lines, size)),
                    Arrays.copyOfRange(lines, size, 2 * size),
                    Arrays.stream(lines).skip(2L * size).map(line -> cover(names, line)).toList()));
  }

  private static Cover cover(List<String> names, double[] communities) {
    Map<String, List<Double>> found = new HashMap<>();
    names.forEach(name -> found.put(name, List.of(communities[found.size()])));
    return Cover.ofMemberships(found);
  }

  private static String request(String kind, Table table) {
    StringBuilder text = new StringBuilder(kind).append('\n');
    for (int row = 0; row < table.rows(); row++) {
      int at = row;
      text.append(table.columns().stream().map(c -> cell(c, at)).collect(Collectors.joining(",")));
      text.append('\n');
    }
    return text.toString();
  }

  private static String cell(Column column, int row) {
    if (column.isMissing(row)) {
      return "NA";
    }
    return column instanceof Column.Text text
        ? Integer.toString(text.code(row))
        : Float.toString((float) ((Column.Numeric) column).get(row));
  }
}
