package org.latens.bench.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.latens.bench.Measured;
import org.latens.bench.Peers;
import org.latens.core.internal.Arguments;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs Latens and its peers in turn and prints a Markdown table. */
@Command(name = "speed", mixinStandardHelpOptions = true)
public final class SpeedBenchmark implements Callable<Integer> {
  @Parameters(description = "Workloads to run; all by default.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--work", description = "Where to write the inputs.")
  private Path work = Path.of("out/speed");

  @Option(names = "--jdk", description = "Also time Latens on the JDK in this folder.")
  private List<Path> otherJdks = new ArrayList<>();

  @Option(names = "--variants", description = "Also time AVX2 and plain kernels.")
  private boolean variants;

  @Option(names = "--flag", description = "A JVM flag for Latens, such as -XX:UseAVX=2.")
  private List<String> flags = new ArrayList<>();

  @Option(names = "--rounds", description = "How often the peers and Latens take turns.")
  private int rounds = 3;

  private boolean allAgree = true;

  private interface Side {
    Timing run() throws IOException, InterruptedException;
  }

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new SpeedBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Arguments.atLeast("--rounds", rounds, 1);
    System.out.println(
        "| Work | Side | Warm, s | First, s | Process, s | Peak, MB"
            + " | Ratio to Latens: warm, first, process | Same answer |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    for (Workload workload :
        names.isEmpty() ? Workloads.all() : names.stream().map(Workloads::named).toList()) {
      measure(workload);
    }
    return allAgree ? 0 : 1;
  }

  private void measure(Workload workload) throws IOException, InterruptedException {
    Path input = Files.createDirectories(work.resolve(workload.name()));
    workload.writeInput(data, input);
    Path jdk = Path.of(System.getProperty("java.home"));
    List<Side> sides = new ArrayList<>();
    sides.add(() -> latens(workload, input, jdk, 1, flags));
    for (Workload.Peer peer : workload.peers()) {
      List<String> command = Peers.command(peer.script(), peer.arguments().toArray(String[]::new));
      sides.add(() -> Timing.of(command, input, 1, workload.peerRepeats()));
    }
    sides.add(() -> latens(workload, input, jdk, 2, flags));
    List<Timing> timings = inTurn(sides);
    Timing ours = timings.get(0);
    print(workload, "Latens, JDK " + Runtime.version().feature(), ours, ours, "");
    for (int k = 0; k < workload.peers().size(); k++) {
      Timing theirs = timings.get(1 + k);
      Workload.Agreement agreement = workload.compare(ours.answer(), theirs.answer());
      String note = verdict(agreement.holds(), agreement.detail());
      print(workload, workload.peers().get(k).name(), theirs, ours, note);
    }
    Timing two = timings.get(timings.size() - 1);
    boolean same = Arrays.equals(ours.answer(), two.answer());
    print(workload, "Latens, 2 threads", two, ours, verdict(same, sameBits(ours, two)));
    for (Path other : otherJdks) {
      Timing timing = latens(workload, input, other, 1, flags);
      print(workload, "Latens, " + other.getFileName(), timing, ours, sameBits(ours, timing));
    }
    if (variants) {
      Timing narrow = latens(workload, input, jdk, 1, List.of("-XX:UseAVX=2"));
      print(workload, "Latens, AVX2", narrow, ours, sameBits(ours, narrow));
      Timing plain = latens(workload, input, jdk, 1, List.of("-Dlatens.kernels=plain"));
      print(workload, "Latens, plain kernels", plain, ours, sameBits(ours, plain));
    }
  }

  /** Each side's median. Taking turns spreads a machine's slow spells over all sides. */
  private List<Timing> inTurn(List<Side> sides) throws IOException, InterruptedException {
    List<List<Timing>> timings =
        sides.stream().<List<Timing>>map(side -> new ArrayList<>()).toList();
    for (int round = 0; round < rounds; round++) {
      for (int k = 0; k < sides.size(); k++) {
        timings.get(k).add(sides.get(k).run());
      }
    }
    return timings.stream().map(Timing::median).toList();
  }

  private static Timing latens(
      Workload workload, Path input, Path jdk, int threads, List<String> flags)
      throws IOException, InterruptedException {
    List<String> command = Measured.java(jdk, flags, Workloads.class);
    command.add(workload.name());
    return Timing.of(command, input, threads, workload.repeats());
  }

  private String verdict(boolean holds, String detail) {
    allAgree &= holds;
    return (holds ? "yes: " : "NO: ") + detail;
  }

  private static String sameBits(Timing ours, Timing other) {
    return Arrays.equals(ours.answer(), other.answer()) ? "same bits" : "other bits";
  }

  private static void print(
      Workload workload, String side, Timing timing, Timing ours, String note) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %.3f | %.2f | %.1f | %.0f | %.2f, %.2f, %.2f | %s |%n",
        workload.name(),
        side,
        timing.warm(),
        timing.first(),
        timing.process(),
        timing.peakMegabytes(),
        timing.warm() / ours.warm(),
        timing.first() / ours.first(),
        timing.process() / ours.process(),
        note);
  }
}
