package org.latens.bench.network;

import static org.latens.bench.network.Forecast.KEYS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.latens.bench.Measured;
import org.latens.bench.Peers;
import org.latens.core.internal.Rng;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Real diaries with a fifth of the prompts blanked: how well and how quickly each side predicts
 * them.
 */
@Command(name = "network-time", mixinStandardHelpOptions = true)
public final class DiaryBenchmark implements Callable<Integer> {
  private static final Path ROOT = Path.of(System.getProperty("latens.root", "."));
  private static final double HELD_OUT = 0.2;
  private static final int ROUNDS = 3;

  @Parameters(description = "The diaries; by default esm_fried and esm_rowland.")
  private List<String> names = List.of("esm_fried", "esm_rowland");

  @Option(names = "--data", description = "The folder of public data; by default LATENS_DATA.")
  private Path data = Path.of(System.getenv().getOrDefault("LATENS_DATA", "data"));

  @Option(names = "--work", description = "Keeps lme4's answers and times; empty it to fit again.")
  private Path work = ROOT.resolve("out/diaries");

  @Option(names = "--launcher", description = "The command to time.")
  private Path launcher = ROOT.resolve("latens");

  @Option(
      names = "--correlated",
      description = "Also time this many regressions with correlated random slopes.")
  private int correlated;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new DiaryBenchmark()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Files.createDirectories(work);
    System.out.println(
        "| Diary | Prompts | Error: Latens | without trends | lme4, fixed slopes | lme4, own slopes | Seconds: Latens"
            + " | lme4, independent | correlated |\n|---|---|---|---|---|---|---|---|---|");
    for (String name : names) {
      measure(name);
    }
    return 0;
  }

  private void measure(String name) throws IOException, InterruptedException {
    List<String> lines = Files.readAllLines(data.resolve("network/" + name + ".csv"));
    List<String> columns = List.of(lines.get(0).replace("\"", "").split(",", -1));
    double[][] whole =
        lines.stream().skip(1).map(line -> numbers(line, ",")).toArray(double[][]::new);
    double[][] seen = new double[whole.length][];
    List<String> blanked = new ArrayList<>(lines.subList(0, 1));
    Rng rng = Rng.of(1, "held-out prompts");
    for (int row = 0; row < whole.length; row++) {
      String line = lines.get(row + 1);
      String keys = String.join(",", Arrays.copyOf(line.split(",", -1), KEYS));
      blanked.add(rng.nextDouble() < HELD_OUT ? keys + ",".repeat(columns.size() - KEYS) : line);
      seen[row] = numbers(blanked.get(row + 1), ",");
    }
    Path file = Files.write(work.resolve(name + ".csv"), blanked);
    Path kept = work.resolve(name + "-lme4.txt");
    if (!Files.exists(kept)) {
      Files.write(
          kept,
          Measured.run(Peers.command("multilevel.R", file.toString(), "" + correlated), 1)
              .output());
    }
    List<double[]> peer =
        Files.readAllLines(kept).stream().map(line -> numbers(line.strip(), " ")).toList();
    Path out = work.resolve(name);
    double[] seconds = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      seconds[round] = processorSeconds(file, columns, out);
    }
    Arrays.sort(seconds);

    int size = columns.size() - KEYS;
    Map<Integer, double[]> theirs = new HashMap<>();
    peer.stream().skip(1).forEach(line -> theirs.put((int) line[0] - 1, line));
    int[] held =
        theirs.keySet().stream()
            .filter(row -> !isComplete(seen[row]) && isComplete(whole[row]))
            .mapToInt(Integer::intValue)
            .sorted()
            .toArray();
    Forecast forecast = new Forecast(seen, columns, out.resolve("temporal.csv"), false);
    Forecast withTrends = new Forecast(seen, columns, out.resolve("temporal.csv"), true);
    IntFunction<double[]> line = row -> theirs.getOrDefault(row, new double[0]);
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.3f | %.3f | %.3f | %.3f | %.1f | %.1f | %.1f |%n",
        name,
        held.length,
        forecast.relativeError(whole, held, withTrends::of),
        forecast.relativeError(whole, held, forecast::of),
        forecast.relativeError(
            whole, held, row -> Arrays.copyOfRange(line.apply(row), 1, 1 + size)),
        forecast.relativeError(
            whole, held, row -> Arrays.copyOfRange(line.apply(row), 1 + size, 1 + 2 * size)),
        seconds[ROUNDS / 2],
        peer.get(0)[0],
        peer.get(0)[1]);
  }

  private double processorSeconds(Path file, List<String> columns, Path out)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of("bash", "-c", "TIMEFORMAT='%U %S'; { time \"$@\" >&3 2>&3; } 3>&2 2>&1", "-"));
    command.addAll(
        List.of(launcher.toString(), "network", "fit", file.toString(), "--out", out.toString()));
    command.addAll(
        List.of("--subject", columns.get(0), "--day", columns.get(1), "--time", columns.get(2)));
    command.addAll(List.of("--min-probability", "0", "--threads", "1"));
    return Arrays.stream(numbers(Measured.run(command, 1).output().get(0), " ")).sum();
  }

  private static double[] numbers(String line, String separator) {
    return Arrays.stream(line.replace("\"", "").split(separator, -1))
        .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
        .toArray();
  }

  private static boolean isComplete(double[] row) {
    return Arrays.stream(row).noneMatch(Double::isNaN);
  }
}
