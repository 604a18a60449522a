package org.latens.labels.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.Matrix;
import org.latens.core.TaggedData;
import org.latens.labels.Learner;
import org.latens.labels.Planted;
import org.latens.labels.Tagger;

/**
 * Model files of format version 1, each beside the scores that it gave when it was written. They
 * stand for files that users keep, so {@link #main} adds missing ones and never replaces one.
 */
public final class StoredModels {
  private static final String FOLDER = "/models/v1/";
  private static final int SPARSE_COLUMNS = 20;

  private StoredModels() {}

  /** Takes the folder src/test/resources/models/v1. */
  public static void main(String[] arguments) throws IOException {
    for (Map.Entry<String, Learner> entry : learners().entrySet()) {
      Path file = Path.of(arguments[0], entry.getKey() + ".latens");
      if (!Files.exists(file)) {
        Tagger tagger =
            entry.getValue().fit(entry.getKey().endsWith("-sparse") ? sparseRows() : mixedRows());
        tagger.save(file);
        List<String> lines = Arrays.stream(scores(tagger)).mapToObj(Double::toString).toList();
        Files.write(file.resolveSibling(entry.getKey() + ".scores"), lines);
      }
    }
  }

  static Map<String, Learner> learners() {
    Map<String, Learner> learners = new LinkedHashMap<>();
    Learner.methods().forEach(method -> learners.put(method, Learner.named(method)));
    learners.put("pard-hidden", Learner.named("pard").withHiddenUnits(6).withEpochs(30));
    learners.put("auto-sparse", Learner.auto());
    return learners;
  }

  static byte[] bytes(String name) {
    return resource(name + ".latens");
  }

  static double[] recordedScores(String name) {
    return new String(resource(name + ".scores"), UTF_8)
        .lines()
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  static double[] scores(Tagger tagger) {
    return Arrays.stream(Planted.rows(tagger.predict(newRows())))
        .flatMapToDouble(Arrays::stream)
        .toArray();
  }

  static Features newRows() {
    double[][] numbers = {{1, -1, 0.5, 2}, {Double.NaN, 0, 0, 0}, {-0.3, 1e6, 1, Double.NaN}};
    Arrays.setAll(numbers, row -> Arrays.copyOf(numbers[row], SPARSE_COLUMNS));
    return features(
        numbers,
        new String[] {"red", "green", "blue"},
        new String[] {"Calm sea", "", "hill by the sea, sea"});
  }

  private static TaggedData mixedRows() {
    TaggedData data = Planted.dense(40, 1).data();
    double[][] numbers = new double[data.rows()][];
    String[] colours = new String[data.rows()];
    String[] notes = new String[data.rows()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = Arrays.copyOf(data.features().numeric().row(row), 4);
      colours[row] = data.candidates().contains(row, 0) ? "red" : "blue";
      notes[row] = data.candidates().contains(row, 1) ? "calm sea" : "hill";
    }
    numbers[3][0] = Double.NaN;
    return TaggedData.of(features(numbers, colours, notes), data.candidates());
  }

  private static TaggedData sparseRows() {
    TaggedData data = Planted.sparse(40, 1).data();
    double[][] numbers = Planted.rows(data.features().numeric());
    Arrays.setAll(numbers, row -> Arrays.copyOf(numbers[row], SPARSE_COLUMNS));
    return TaggedData.of(Features.of(numbers), data.candidates());
  }

  private static Features features(double[][] numbers, String[] colours, String[] notes) {
    return Features.of(Matrix.of(numbers))
        .withCategories(List.of(Column.text("colour", colours)))
        .withTexts(List.of(Column.text("note", notes)));
  }

  private static byte[] resource(String name) {
    try (InputStream in = StoredModels.class.getResourceAsStream(FOLDER + name)) {
      return Objects.requireNonNull(in, name + " is missing; run StoredModels.main").readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
