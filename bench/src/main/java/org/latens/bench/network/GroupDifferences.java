package org.latens.bench.network;

import static org.latens.bench.network.FalseAlarms.LEVEL;
import static org.latens.bench.network.FalseAlarms.test;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.network.Differences.Contrast;
import org.latens.network.Differences.EdgeTest;
import org.latens.network.NetworkLearner;

/**
 * The power and speed of comparing groups, beside a permutation test on EBICglasso.
 *
 * <pre>
 * power RUNS PERMUTATIONS FOLDER     planted differences; the folder keeps the peer's runs
 * speed PERMUTATIONS                 1,000 permutations of bfi, and this many of the peer's
 * </pre>
 */
public final class GroupDifferences {

  private static final NetworkLearner DEFAULTS = NetworkLearner.defaults();

  private GroupDifferences() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    switch (args.length == 0 ? "" : args[0]) {
      case "power" -> power(Integer.parseInt(args[1]), Integer.parseInt(args[2]), Path.of(args[3]));
      case "speed" -> speed(Integer.parseInt(args[1]));
      default -> System.err.println("usage: power RUNS PERMUTATIONS FOLDER | speed PERMUTATIONS");
    }
  }

  private static void power(int runs, int permutations, Path folder)
      throws IOException, InterruptedException {
    Path items = Files.createDirectories(folder).resolve("items.csv");
    Files.write(
        items,
        Files.readAllLines(file("bfi")).stream()
            .map(line -> String.join(",", Arrays.copyOf(line.split(",", -1), 10)))
            .toList());
    peer("power", items, folder, runs, permutations);
    int[] ours = new int[3];
    int[] theirs = new int[3];
    long reported = 0;
    for (int run = 1; run <= runs; run++) {
      TextRecord peer =
          TextRecord.readAll(folder.resolve(run + "-peer.csv"), List.of("from", "to")).get(0);
      Contrast found =
          test(
              DEFAULTS.withPermutations(permutations),
              read(folder.resolve(run + ".csv")),
              Run.defaults().withSeed(run));
      EdgeTest planted =
          found.edges().stream()
              .filter(e -> e.from().equals(peer.get("from")) && e.to().equals(peer.get("to")))
              .findFirst()
              .orElseThrow();
      count(ours, found.structureP(), planted.pValue(), planted.qValue());
      count(
          theirs,
          Stream.of("structure", "p_value", "q_value")
              .mapToDouble(column -> Double.parseDouble(peer.get(column)))
              .toArray());
      reported += found.edges().stream().filter(edge -> edge.qValue() <= LEVEL).count();
    }
    System.out.printf(
        Locale.ROOT,
        "Found in %d runs, by structure, the edge's p and its q: Latens %s, EBICglasso %s%n",
        runs,
        Arrays.toString(ours),
        Arrays.toString(theirs));
    System.out.printf(
        Locale.ROOT,
        "Of the %d edges that Latens reported, %d were not planted%n",
        reported,
        reported - ours[2]);
  }

  private static void speed(int peerPermutations) throws IOException, InterruptedException {
    long start = System.nanoTime();
    test(
        DEFAULTS.withPermutations(1000),
        FalseAlarms.split(read(file("bfi")), 0.5, 0),
        Run.defaults());
    double seconds = (System.nanoTime() - start) / 1e9;
    double ours =
        ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                .getProcessCpuTime()
            / 1e9;
    double theirs =
        Double.parseDouble(peer("time", file("bfi"), peerPermutations))
            * 1001
            / (peerPermutations + 1);
    System.out.printf(
        Locale.ROOT,
        "Latens: %.1f s, %.1f s of processor time. R: %.0f s of processor time, scaled from %d permutations. Ratio %.1f%n",
        seconds,
        ours,
        theirs,
        peerPermutations,
        theirs / ours);
  }

  private static void count(int[] counts, double... p) {
    Arrays.setAll(counts, i -> counts[i] + (p[i] <= LEVEL ? 1 : 0));
  }

  private static Path file(String name) {
    return Path.of(setting("LATENS_DATA"), "network", name + ".csv");
  }

  private static String setting(String variable) {
    return Objects.requireNonNull(System.getenv(variable), "set " + variable);
  }

  private static Table read(Path file) {
    return DataFiles.readTable(file, ReadOptions.defaults(), Monitor.SILENT);
  }

  private static String peer(Object... arguments) throws IOException, InterruptedException {
    Path program = Path.of(setting("LATENS_PEERS"), "r/bin/Rscript");
    Path script = Path.of(System.getProperty("latens.root", "."), "bench/peers/differences.R");
    Process process =
        new ProcessBuilder(
                Stream.concat(Stream.of(program, script), Stream.of(arguments))
                    .map(String::valueOf)
                    .toList())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("the peer failed");
    }
    return output.strip();
  }
}
