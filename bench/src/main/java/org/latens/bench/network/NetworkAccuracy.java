package org.latens.bench.network;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.io.TextRecord;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.CommunityScores;
import org.latens.network.study.Cover;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;
import org.latens.network.study.SimulatedData;
import org.latens.network.study.Simulation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Scores the default network method on simulated and public data, as Markdown tables. */
@Command(name = "network-accuracy", mixinStandardHelpOptions = true)
public final class NetworkAccuracy implements Runnable {
  private static final List<String> DATA_SETS =
      List.of("bfi", "spi", "senate", "stocks", "newscounts", "autism", "sachs", "oaks", "brca");

  private enum Part {
    PAPER,
    BLOCKS,
    PUBLIC,
    WIDE
  }

  @Parameters(description = "Any of ${COMPLETION-CANDIDATES}; all by default.")
  private List<Part> parts = new ArrayList<>();

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--threads", description = "Changes no figure.")
  private int threads = Run.defaults().threads();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new NetworkAccuracy())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public void run() {
    for (Part part : parts.isEmpty() ? List.of(Part.values()) : parts) {
      System.out.println(
          part == Part.PUBLIC
              ? "\n| Data | Edges | Communities | In several | In none | Converged | Score |\n"
                  + "|---".repeat(7)
                  + "|"
              : "\n| Design | Wrong pairs | Edge F1 | False share | Claimed | Rand | Adjusted Rand | K | Overlap F1 |\n"
                  + "|---".repeat(9)
                  + "|");
      switch (part) {
        case PAPER -> paper();
        case BLOCKS -> blocks();
        case PUBLIC -> DATA_SETS.forEach(this::publicData);
        case WIDE -> wide();
      }
    }
  }

  private void paper() {
    for (int rows : new int[] {128, 192, 256}) {
      Simulation design = Simulation.paperGaussian().withRows(rows);
      simulate("n = " + rows, design, NetworkLearner.defaults().withCommunities(4), 20);
    }
    simulate("n = 128, K not given", Simulation.paperGaussian(), NetworkLearner.defaults(), 5);
  }

  private void blocks() {
    for (Simulation.Kind kind : Simulation.Kind.values()) {
      String name = kind.name().toLowerCase(Locale.ROOT);
      simulate(name, Simulation.defaults().withKind(kind), NetworkLearner.defaults(), 10);
    }
    simulate(
        "gaussian, 15% in two",
        Simulation.defaults().withOverlap(0.15), NetworkLearner.defaults(), 10);
  }

  private void wide() {
    for (int variables : new int[] {2000, 20_000}) {
      Simulation design =
          Simulation.defaults()
              .withVariables(variables)
              .withCommunities(variables / 100)
              .withDensityInside(0.06)
              .withDensityAcross(1.0 / variables);
      simulate("p = " + variables, design, NetworkLearner.defaults(), 1);
    }
  }

  private void simulate(String name, Simulation design, NetworkLearner learner, int seeds) {
    Run run = Run.defaults().withThreads(threads);
    double[] means = new double[8];
    for (int seed = 1; seed <= seeds; seed++) {
      SimulatedData truth = design.draw(run.withSeed(seed));
      double[] scores = scores(learner.fit(truth.table(), run), truth);
      for (int i = 0; i < means.length; i++) {
        means[i] += scores[i] / seeds;
      }
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f | %.3f | %.3f | %.3f | %.3f | %.3f | %.1f | %s |%n",
        name,
        means[0],
        means[1],
        means[2],
        means[3],
        means[4],
        means[5],
        means[6],
        design.overlap() > 0 ? String.format(Locale.ROOT, "%.3f", means[7]) : "");
  }

  private static double[] scores(Network network, SimulatedData truth) {
    EdgeScores edges = EdgeScores.of(Pair.edgesOf(network), truth.edges());
    CommunityScores communities = CommunityScores.of(Cover.of(network), truth.communities());
    return new double[] {
      edges.wrongPairs(),
      edges.f1(),
      (edges.foundEdges() - edges.correctEdges()) / Math.max(1.0, edges.foundEdges()),
      network.edges().stream()
          .mapToDouble(e -> 1 - e.probability().orElseThrow())
          .average()
          .orElse(0),
      communities.rand(),
      communities.adjustedRand(),
      network.communityCount(),
      communities.overlapF1()
    };
  }

  private void publicData(String name) {
    Table table = DataFiles.readTable(file(name), ReadOptions.defaults(), Monitor.SILENT);
    Network network = NetworkLearner.defaults().fit(table, Run.defaults().withThreads(threads));
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %d | %s | %s | %s | %s |%n",
        name,
        network.edges().size(),
        network.communityCount(),
        network.summary().get("in_several"),
        network.summary().get("in_none"),
        network.converged() ? "yes" : "no",
        score(name, network));
  }

  private String score(String name, Network network) {
    if (Files.exists(file(name + "_groups"))) {
      Map<String, List<String>> groups = new HashMap<>();
      for (TextRecord line :
          DataFiles.readRecords(file(name + "_groups"), List.of("variable", "group"))) {
        groups.put(line.get("variable"), List.of(line.get("group")));
      }
      double nmi = CommunityScores.of(Cover.of(network), Cover.ofMemberships(groups)).nmi();
      return String.format(Locale.ROOT, "NMI %.3f", nmi);
    }
    if (Files.exists(file(name + "_edges"))) {
      List<Pair> known =
          DataFiles.readRecords(file(name + "_edges"), List.of("from", "to")).stream()
              .map(line -> Pair.of(line.get("from"), line.get("to")))
              .toList();
      return String.format(
          Locale.ROOT, "edge F1 %.3f", EdgeScores.of(Pair.edgesOf(network), known).f1());
    }
    return "";
  }

  private Path file(String name) {
    return data.resolve("network").resolve(name + ".csv");
  }
}
