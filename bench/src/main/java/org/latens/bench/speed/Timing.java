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
    double[] later = Arrays.stream(seconds, repeats / 2, repeats).sorted().toArray();
    return new Timing(
        (later[(later.length - 1) / 2] + later[later.length / 2]) / 2,
        seconds[0],
        measured.seconds() - Arrays.stream(seconds, 1, repeats).sum(),
        measured.peakMegabytes(),
        numbersAfter("answer ", measured).toArray());
  }

  private static DoubleStream numbersAfter(String prefix, Measured measured) {
    return measured.output().stream()
        .filter(line -> line.startsWith(prefix))
        .flatMap(line -> Arrays.stream(line.substring(prefix.length()).strip().split("\\s+")))
        .mapToDouble(Double::parseDouble);
  }
}
