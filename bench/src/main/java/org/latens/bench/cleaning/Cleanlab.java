package org.latens.bench.cleaning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.latens.bench.claims.Peer;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.Media;
import org.latens.core.internal.Json;

/**
 * What the peer makes of a set, whose truth it never sees.
 *
 * @param beliefs by row and label; higher where the label is likelier to be true
 */
record Cleanlab(double[][] beliefs, LabelSets corrected) {
  static Optional<Cleanlab> ask(Peer peer, Labelled set) {
    return peer.ask(() -> request(set)).map(lines -> read(lines, set.truth().names()));
  }

  private static Cleanlab read(double[][] lines, List<String> labels) {
    int rows = lines.length / 2;
    int[][] corrected =
        Arrays.stream(lines, rows, lines.length)
            .map(flags -> IntStream.range(0, flags.length).filter(k -> flags[k] == 1).toArray())
            .toArray(int[][]::new);
    return new Cleanlab(Arrays.copyOf(lines, rows), LabelSets.ofIndices(labels, corrected));
  }

  private static String request(Labelled set) {
    Features features = set.data().features();
    LabelSets given = set.given();
    Matrix scores = set.scores();
    Map<String, Object> fields = new TreeMap<>();
    fields.put("labels", given.labels());
    fields.put("one_class", set.hasOneClass());
    fields.put("given", IntStream.range(0, given.rows()).mapToObj(given::row).toList());
    Matrix numbers =
        features
            .pictures()
            .flatMap(Media::vectors)
            .map(Media.Vectors::values)
            .orElse(features.numeric());
    fields.put("columns", numbers.columns());
    fields.put("numbers", entries(numbers));
    fields.put(
        "texts",
        features.texts().stream()
            .map(text -> IntStream.range(0, text.rows()).mapToObj(text::get).toList())
            .toList());
    fields.put(
        "scores",
        scores == null
            ? List.of()
            : IntStream.range(0, given.rows()).mapToObj(scores::row).toList());
    fields.put(
        "ratings",
        set.ratings().stream()
            .map(row -> row.stream().map(r -> List.of(r.annotator(), r.labels())).toList())
            .toList());
    return Json.compact(fields);
  }

  private static List<double[]> entries(Matrix numbers) {
    List<double[]> entries = new ArrayList<>();
    for (int row = 0; row < numbers.rows(); row++) {
      int at = row;
      numbers.forEachNonZero(row, (column, value) -> entries.add(new double[] {at, column, value}));
    }
    return entries;
  }
}
