package org.latens.bench.scale;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Names;
import org.latens.core.internal.Rng;

/** Writes synthetic inputs row by row, unless an earlier run has left them in the folder. */
public final class LargeFiles {
  private static final int WORDS_PER_ROW = 50;
  private static final int CHAIN_LENGTH = 20;

  private LargeFiles() {}

  /**
   * Documents with one to three true labels and one false one. A fifth of a row's words come from
   * its labels' own parts of the vocabulary, and the rest from a common, skewed distribution.
   */
  static Path documents(Path folder, int rows, int features, int labels) throws IOException {
    Rng rng = Rng.of(1, "documents");
    int wordsPerLabel = features / labels;
    Path file = folder.resolve("documents-" + rows + "-" + features + "-" + labels + ".txt");
    return write(
        file,
        rows + " " + features + " " + labels,
        rows,
        line -> {
          int[] truth = new int[1 + rng.nextInt(3)];
          TreeSet<Integer> tags = new TreeSet<>();
          for (int k = 0; k < truth.length; k++) {
            truth[k] = rng.nextInt(labels);
            tags.add(truth[k]);
          }
          tags.add(rng.nextInt(labels));
          TreeMap<Integer, Integer> counts = new TreeMap<>();
          for (int word = 0; word < WORDS_PER_ROW; word++) {
            double skewed = Math.pow(rng.nextDouble(), 3);
            int own = truth[word % truth.length] + labels * (int) (skewed * wordsPerLabel);
            counts.merge(
                word < WORDS_PER_ROW / 5 ? own : (int) (skewed * features), 1, Integer::sum);
          }
          line.append(tags.stream().map(String::valueOf).collect(Collectors.joining(",")));
          counts.forEach((word, count) -> line.append(' ').append(word).append(':').append(count));
        });
  }

  /** Gaussian columns in chains of 20, each column depending on the two before it. */
  public static Path chains(Path folder, int rows, int columns) throws IOException {
    Rng rng = Rng.of(1, "chains");
    return write(
        folder.resolve("chains-" + rows + "-" + columns + ".csv"),
        String.join(",", Names.numbered("x", 1, columns)),
        rows,
        line -> {
          double last = 0;
          double beforeLast = 0;
          for (int column = 0; column < columns; column++) {
            int place = column % CHAIN_LENGTH;
            double value =
                rng.nextGaussian()
                    + (place > 0 ? 0.4 * last : 0)
                    + (place > 1 ? 0.3 * beforeLast : 0);
            appendThousandths(line.append(column == 0 ? "" : ","), Math.round(1000 * value));
            beforeLast = last;
            last = value;
          }
        });
  }

  private static void appendThousandths(StringBuilder line, long value) {
    long size = Math.abs(value);
    line.append(value < 0 ? "-" : "").append(size / 1000).append('.');
    line.append(size / 100 % 10).append(size / 10 % 10).append(size % 10);
  }

  private static Path write(Path file, String header, int rows, Consumer<StringBuilder> nextRow)
      throws IOException {
    if (!Files.exists(file)) {
      AtomicFile.write(
          file,
          out -> {
            try (Writer text = new OutputStreamWriter(out, StandardCharsets.UTF_8)) {
              text.write(header + "\n");
              StringBuilder line = new StringBuilder();
              for (int row = 0; row < rows; row++) {
                line.setLength(0);
                nextRow.accept(line);
                text.append(line.append('\n'));
              }
            }
          });
    }
    return file;
  }
}
