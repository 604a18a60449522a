package org.latens.bench.network;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.network.Edge;
import org.latens.network.Family;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.EdgeScores;
import org.latens.network.study.Pair;
import org.latens.network.study.Simulation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Scores the default method's edges on ordinal, categorical and compositional data. */
@Command(name = "network-edges", mixinStandardHelpOptions = true)
public final class EdgeAccuracy implements Runnable {
  static final int SEEDS = 3;

  private static final NetworkLearner DEFAULTS = NetworkLearner.defaults();
  private static final NetworkLearner TOTAL = DEFAULTS.withOffset("total");
  private static final Run RUN = Run.defaults();
  private static final int STRONGEST = 20;

  /** Data that is drawn from a seed, and the settings that a user would give it. */
  record Design(String name, NetworkLearner learner, LongFunction<Planted> draw) {
    /** The true and the listed edges, F1, and the false and the claimed share. */
    double[] meanScores(int seeds) {
      double[] means = new double[5];
      for (int seed = 1; seed <= seeds; seed++) {
        double[] scores = scores(learner, draw.apply(seed));
        for (int i = 0; i < means.length; i++) {
          means[i] += scores[i] / seeds;
        }
      }
      return means;
    }
  }

  private static final List<Design> DESIGNS =
      List.of(
          items("4-point items, n = 500", DEFAULTS, 500, 4),
          items("4-point items, n = 5000", DEFAULTS, 5000, 4),
          items("The same, taken as Gaussian", DEFAULTS.withFamily(Family.GAUSSIAN), 5000, 4),
          items("Binary items, n = 5000", DEFAULTS, 5000, 2),
          items("The same, declared ordinal", DEFAULTS.withFamily(Family.RANK), 5000, 2),
          bayesian("Bayesian network, mild tables, n = 1000", 1000, 4, 2),
          bayesian("Nearly deterministic tables, n = 300", 300, 5, 4),
          bayesian("Nearly deterministic tables, n = 5000", 5000, 4, 4),
          new Design(
              "Rare levels, no edge, n = 200",
              DEFAULTS,
              seed -> BayesianNetworks.independent(200, 30, seed)),
          reads("Reads of 20 taxa, n = 500", 500, 20, 2, 20_000),
          reads("Reads of 100 taxa, n = 300", 300, 100, 3, 3000),
          reads("The same with no edge", 300, 100, 0, 3000));

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--seeds", description = "The number of draws of each design.")
  private int seeds = SEEDS;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new EdgeAccuracy()).execute(arguments));
  }

  static Design design(String name) {
    return DESIGNS.stream()
        .filter(design -> design.name.equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no design " + name));
  }

  private static Design items(String name, NetworkLearner learner, int rows, int points) {
    Simulation latent =
        Simulation.defaults()
            .withRows(rows)
            .withVariables(30)
            .withCommunities(3)
            .withDensityInside(0.3)
            .withStrength(1);
    return new Design(name, learner, seed -> CoarseData.items(latent, points, seed));
  }

  private static Design bayesian(String name, int rows, int mostLevels, double spread) {
    return new Design(
        name, DEFAULTS, seed -> BayesianNetworks.draw(rows, 35, mostLevels, spread, seed));
  }

  private static Design reads(String name, int rows, int taxa, double neighbours, double depth) {
    Simulation latent =
        Simulation.defaults()
            .withRows(rows)
            .withVariables(taxa)
            .withDensityInside(neighbours / (taxa / 4.0 - 1))
            .withDensityAcross(0)
            .withStrength(1);
    return new Design(name, TOTAL, seed -> CoarseData.reads(latent, depth, seed));
  }

  @Override
  public void run() {
    System.out.println("| Data | True edges | Listed | Edge F1 | False share | Claimed |");
    System.out.println("|---".repeat(6) + "|");
    DESIGNS.forEach(design -> print(design.name, design.meanScores(seeds)));
    if (!Files.isDirectory(data.resolve("network"))) {
      System.out.println("\nThe public sets are skipped, as " + data + " does not hold them.");
      return;
    }
    List<Pair> moral =
        DataFiles.readRecords(file("alarm_edges"), List.of("from", "to")).stream()
            .map(line -> Pair.of(line.get("from"), line.get("to")))
            .toList();
    print("alarm", scores(DEFAULTS, new Planted(table("alarm"), moral)));
    print("amgut_shuffled", scores(TOTAL, new Planted(table("amgut_shuffled"), List.of())));
    amgut();
  }

  /** With no list of true edges, the check is whether those of one half recur in the other. */
  private void amgut() {
    Table table = table("amgut");
    int half = table.rows() / 2;
    Network first = TOTAL.fit(table.selectRows(IntStream.range(0, half).toArray()), RUN);
    List<Pair> second =
        Pair.edgesOf(
            TOTAL.fit(table.selectRows(IntStream.range(half, table.rows()).toArray()), RUN));
    List<Edge> edges = TOTAL.fit(table, RUN).edges();
    System.out.printf(
        Locale.ROOT,
        "%namgut has %d edges, %d of them above 0.5. Of the %d strongest in its first half, %d recur in its second.%n",
        edges.size(),
        edges.stream().filter(edge -> edge.weight() > 0.5).count(),
        STRONGEST,
        first.edges().stream()
            .limit(STRONGEST)
            .filter(edge -> second.contains(Pair.of(edge.from(), edge.to())))
            .count());
  }

  private static double[] scores(NetworkLearner learner, Planted truth) {
    Network network = learner.fit(truth.table(), RUN);
    EdgeScores edges = EdgeScores.of(Pair.edgesOf(network), truth.edges());
    return new double[] {
      truth.edges().size(),
      edges.foundEdges(),
      edges.f1(),
      (edges.foundEdges() - edges.correctEdges()) / Math.max(1.0, edges.foundEdges()),
      network.edges().stream().mapToDouble(e -> 1 - e.probability().orElse(1)).average().orElse(0)
    };
  }

  private static void print(String name, double[] scores) {
    if (scores[0] == 0) {
      System.out.printf(Locale.ROOT, "| %s | 0 | %.1f | | | |%n", name, scores[1]);
      return;
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f | %.0f | %.3f | %.3f | %.3f |%n",
        name,
        scores[0],
        scores[1],
        scores[2],
        scores[3],
        scores[4]);
  }

  private Table table(String name) {
    return DataFiles.readTable(file(name), ReadOptions.defaults(), Monitor.SILENT);
  }

  private Path file(String name) {
    return data.resolve("network").resolve(name + ".csv");
  }
}
