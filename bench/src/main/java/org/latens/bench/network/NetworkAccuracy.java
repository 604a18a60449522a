package org.latens.bench.network;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.latens.core.Run;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Simulation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Scores the default network method on simulated and public data, as Markdown tables. */
@Command(name = "network-accuracy", mixinStandardHelpOptions = true)
public final class NetworkAccuracy implements Callable<Integer> {
  private static final String GROUP_COLUMNS =
      "Data | Groups | Edges | Levels | In several | Latens | Best level | R, Louvain | R, walktrap";
  private static final String SIMULATION_COLUMNS =
      "Design | Wrong pairs | Edge F1 | False share | Claimed | Rand | Adjusted Rand | K | Overlap F1";

  private enum Part {
    QUESTIONNAIRES,
    PUBLIC,
    PAPER,
    BLOCKS,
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
  public Integer call() throws IOException, InterruptedException {
    for (Part part : parts.isEmpty() ? List.of(Part.values()) : parts) {
      switch (part) {
        case QUESTIONNAIRES -> questionnaires();
        case PUBLIC -> others();
        case PAPER -> paper();
        case BLOCKS -> blocks();
        case WIDE -> wide();
      }
    }
    return 0;
  }

  private void questionnaires() throws IOException, InterruptedException {
    header(GROUP_COLUMNS);
    double[] means = new double[4];
    for (String name : KnownGroups.QUESTIONNAIRES) {
      double[] scores = groups(name);
      for (int i = 0; i < means.length; i++) {
        means[i] += scores[i] / KnownGroups.QUESTIONNAIRES.size();
      }
    }
    System.out.println("| Mean | | | | | " + cells(means));
  }

  private void others() throws IOException, InterruptedException {
    header(GROUP_COLUMNS);
    for (String name : KnownGroups.OTHERS) {
      groups(name);
    }
    EdgeScores sachs = KnownEdges.score(data, "sachs", run());
    System.out.printf(Locale.ROOT, "%nsachs: %d edges, F1 %.3f%n", sachs.foundEdges(), sachs.f1());
  }

  /** Prints a set's row, and returns its four NMIs. */
  private double[] groups(String name) throws IOException, InterruptedException {
    KnownGroups set = KnownGroups.read(data, name);
    Network network = NetworkLearner.defaults().fit(set.table(), run());
    Map<String, Double> peers = set.ofPeers();
    double[] scores = {
      set.ofMain(network),
      set.ofBestLevel(network),
      Objects.requireNonNull(peers.get("louvain")),
      Objects.requireNonNull(peers.get("walktrap"))
    };
    String levels =
        network.levels().stream()
            .map(level -> (level.isMain() ? "**%s**" : "%s").formatted(level.communityCount()))
            .collect(Collectors.joining(", "));
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %d | %s | %s | %s%n",
        name,
        set.groups().count(),
        network.edges().size(),
        levels,
        network.summary().get("in_several"),
        cells(scores));
    return scores;
  }

  private void paper() {
    header(SIMULATION_COLUMNS);
    for (int rows : new int[] {128, 192, 256}) {
      Simulation design = Simulation.paperGaussian().withRows(rows);
      simulate("n = " + rows, design, NetworkLearner.defaults().withCommunities(4), 20);
    }
    simulate("n = 128, K not given", Simulation.paperGaussian(), NetworkLearner.defaults(), 5);
  }

  private void blocks() {
    header(SIMULATION_COLUMNS);
    for (Simulation.Kind kind : Simulation.Kind.values()) {
      String name = kind.name().toLowerCase(Locale.ROOT);
      simulate(name, Simulation.defaults().withKind(kind), NetworkLearner.defaults(), 10);
    }
    simulate(
        "gaussian, 15% in two",
        Simulation.defaults().withOverlap(0.15), NetworkLearner.defaults(), 10);
  }

  private void wide() {
    header(SIMULATION_COLUMNS);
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
    Recovery means = Recovery.of(design, learner, seeds, run());
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f | %.3f | %.3f | %.3f | %.3f | %.3f | %.1f | %s |%n",
        name,
        means.wrongPairs(),
        means.edgeF1(),
        means.falseShare(),
        means.claimed(),
        means.rand(),
        means.adjustedRand(),
        means.communities(),
        design.overlap() > 0 ? String.format(Locale.ROOT, "%.3f", means.overlapF1()) : "");
  }

  private Run run() {
    return Run.defaults().withThreads(threads);
  }

  private static void header(String columns) {
    System.out.println("\n| " + columns + " |\n" + "|---".repeat(9) + "|");
  }

  private static String cells(double[] scores) {
    return Arrays.stream(scores)
        .mapToObj(score -> String.format(Locale.ROOT, "%.3f |", score))
        .collect(Collectors.joining(" "));
  }
}
