package org.latens.bench.cleaning;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.latens.bench.Measured;
import org.latens.bench.Peers;
import org.latens.core.TaggedData;

/** Runs cleanlab on some data sets, and keeps its scores for as long as their input is the same. */
final class Cleanlab {
  private Cleanlab() {}

  /** For each data set, the quality of every tag, by row and then label. */
  static List<double[]> scores(List<TaggedData> sets, Path work)
      throws IOException, InterruptedException {
    List<Path> results = new ArrayList<>();
    List<String> pending = new ArrayList<>();
    for (TaggedData data : sets) {
      String text = libsvm(data);
      Path input = work.resolve(Integer.toHexString(text.hashCode()) + "-" + text.length());
      Path result = Path.of(input + ".scores");
      results.add(result);
      if (!Files.exists(result)) {
        try (Writer out = Files.newBufferedWriter(input)) {
          out.write(text);
        }
        pending.add(input.toString());
      }
    }
    if (!pending.isEmpty()) {
      Measured.run(Peers.command("cleanlab_tags.py", pending.toArray(String[]::new)), 1);
    }
    for (String input : pending) {
      Files.delete(Path.of(input));
    }
    List<double[]> scores = new ArrayList<>();
    for (Path result : results) {
      String[] words = Files.readString(result).strip().split("\\s+", -1);
      scores.add(Arrays.stream(words).mapToDouble(Double::parseDouble).toArray());
    }
    return scores;
  }

  /** A leading constant feature keeps a row without tags or values from being a blank line. */
  private static String libsvm(TaggedData data) {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < data.rows(); row++) {
      text.append(
          Arrays.stream(data.candidates().row(row))
              .mapToObj(Integer::toString)
              .collect(Collectors.joining(",", "", " 0:1")));
      data.features()
          .numeric()
          .forEachNonZero(
              row,
              (column, value) -> text.append(' ').append(column + 1).append(':').append(value));
      text.append('\n');
    }
    return text.toString();
  }
}
