package org.latens.bench.cleaning;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.latens.bench.cleaning.Labelled.Rating;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Media;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.TaggedData;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.labels.image.ImageFeatures;
import org.latens.labels.study.Noise;

/** Reads the public sets of labels, as docs/data.md describes them. */
final class RealLabels {
  /** In place of a column of tags: the set's file of ratings. */
  static final String RATINGS = "ratings";

  /** Where ratings have an order, the later ones gave the truth. */
  private static final int RATINGS_GIVEN = 3;

  /** As in the PARD paper, which keeps the most frequent labels of the sets that have many. */
  private static final int TOP_LABELS = 15;

  private RealLabels() {}

  /** A file that holds both tags and truth. */
  static Labelled withTruth(Path file) {
    LabelFile read = DataFiles.readTagged(file, ReadOptions.defaults(), Monitor.SILENT);
    return Labelled.of(read.data(), read.truth().orElseThrow());
  }

  /** A file whose tags are the truth, with false ones added. */
  static Labelled withNoise(Path file, String noise) {
    TaggedData clean = DataFiles.readTagged(file, ReadOptions.defaults(), Monitor.SILENT).data();
    if (clean.candidates().labels() > TOP_LABELS) {
      ReadOptions top = ReadOptions.defaults().withTopLabels(TOP_LABELS);
      clean = DataFiles.readTagged(file, top, Monitor.SILENT).data();
    }
    LabelSets noisy = Noise.parse(noise).apply(clean.features(), clean.candidates(), 1);
    return Labelled.of(clean.withCandidates(noisy), clean.candidates());
  }

  /** A table of the folder "real", with the tags of one column or with its {@link #RATINGS}. */
  static Labelled table(Path folder, String name, String column) {
    List<TextRecord> rows = records(folder, name);
    Features features = features(rows);
    String truthColumn = rows.get(0).columns().contains("truth") ? "truth" : column;
    List<String> labels =
        Stream.of(truthColumn, column)
            .filter(rows.get(0).columns()::contains)
            .flatMap(tags -> rows.stream().flatMap(row -> tags(row, tags)))
            .distinct()
            .sorted()
            .toList();
    LabelSets truth = sets(labels, rows, truthColumn);
    return column.equals(RATINGS)
        ? Labelled.rated(features, truth, ratings(folder, name, features.ids(), labels))
        : Labelled.of(TaggedData.of(features, sets(labels, rows, column)), truth);
  }

  /** A table with the pictures in its archive. One trial encodes them while the others wait. */
  static synchronized Labelled pictured(
      Path folder, String name, String column, ImageFeatures images) {
    Labelled set = table(folder, name, column);
    List<@Nullable String> names = new ArrayList<>();
    List<byte[]> files = new ArrayList<>();
    try (ZipFile zip = new ZipFile(folder.resolve(name + "-images.zip").toFile())) {
      for (TextRecord row : records(folder, name)) {
        names.add(row.get("image"));
        files.add(zip.getInputStream(zip.getEntry(row.get("image"))).readAllBytes());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Features features = set.data().features().withPictures(Media.of("image", names, files::get));
    return Labelled.of(
        images.addTo(set.data().withFeatures(features), Run.defaults()), set.truth());
  }

  /** A table with its published scores. */
  static Labelled scored(Path folder, String name, String column) {
    Labelled set = table(folder, name, column);
    Path file = folder.resolve(name + "-scores.csv.gz");
    Matrix scores =
        DataFiles.readScores(file, ReadOptions.defaults(), Monitor.SILENT)
            .matchedTo(set.data(), Monitor.SILENT);
    return set.withScores(scores);
  }

  private static List<TextRecord> records(Path folder, String name) {
    return TextRecord.readAll(folder.resolve(name + ".csv.gz"), List.of("id"));
  }

  private static Features features(List<TextRecord> rows) {
    List<String> columns = rows.get(0).columns();
    List<String> counts = columns.stream().filter(column -> column.matches("word\\d+")).toList();
    double[][] numbers =
        rows.stream()
            .map(row -> counts.stream().map(row::get).mapToDouble(Double::parseDouble).toArray())
            .toArray(double[][]::new);
    List<Column.Text> texts =
        Stream.of("text", "between")
            .filter(columns::contains)
            .map(
                text ->
                    Column.text(text, rows.stream().map(r -> r.get(text)).toArray(String[]::new)))
            .toList();
    return Features.of(numbers)
        .withIds(rows.stream().map(row -> row.get("id")).toList())
        .withTexts(texts);
  }

  private static List<List<Rating>> ratings(
      Path folder, String name, List<String> ids, List<String> labels) {
    Map<String, List<Rating>> byId = new HashMap<>();
    for (TextRecord line : records(folder, name + "-raters")) {
      if (!line.columns().contains("order")
          || Integer.parseInt(line.get("order")) <= RATINGS_GIVEN) {
        byId.computeIfAbsent(line.get("id"), id -> new ArrayList<>())
            .add(new Rating(line.get("annotator"), indices(labels, line, "tags")));
      }
    }
    return ids.stream().map(id -> byId.getOrDefault(id, List.of())).toList();
  }

  private static LabelSets sets(List<String> labels, List<TextRecord> rows, String column) {
    return LabelSets.ofIndices(
        labels, rows.stream().map(row -> indices(labels, row, column)).toArray(int[][]::new));
  }

  private static int[] indices(List<String> labels, TextRecord row, String column) {
    return tags(row, column).mapToInt(labels::indexOf).toArray();
  }

  private static Stream<String> tags(TextRecord row, String column) {
    return Stream.of(row.get(column).split(";", -1)).filter(tag -> !tag.isEmpty()).distinct();
  }
}
