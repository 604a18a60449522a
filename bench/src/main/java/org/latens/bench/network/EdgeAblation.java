package org.latens.bench.network;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.latens.bench.Measured;

/**
 * Scores each change in bench/edge-ablations.tsv on the design of {@link EdgeAccuracy} that it
 * names.
 */
public final class EdgeAblation {
  private static final Path ROOT = Path.of(System.getProperty("latens.root", "."));
  private static final Path SOURCES =
      ROOT.resolve("network/src/main/java/org/latens/network/internal");

  private EdgeAblation() {}

  /** With the name of a design, prints only this build's scores on it. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length > 0) {
      double[] scores = EdgeAccuracy.design(arguments[0]).meanScores(EdgeAccuracy.SEEDS);
      System.out.printf(Locale.ROOT, "%.1f | %.3f | %.3f%n", scores[1], scores[2], scores[3]);
      return;
    }
    System.out.println(
        "| Change | Data | Listed | Edge F1 | False share |\n" + "|---".repeat(5) + "|");
    List<String> lines = Files.readAllLines(ROOT.resolve("bench/edge-ablations.tsv"));
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split("\t", -1);
      List<String> command =
          new Ablation(cells[0], SOURCES.resolve(cells[1]), cells[2], cells[3])
              .java(EdgeAblation.class);
      command.add(cells[4]);
      System.out.printf(
          "| %s | %s | %s |%n", cells[0], cells[4], Measured.run(command, 1).output().get(0));
    }
  }
}
