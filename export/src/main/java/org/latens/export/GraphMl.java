package org.latens.export;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.latens.io.internal.CsvWriter;
import org.latens.network.Centrality;
import org.latens.network.Edge;
import org.latens.network.Membership;
import org.latens.network.Network;
import org.latens.network.Variable;

/** A network as GraphML. A node's id is its name; a value that does not exist is left out. */
final class GraphMl {
  private static final String START =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
        <key id="label" for="node" attr.name="label" attr.type="string"/>
        <key id="name" for="node" attr.name="name" attr.type="string"/>
        <key id="type" for="node" attr.name="type" attr.type="string"/>
        <key id="community" for="node" attr.name="community" attr.type="int"/>
        <key id="also_in" for="node" attr.name="also_in" attr.type="string"/>
        <key id="predictability" for="node" attr.name="predictability" attr.type="double"/>
        <key id="weight" for="edge" attr.name="weight" attr.type="double"/>
        <key id="probability" for="edge" attr.name="probability" attr.type="double"/>
      """;
  private static final String RESAMPLING_KEYS =
      """
        <key id="membership_stability" for="node" attr.name="stability" attr.type="double"/>
        <key id="stability" for="edge" attr.name="stability" attr.type="double"/>
        <key id="weight_low" for="edge" attr.name="weight_low" attr.type="double"/>
        <key id="weight_high" for="edge" attr.name="weight_high" attr.type="double"/>
      """;

  private final Writer out;
  private final Map<String, String> ids = new HashMap<>();
  private final Set<String> usedIds = new HashSet<>();

  private GraphMl(Writer out) {
    this.out = out;
  }

  static void write(Network network, double minProbability, OutputStream stream)
      throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.UTF_8));
    out.write(NetworkFiles.isResampled(network) ? START + RESAMPLING_KEYS : START);
    for (Centrality centrality : Centrality.values()) {
      if (network.variables().stream().anyMatch(each -> each.centrality(centrality).isPresent())) {
        out.write(
            "  <key id=\"%1$s\" for=\"node\" attr.name=\"%1$s\" attr.type=\"double\"/>\n"
                .formatted(centrality));
      }
    }
    out.write("  <graph id=\"network\" edgedefault=\"undirected\">\n");
    GraphMl graph = new GraphMl(out);
    List<Membership> memberships = network.memberships();
    int position = 0;
    for (Variable variable : network.variables()) {
      graph.node(variable, memberships.get(position++));
    }
    for (Edge edge : network.edges(minProbability)) {
      graph.edge(edge);
    }
    out.write("  </graph>\n</graphml>\n");
    out.flush();
  }

  private void node(Variable variable, Membership membership) throws IOException {
    String id = Escapes.xml(variable.name());
    // Two names can become one when a character that XML cannot hold is replaced.
    while (!usedIds.add(id)) {
      id += "_";
    }
    ids.put(variable.name(), id);
    out.write("    <node id=\"" + id + "\">");
    data("label", Escapes.xml(variable.name()));
    // Gephi shows the label, and igraph the name.
    data("name", Escapes.xml(variable.name()));
    data("type", variable.family().toString());
    data("community", NetworkFiles.community(membership));
    data("also_in", NetworkFiles.alsoIn(membership));
    for (Centrality centrality : Centrality.values()) {
      data(
          centrality.toString(), Numbers.shortened(Numbers.orNaN(variable.centrality(centrality))));
    }
    data("predictability", Numbers.shortened(Numbers.orNaN(variable.predictability())));
    data("membership_stability", Numbers.orNaN(membership.stability()));
    out.write("</node>\n");
  }

  private void edge(Edge edge) throws IOException {
    out.write("    <edge source=\"" + ids.get(edge.from()));
    out.write("\" target=\"" + ids.get(edge.to()) + "\">");
    data("weight", edge.weight());
    data("probability", Numbers.orNaN(edge.probability()));
    data("stability", Numbers.orNaN(edge.stability()));
    data("weight_low", NetworkFiles.lower(edge));
    data("weight_high", NetworkFiles.upper(edge));
    out.write("</edge>\n");
  }

  private void data(String key, double value) throws IOException {
    data(key, Double.isNaN(value) ? "" : CsvWriter.format(value));
  }

  private void data(String key, String escaped) throws IOException {
    if (!escaped.isEmpty()) {
      out.write("<data key=\"" + key + "\">" + escaped + "</data>");
    }
  }
}
