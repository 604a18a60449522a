package org.latens.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A finished process.
 *
 * @param output the lines of its standard output
 * @param peakMegabytes its largest resident size, or NaN on a system without /proc
 */
public record Measured(List<String> output, double seconds, double peakMegabytes) {
  private static final long POLL_MILLISECONDS = 20;

  /** Runs a command with its numerical libraries held to the given threads. */
  public static Measured run(List<String> command, int threads)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile("latens-bench", ".out");
    Path errors = Files.createTempFile("latens-bench", ".err");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(errors.toFile());
      long start = System.nanoTime();
      Process process = Peers.limited(builder, threads).start();
      double peak = Double.NaN;
      while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        peak = highWaterMark(process.pid(), peak);
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      if (process.exitValue() != 0) {
        throw new IOException(String.join(" ", command) + " failed:\n" + Files.readString(errors));
      }
      return new Measured(Files.readAllLines(out), seconds, peak);
    } finally {
      Files.delete(out);
      Files.delete(errors);
    }
  }

  /** A command that runs a class of this class path, with the launcher's flags. */
  public static List<String> java(Path javaHome, List<String> flags, Class<?> main) {
    List<String> command = new ArrayList<>();
    command.add(javaHome.resolve("bin/java").toString());
    command.add("@" + System.getProperty("latens.root", ".") + "/cli/src/dist/bin/jvm.options");
    command.add("--add-modules=jdk.incubator.vector");
    command.addAll(flags);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    return command;
  }

  private static double highWaterMark(long pid, double previous) {
    try {
      return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
          .findFirst()
          .orElse(previous);
    } catch (IOException e) {
      return previous;
    }
  }
}
