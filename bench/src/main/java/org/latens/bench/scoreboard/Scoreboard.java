package org.latens.bench.scoreboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.latens.bench.Dinov2Option;
import org.latens.bench.Generated;
import org.latens.bench.claims.Trial;
import org.latens.bench.claims.Workshop;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Switch;
import org.latens.labels.image.ImageEncoder;
import org.latens.labels.image.ImageFeatures;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The command {@code bench/run claims}. */
@Command(
    name = "claims",
    mixinStandardHelpOptions = true,
    description = {
      "Holds each claim against the truth, beside the peer, and marks those that fail.",
      "A run that was stopped resumes. The exit code is 1 if a claim is worse than its record."
    })
public final class Scoreboard implements Callable<Integer> {
  private static final Path ROOT = Path.of(System.getProperty("latens.root", "."));
  static final Path PAGE = ROOT.resolve("docs/claims.md");

  @Parameters(
      paramLabel = "PATTERN",
      description =
          "Only the trials in whose name one of these is found, such as '^labels: relex'.")
  private List<Pattern> patterns = new ArrayList<>();

  @Option(names = "--data", description = "The folder of public data; by default LATENS_DATA.")
  private Path data = Path.of(System.getenv().getOrDefault("LATENS_DATA", "data"));

  @Option(
      names = "--work",
      description = "Keeps finished trials, the peers' answers and the pictures' vectors.")
  private Path work = ROOT.resolve("out/claims");

  @Mixin private final Dinov2Option dinov2 = new Dinov2Option();

  @Option(names = "--in-view", description = "Leaves out the sets that are set aside.")
  private boolean inView;

  @Option(names = "--slice", description = "Only the trials that the tests repeat.")
  private boolean slice;

  @Option(names = "--no-peers", description = "Takes the peers' figures from the record.")
  private boolean withoutPeers;

  @Option(names = "--off", split = ",", description = "Turns off any of ${COMPLETION-CANDIDATES}.")
  private List<Switch> off = new ArrayList<>();

  @Option(names = "--record", description = "Updates bench/claims.tsv and docs/claims.md.")
  private boolean record;

  @Option(
      names = "--no-run",
      description = "Runs no trial, and takes every figure from the record.")
  private boolean withoutRunning;

  @Option(names = "--threads", description = "Trials at a time. Changes no figure.")
  private int threads = Run.defaults().threads();

  public static void main(String[] arguments) {
    CommandLine command =
        new CommandLine(new Scoreboard()).setCaseInsensitiveEnumValuesAllowed(true);
    System.exit(command.execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    List<Trial> trials = Trials.all().stream().filter(this::isChosen).toList();
    require(!trials.isEmpty(), "no trial has such a name; bench/claims.tsv lists them");
    Results recorded = Results.read(Results.RECORD);
    if (withoutRunning) {
      return report(trials, recorded, recorded);
    }
    trials = runnable(trials);
    require(!trials.isEmpty(), "none of these trials can be run");
    require(!record || (off.isEmpty() && !withoutPeers), "--record needs the peers and every step");
    require(
        Files.isDirectory(data) || trials.stream().noneMatch(trial -> trial.group().isReal()),
        data + " is no folder; --data names that of the public data (docs/data.md)");
    System.setProperty(Switch.PROPERTY, String.join(",", off.stream().map(Switch::name).toList()));
    return report(trials, measure(trials, recorded), recorded);
  }

  private int report(List<Trial> trials, Results results, Results recorded) throws IOException {
    FullTables tables = new FullTables(trials, results);
    System.out.println(tables.summary() + tables.details());
    List<String> setbacks =
        trials.stream()
            .flatMap(trial -> recorded.setbacks(trial.name(), results.of(trial.name())).stream())
            .toList();
    setbacks.forEach(line -> System.err.println("Worse than the record: " + line));
    if (record) {
      record(trials, results, recorded);
    }
    return setbacks.isEmpty() ? 0 : 1;
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new ParameterException(new CommandLine(this), otherwise);
    }
  }

  /** No weaker features stand in for a model that has not been fetched. */
  private List<Trial> runnable(List<Trial> trials) {
    if (Files.isDirectory(dinov2.folder)) {
      return trials;
    }
    trials.stream()
        .filter(Trial::hasPictures)
        .forEach(
            trial ->
                System.err.printf(
                    "Not run, and its record stands: %s. It needs %s; run latens models get dinov2-small%n",
                    trial.name(), dinov2.folder));
    return trials.stream().filter(trial -> !trial.hasPictures()).toList();
  }

  private boolean isChosen(Trial trial) {
    return (patterns.isEmpty() || patterns.stream().anyMatch(p -> p.matcher(trial.name()).find()))
        && !(inView && trial.group() == Trial.Group.SET_ASIDE)
        && (!slice || Trials.SLICE.contains(trial.name()));
  }

  private Results measure(List<Trial> trials, Results recorded) throws IOException {
    Path kept = Files.createDirectories(work).resolve(fingerprint() + ".tsv");
    Results results = Results.read(kept);
    List<Trial> pending = trials.stream().filter(t -> results.of(t.name()).isEmpty()).toList();
    Run run = Run.defaults().withThreads(1);
    ImageFeatures vectors = ImageFeatures.defaults().keptIn(work.resolve("vectors"));
    try (Workshop plain =
        withoutPeers
            ? Workshop.withoutPeers(data, run)
            : Workshop.withPeers(data, run, work.resolve("peers"))) {
      Workshop workshop =
          pending.stream().anyMatch(Trial::hasPictures)
              ? plain.withImages(vectors.withEncoder(ImageEncoder.read(dinov2.folder)))
              : plain;
      Parallel.forEach(
          threads,
          pending.size(),
          index -> {
            long start = System.nanoTime();
            String name = pending.get(index).name();
            results.put(
                name, recorded.withPeers(name, pending.get(index).measure().apply(workshop)));
            try {
              results.write(kept);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
            System.err.printf(
                "%d of %d, %s: %.0f s%n",
                index + 1, pending.size(), name, (System.nanoTime() - start) / 1e9);
          });
    }
    return results;
  }

  /** Finished trials count only for the same code, switches and peers. */
  private String fingerprint() throws IOException {
    CRC32 sum = new CRC32();
    sum.update((off + " " + withoutPeers).getBytes(UTF_8));
    List<Path> places = new ArrayList<>(List.of(ROOT.resolve("bench/peers")));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      places.add(Path.of(entry));
    }
    for (Path place : places) {
      try (Stream<Path> files = Files.walk(place)) {
        for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
          sum.update(Files.readAllBytes(file));
        }
      }
    }
    return Long.toHexString(sum.getValue());
  }

  /** Trials that were not run keep their record, and those that no longer exist lose it. */
  private static void record(List<Trial> run, Results results, Results recorded)
      throws IOException {
    run.forEach(trial -> recorded.put(trial.name(), results.of(trial.name())));
    Results all = new Results();
    Trials.all().forEach(trial -> all.put(trial.name(), recorded.of(trial.name())));
    all.write(Results.RECORD);
    Generated.replaceTables(PAGE, "claims", tables(all));
  }

  static String tables(Results results) {
    return new Page(Trials.all(), results).markdown();
  }
}
