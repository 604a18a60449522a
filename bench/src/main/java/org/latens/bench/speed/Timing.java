package org.latens.bench.speed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.latens.bench.Measured;

/**
 * One side's times for a workload, in seconds.
 *
 * @param warm the median of the later half of the repeats
 * @param first the first repeat, warm-up included
 * @param process the whole process, had it stopped after the first repeat
 */
record Timing(double warm, double first, double process, double peakMegabytes, double[] answer) {
  static Timing of(List<String> program, Path input, int threads, int repeats)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(input.toString(), Integer.toString(threads), Integer.toString(repeats)));
    Measured measured = Measured.run(command, threads);
    double[] seconds = numbersAfter("seconds ", measured).toArray();
    if (seconds.length != repeats) {
      throw new IOException(command + " reported " + seconds.length + " of " + repeats + " times");
    }
    return new Timing(
        median(Arrays.stream(seconds, repeats / 2, repeats)),
        seconds[0],
        measured.seconds() - Arrays.stream(seconds, 1, repeats).sum(),
        measured.peakMegabytes(),
        numbersAfter("answer ", measured).toArray());
  }

  /** The median of each figure, with the first run's answer. */
  static Timing median(List<Timing> runs) {
    return new Timing(
        median(runs.stream().mapToDouble(Timing::warm)),
        median(runs.stream().mapToDouble(Timing::first)),
        median(runs.stream().mapToDouble(Timing::process)),
        median(runs.stream().mapToDouble(Timing::peakMegabytes)),
        runs.get(0).answer());
  }

  static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private static DoubleStream numbersAfter(String prefix, Measured measured) {
    return measured.output().stream()
        .filter(line -> line.startsWith(prefix))
        .flatMap(line -> Arrays.stream(line.substring(prefix.length()).strip().split("\\s+")))
        .mapToDouble(Double::parseDouble);
  }
}
