package org.latens.bench.scale;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.latens.bench.Measured;
import org.latens.cli.Main;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times whole commands, from the JVM's start to its exit, and prints a Markdown table. */
@Command(name = "scale", mixinStandardHelpOptions = true)
public final class ScaleBenchmark implements Callable<Integer> {
  private enum Part {
    CLEAN,
    GROWTH,
    WIDE,
    LONG,
    SPARSE,
    THREADS
  }

  @Parameters(description = "Any of ${COMPLETION-CANDIDATES}; all by default.")
  private List<Part> parts = new ArrayList<>();

  @Option(names = "--data", description = "The folder of public data.")
  private Path data = Path.of("data");

  @Option(names = "--work", description = "Where to write the inputs, about 4 GB.")
  private Path work = Path.of("out/scale");

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new ScaleBenchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Files.createDirectories(work);
    System.out.println("| Job | Heap | Threads | Seconds | Peak, MB |\n|---|---|---|---|---|");
    for (Part part : parts.isEmpty() ? List.of(Part.values()) : parts) {
      switch (part) {
        case CLEAN -> cleaning();
        case GROWTH -> growth();
        case THREADS -> threads();
        case WIDE -> fit(blocks(20_000), "4g", 2);
        case LONG -> fit(LargeFiles.chains(work, 5_000_000, 100), "512m", 2);
        case SPARSE -> sparse();
      }
    }
    return 0;
  }

  private void cleaning() throws IOException, InterruptedException {
    Path songs = Path.of(System.getProperty("latens.root", "."), "examples/songs.csv");
    for (Path file : List.of(songs, noisyCorel(), data.resolve("labels/YeastBP.mat"))) {
      // A new folder, because a cleaning reuses what an earlier one left.
      Path out = Files.createTempDirectory(work, "clean-");
      time("labels clean " + file.getFileName(), "1g", 2, "labels", "clean", file, "--out", out);
    }
  }

  private void growth() throws IOException, InterruptedException {
    train(LargeFiles.documents(work, 10_000, 5_000, 10), 2);
    train(LargeFiles.documents(work, 100_000, 5_000, 10), 2);
    train(LargeFiles.documents(work, 10_000, 50_000, 10), 2);
    train(LargeFiles.documents(work, 10_000, 5_000, 100), 2);
    fit(LargeFiles.chains(work, 20_000, 100), "4g", 2);
    fit(LargeFiles.chains(work, 200_000, 100), "4g", 2);
    fit(blocks(2_000), "4g", 2);
  }

  /** The two longest jobs on one thread, to hold against WIDE and SPARSE. */
  private void threads() throws IOException, InterruptedException {
    fit(blocks(20_000), "4g", 1);
    train(LargeFiles.documents(work, 1_000_000, 50_000, 100), 1);
  }

  private void sparse() throws IOException, InterruptedException {
    Path documents = LargeFiles.documents(work, 1_000_000, 50_000, 100);
    Path model = train(documents, 2);
    Path out = Files.createTempDirectory(work, "clean-");
    time(
        "labels clean " + documents.getFileName(),
        "4g",
        2,
        "labels",
        "clean",
        documents,
        "--out",
        out);
    Path top = work.resolve("top.csv");
    time(
        "labels predict --top 3 " + documents.getFileName(),
        "512m",
        2,
        "labels",
        "predict",
        model,
        documents,
        "--top",
        3,
        "--out",
        top);
  }

  private Path train(Path file, int threads) throws IOException, InterruptedException {
    Path model = work.resolve("model.latens");
    time(
        "labels train " + file.getFileName(),
        "4g",
        threads,
        "labels",
        "train",
        file,
        "--out",
        model);
    return model;
  }

  private void fit(Path file, String heap, int threads) throws IOException, InterruptedException {
    String name = work.relativize(file).getName(0).toString();
    time(
        "network fit " + name,
        heap,
        threads,
        "network",
        "fit",
        file,
        "--out",
        work.resolve("fit-" + name));
  }

  /** 1,000 rows; blocks of 100 variables, with edge probability 0.06 inside and 1 / p across. */
  private Path blocks(int variables) throws IOException, InterruptedException {
    Path folder = work.resolve("blocks-1000-" + variables);
    if (!Files.exists(folder.resolve("data.csv"))) {
      latens(
          "4g",
          2,
          "network",
          "simulate",
          "--variables=" + variables,
          "--communities=" + variables / 100,
          "--inside=0.06",
          "--across=" + 1.0 / variables,
          "--out=" + folder);
    }
    return folder.resolve("data.csv");
  }

  private Path noisyCorel() throws IOException, InterruptedException {
    Path file = work.resolve("corel5k-15.mat");
    latens(
        "1g",
        2,
        "labels",
        "corrupt",
        data.resolve("labels/corel5k.mat"),
        "--top-labels=15",
        "--gamma=100",
        "--out=" + file);
    return file;
  }

  private static void time(String job, String heap, int threads, Object... arguments)
      throws IOException, InterruptedException {
    Measured measured = latens(heap, threads, arguments);
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %d | %.1f | %.0f |%n",
        job,
        heap,
        threads,
        measured.seconds(),
        measured.peakMegabytes());
  }

  private static Measured latens(String heap, int threads, Object... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        Measured.java(Path.of(System.getProperty("java.home")), List.of("-Xmx" + heap), Main.class);
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    command.add("--threads=" + threads);
    return Measured.run(command, threads);
  }
}
