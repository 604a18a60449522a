package org.latens.bench.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.bench.Measured;
import org.latens.bench.Peers;
import org.latens.bench.scale.LargeFiles;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.labels.study.Noise;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times whole commands through the launcher, in turn with a peer's, and prints a table. */
@Command(name = "commands", mixinStandardHelpOptions = true)
public final class CommandBenchmark implements Callable<Integer> {
  private static final int THREADS = 2;
  private static final Path ROOT = Path.of(System.getProperty("latens.root", "."));
  private static final List<String> JOBS =
      List.of("bfi", "epi", "spi", "mirflickr", "corel5k", "songs", "survey", "long");

  @Parameters(description = "Jobs to run; all by default.")
  private List<String> names = new ArrayList<>();

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--work", description = "Where to write the inputs, about 3 GB.")
  private Path work = Path.of("out/scale");

  @Option(names = "--release", description = "Also time this launcher, of an earlier release.")
  private @Nullable Path release;

  @Option(names = "--rounds", description = "How often the sides take turns.")
  private int rounds = 5;

  /** Our arguments, and the peer's whole command if there is a peer. */
  private record Job(List<Object> arguments, List<String> peer) {}

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new CommandBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Arguments.atLeast("--rounds", rounds, 1);
    Files.createDirectories(work);
    System.out.println("| Job | Side | Seconds | Ratio to Latens | Peak, MB |");
    System.out.println("|---|---|---|---|---|");
    for (String name : names.isEmpty() ? JOBS : names) {
      measure(name, job(JOBS.get(Names.require("job", name, JOBS))));
    }
    return 0;
  }

  private Job job(String name) throws IOException {
    return switch (name) {
      case "mirflickr" -> {
        LabelFile file = read("mirflickr_5000.mat", ReadOptions.defaults());
        yield cleaning(name, file, file.data().candidates());
      }
      case "corel5k" -> {
        LabelFile file = read("corel5k.mat", ReadOptions.defaults().withTopLabels(15));
        TaggedData rows = file.data();
        yield cleaning(name, file, Noise.gamma(100).apply(rows.features(), rows.candidates(), 1));
      }
      case "songs" -> alone("labels", "clean", ROOT.resolve("examples/songs.csv"));
      case "survey" -> alone("network", "fit", ROOT.resolve("examples/survey.csv"));
      case "long" -> alone("network", "fit", LargeFiles.chains(work, 5_000_000, 100));
      default -> {
        Path table = data.resolve("network/" + name + ".csv");
        yield new Job(
            List.of("network", "fit", table),
            Peers.command("communities.R", table.toString(), "1"));
      }
    };
  }

  private static Job alone(Object... arguments) {
    return new Job(List.of(arguments), List.of());
  }

  private LabelFile read(String file, ReadOptions options) {
    return DataFiles.readTagged(data.resolve("labels").resolve(file), options, Monitor.SILENT);
  }

  private Job cleaning(String name, LabelFile file, LabelSets tags) throws IOException {
    Path table = work.resolve(name + ".csv");
    file.writeWithCandidates(tags, table, Monitor.SILENT);
    return new Job(
        List.of("labels", "clean", table),
        Peers.command("clean_csv.py", table.toString(), work.resolve("peer.csv").toString()));
  }

  private void measure(String name, Job job) throws IOException, InterruptedException {
    Map<String, List<Measured>> runs = new LinkedHashMap<>();
    for (int round = 0; round < (name.equals("long") ? 1 : rounds); round++) {
      for (Map.Entry<String, List<String>> side : sides(name, job).entrySet()) {
        runs.computeIfAbsent(side.getKey(), unseen -> new ArrayList<>())
            .add(Measured.run(side.getValue(), THREADS));
      }
    }
    double ours = median(runs.values().iterator().next(), Measured::seconds);
    runs.forEach(
        (side, measured) -> {
          double seconds = median(measured, Measured::seconds);
          double peak = median(measured, Measured::peakMegabytes);
          System.out.printf(
              Locale.ROOT,
              "| %s | %s | %.2f | %.2f | %.0f |%n",
              name,
              side,
              seconds,
              seconds / ours,
              peak);
        });
  }

  private Map<String, List<String>> sides(String name, Job job) throws IOException {
    Map<String, List<String>> sides = new LinkedHashMap<>();
    sides.put("Latens", command(ROOT.resolve("latens"), name, job.arguments()));
    if (!job.peer().isEmpty()) {
      sides.put("peer", job.peer());
    }
    if (release != null) {
      sides.put("release", command(release, name, job.arguments()));
    }
    return sides;
  }

  private List<String> command(Path launcher, String name, List<Object> arguments)
      throws IOException {
    // A new folder each time, because a job first checks the files that an earlier one left.
    Path out = Files.createTempDirectory(work, name + "-");
    return Stream.of(List.of(launcher), arguments, List.of("--threads", THREADS, "--out", out))
        .flatMap(List::stream)
        .map(String::valueOf)
        .toList();
  }

  private static double median(List<Measured> runs, ToDoubleFunction<Measured> figure) {
    return Timing.median(runs.stream().mapToDouble(figure));
  }
}
