package org.latens.bench.network;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.latens.bench.Measured;
import org.latens.core.Run;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.Simulation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Scores the default network method with one step or constant changed at a time. Each {@link
 * Ablation} is compiled from the source and run in a JVM of its own, so the library needs no
 * switches.
 */
@Command(name = "network-ablation", mixinStandardHelpOptions = true)
public final class NetworkAblation implements Callable<Integer> {
  private static final int BASELINE_SEEDS = 3;
  private static final List<String> GENE_NETWORKS = List.of("dream4_1", "dream4_2", "dream4_3");

  @Parameters(description = "Runs only the changes whose description has one of these words.")
  private List<String> words = new ArrayList<>();

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--score", hidden = true, description = "Prints this build's row, at a seed.")
  private int scoredSeed = -1;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new NetworkAblation()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (scoredSeed >= 0) {
      System.out.println(row(scoredSeed));
      return 0;
    }
    System.out.println(
        "| Change | Questionnaires | Best level | rse, K | dream4, F1 | n = 128, wrong pairs |"
            + " n = 128, adjusted Rand | n = 256, adjusted Rand | Overlap F1 |\n"
            + "|---".repeat(9)
            + "|");
    for (int seed = 0; seed < BASELINE_SEEDS && words.isEmpty(); seed++) {
      System.out.println("| None, seed " + (seed + 1) + " " + row(seed));
    }
    for (Ablation ablation : Ablation.all()) {
      if (words.isEmpty() || words.stream().anyMatch(ablation.description()::contains)) {
        List<String> command = ablation.java(NetworkAblation.class);
        command.addAll(List.of("--data", data.toString(), "--score", "0"));
        String row = Measured.run(command, 1).output().get(0);
        System.out.println("| " + ablation.description() + " " + row);
      }
    }
    return 0;
  }

  private String row(int seed) {
    Run run = Run.defaults().withSeed(1 + seed).withThreads(1);
    NetworkLearner learner = NetworkLearner.defaults();
    double main = 0;
    double best = 0;
    for (String name : KnownGroups.QUESTIONNAIRES) {
      KnownGroups set = KnownGroups.read(data, name);
      Network network = learner.fit(set.table(), run);
      main += set.ofMain(network) / KnownGroups.QUESTIONNAIRES.size();
      best += set.ofBestLevel(network) / KnownGroups.QUESTIONNAIRES.size();
    }
    double genes = 0;
    for (String name : GENE_NETWORKS) {
      genes += KnownEdges.score(data, name, run).f1() / GENE_NETWORKS.size();
    }
    Simulation paper = Simulation.paperGaussian();
    Recovery given = Recovery.of(paper.withRows(128), learner.withCommunities(4), 4, run);
    return String.format(
        Locale.ROOT,
        "| %.3f | %.3f | %d | %.3f | %.0f | %.2f | %.2f | %.2f |",
        main,
        best,
        learner.fit(KnownGroups.read(data, "rse").table(), run).communityCount(),
        genes,
        given.wrongPairs(),
        given.adjustedRand(),
        Recovery.of(paper.withRows(256), learner, 3, run).adjustedRand(),
        Recovery.of(Simulation.defaults().withOverlap(0.15), learner, 4, run).overlapF1());
  }
}
