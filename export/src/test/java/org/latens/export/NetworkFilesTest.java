package org.latens.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class NetworkFilesTest {
  private static final RingNetwork NETWORK = RingNetwork.of(7, 3);

  @TempDir Path folder;

  @Test
  void writesTheContractsColumns() throws IOException {
    ResultFolder.of(NETWORK).writeTo(folder);

    assertThat(lines("edges.csv"))
        .startsWith("from,to,weight,probability", "v0,v1,0.5,1")
        .contains("v0,v3,-0.45,0.6")
        .hasSize(8);
    assertThat(lines("communities.csv"))
        .startsWith("variable,community,also_in,share_1,share_2", "v0,1,2,0.625,0.375", "v1,1,,1,0")
        .endsWith("v5,2,,0,1", "v6,,,0,0");
    assertThat(lines("levels.csv"))
        .startsWith("variable,level_1,level_2", "v0,1,1")
        .endsWith("v5,1,2", "v6,,");
    assertThat(lines("variables.csv"))
        .startsWith(
            "variable,type,strength,bridge_strength,community,missing,description,"
                + "expected_influence,predictability,closeness,betweenness,bridge_influence",
            "v0,rank,0.75,0.25,1,2,ordinal,,,,,");
    assertThat(lines("weights.csv")).hasSize(8).startsWith(",v0,v1,v2,v3,v4,v5,v6");
    assertThat(lines("weights.csv").get(1).split(",", -1)[4]).isEqualTo("-0.45");
    assertThat(lines("weights.csv").get(4)).startsWith("v3,-0.45,");
  }

  @Test
  void theFigureChangesNoTableAndItsUnknownNamesAreTold() throws IOException {
    ResultFolder.of(NETWORK).writeTo(folder);
    List<String> edges = lines("edges.csv");
    NetworkFigure figure = NetworkFigure.defaults().withMinWeight(0.45);
    Map<String, List<String>> slip = Map.of("v1", List.of("a"), "w2", List.of("a"));

    ResultFolder.of(NETWORK, 0.5, figure.withGroups(slip)).writeTo(folder);

    assertThat(lines("edges.csv")).isEqualTo(edges);
    assertThat(lines("summary.json")).anyMatch(line -> line.matches(".*w2.*the network lacks.*"));
    NetworkFigure strangers = figure.withGroups(Map.of("w2", List.of("a")));
    assertThatThrownBy(() -> ResultFolder.of(NETWORK, 0.5, strangers).writeTo(folder))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("w2", "v0");
  }

  @Test
  void minimumProbabilityAppliesToTheCsvAndTheGraphMl() throws Exception {
    ResultFolder.of(NETWORK, 0.2).writeTo(folder);

    assertThat(lines("edges.csv")).hasSize(9).endsWith("v1,v4,0.05,0.2");
    assertThat(graphMl().getElementsByTagName("edge").getLength()).isEqualTo(8);
  }

  @Test
  void resamplingAddsColumnsAtTheEndAndProbabilityMayBeEmpty() throws IOException {
    ResultFolder.of(NETWORK.withResamples().withoutProbabilities()).writeTo(folder);

    assertThat(lines("edges.csv"))
        .startsWith(
            "from,to,weight,probability,stability,weight_low,weight_high",
            "v0,v1,0.5,,0.8,0.4,0.6");
    assertThat(lines("communities.csv"))
        .startsWith(
            "variable,community,also_in,share_1,share_2,stability", "v0,1,2,0.625,0.375,0.9");
  }

  @Test
  void noEdgesAndNoCommunitiesIsAnOrdinaryResult() throws IOException {
    ResultFolder.of(RingNetwork.of(2, 3)).writeTo(folder);

    assertThat(lines("edges.csv")).containsExactly("from,to,weight,probability");
    assertThat(lines("communities.csv"))
        .containsExactly("variable,community,also_in", "v0,,", "v1,,");
  }

  @Test
  void awkwardNamesStayText() throws Exception {
    List<String> names = new ArrayList<>(Samples.AWKWARD);
    names.addAll(List.of("half \ud83d", "half \ud83e"));
    ResultFolder.of(RingNetwork.of(names, 3).withResamples()).writeTo(folder);

    assertThat(Samples.column(Samples.csv(folder.resolve("communities.csv")), "variable"))
        .contains("'=1+1", "''@home", "-3", "two\nlines", "say \"hi\", it's");
    Document graph = graphMl();
    List<String> ids = attributes(graph, "node", "id");
    assertThat(ids)
        .doesNotHaveDuplicates()
        .containsAll(Samples.AWKWARD.stream().map(name -> name.replace('\u0007', '␇')).toList())
        .containsAll(attributes(graph, "edge", "source"))
        .containsAll(attributes(graph, "edge", "target"));
    assertThat(attributes(graph, "key", "id")).containsAll(attributes(graph, "data", "key"));
  }

  @Test
  void simulationKeepsEveryBitAndEveryMembership() throws IOException {
    SimulatedData data = Simulation.defaults().withRows(4).withOverlap(0.2).draw(Samples.RUN);
    ResultFolder.of(data).writeTo(folder);

    List<List<String>> table = Samples.csv(folder.resolve("data.csv"));
    for (Column column : data.table().columns()) {
      assertThat(
              Samples.column(table, column.name()).stream()
                  .mapToDouble(Double::parseDouble)
                  .toArray())
          .isEqualTo(((Column.Numeric) column).toArray());
    }
    List<String> members = Samples.column(Samples.csv(folder.resolve("groups.csv")), "variable");
    assertThat(members).hasSizeGreaterThan(table.get(0).size()).hasSameElementsAs(table.get(0));
    assertThat(lines("edges.csv")).hasSize(data.edges().size() + 1);
    assertThat(lines("types.csv")).startsWith("variable,type", table.get(0).get(0) + ",gaussian");
  }

  private List<String> lines(String name) throws IOException {
    return Files.readAllLines(folder.resolve(name));
  }

  private Document graphMl() throws Exception {
    return DocumentBuilderFactory.newDefaultInstance()
        .newDocumentBuilder()
        .parse(folder.resolve("network.graphml").toFile());
  }

  private static List<String> attributes(Document document, String tag, String name) {
    NodeList nodes = document.getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(k -> ((Element) nodes.item(k)).getAttribute(name))
        .toList();
  }
}
