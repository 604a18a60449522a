package org.latens.bench.cleaning;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.io.DataFiles;
import org.latens.io.LabelFile;
import org.latens.io.ReadOptions;
import org.latens.io.TextRecord;
import org.latens.labels.Cleaning;
import org.latens.labels.Gold;
import org.latens.labels.Ratings;

/**
 * Tags from people or from a database, and their truth.
 *
 * @param given what there is to beat: the data's tags or, with ratings, their majority
 * @param peerArguments for text_peers.py; empty if the set is not for it
 */
record RealSet(
    String name,
    TaggedData data,
    Ratings ratings,
    LabelSets given,
    LabelSets truth,
    List<String> peerArguments) {
  private static final int RATINGS = 3;

  /** Reads "FILE.mat", or "SET:COLUMN" of the folder real, where the column may be "ratings". */
  static RealSet read(Path folder, String name) {
    if (name.endsWith(".mat")) {
      LabelFile file =
          DataFiles.readTagged(folder.resolve(name), ReadOptions.defaults(), Monitor.SILENT);
      TaggedData data = file.data();
      return new RealSet(
          name, data, Ratings.none(), data.candidates(), file.truth().orElseThrow(), List.of());
    }
    String set = name.substring(0, name.indexOf(':'));
    String column = name.substring(set.length() + 1);
    Path file = folder.resolve("real/" + set + ".csv.gz");
    List<TextRecord> rows = DataFiles.readRecords(file, List.of("id", "text"));
    List<String> texts =
        Stream.of("text", "between").filter(rows.get(0).columns()::contains).toList();
    Features features =
        Features.of(new double[rows.size()][0])
            .withIds(rows.stream().map(row -> row.get("id")).toList())
            .withTexts(
                texts.stream()
                    .map(
                        text ->
                            Column.text(
                                text,
                                rows.stream().map(row -> row.get(text)).toArray(String[]::new)))
                    .toList());
    String truthColumn = rows.get(0).columns().contains("truth") ? "truth" : column;
    LabelSets truth = LabelSets.ofTags(rows.stream().map(row -> tags(row, truthColumn)).toList());
    if (column.equals("ratings")) {
      return rated(name, features, truth, folder.resolve("real/" + set + "-raters.csv.gz"));
    }
    LabelSets given = sets(truth.names(), rows.stream().map(row -> tags(row, column)).toList(), 1);
    List<String> arguments = List.of(file.toString(), column, String.join(",", texts));
    return new RealSet(
        name, TaggedData.of(features, given), Ratings.none(), given, truth, arguments);
  }

  private static RealSet rated(String name, Features features, LabelSets truth, Path file) {
    Ratings.Builder ratings = Ratings.builder();
    Map<String, List<String>> votes = new HashMap<>();
    for (TextRecord line :
        DataFiles.readRecords(file, List.of("id", "annotator", "order", "tags"))) {
      if (Integer.parseInt(line.get("order")) <= RATINGS) {
        ratings.add(line.get("id"), line.get("annotator"), tags(line, "tags"));
        votes.computeIfAbsent(line.get("id"), id -> new ArrayList<>()).addAll(tags(line, "tags"));
      }
    }
    List<List<String>> byRow =
        features.ids().stream().map(id -> votes.getOrDefault(id, List.of())).toList();
    TaggedData data = TaggedData.of(features, sets(truth.names(), byRow, 1));
    LabelSets majority = sets(truth.names(), byRow, RATINGS / 2 + 1);
    return new RealSet(name, data, ratings.build(), majority, truth, List.of());
  }

  private static List<String> tags(TextRecord row, String column) {
    return Stream.of(row.get(column).split(";", -1))
        .filter(tag -> !tag.isEmpty())
        .distinct()
        .toList();
  }

  /** The labels that each row names at least so many times. */
  private static LabelSets sets(List<String> labels, List<List<String>> rows, int times) {
    return LabelSets.ofIndices(
        labels,
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .filter(tag -> Collections.frequency(row, tag) >= times)
                        .distinct()
                        .mapToInt(labels::indexOf)
                        .toArray())
            .toArray(int[][]::new));
  }

  Gold gold(int[] rows) {
    Map<String, List<String>> tags = new HashMap<>();
    for (int row : rows) {
      tags.put(
          data.features().ids().get(row),
          Arrays.stream(truth.row(row)).mapToObj(truth.names()::get).toList());
    }
    return Gold.of(tags);
  }

  /** How some rows' tags compare with the truth. */
  record Counts(double right, double tags, double due) {
    double f1() {
      return 2 * right / (tags + due);
    }

    double falseShare() {
      return 1 - right / tags;
    }

    double missingShare() {
      return 1 - right / due;
    }
  }

  Counts count(LabelSets sets, int[] rows) {
    return new Counts(
        Arrays.stream(rows)
            .mapToDouble(
                row -> Arrays.stream(sets.row(row)).filter(k -> truth.contains(row, k)).count())
            .sum(),
        Arrays.stream(rows).map(sets::size).sum(),
        Arrays.stream(rows).map(truth::size).sum());
  }

  boolean isTrue(Cleaning.Tag tag) {
    return truth.contains(tag.row(), truth.names().indexOf(tag.label()));
  }
}
