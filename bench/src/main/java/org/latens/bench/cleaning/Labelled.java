package org.latens.bench.cleaning;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Features;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.TaggedData;
import org.latens.labels.Cleaner;
import org.latens.labels.Gold;
import org.latens.labels.Ratings;

/**
 * Rows with tags, and their truth, which reaches a cleaner only through {@link #gold}.
 *
 * @param data with ratings, its tags are all that anyone gave
 * @param ratings those of each row, or an empty list for data without any
 * @param scores held-out probabilities from outside
 */
record Labelled(
    TaggedData data, LabelSets truth, List<List<Rating>> ratings, @Nullable Matrix scores) {

  record Rating(String annotator, int[] labels) {}

  static Labelled of(TaggedData data, LabelSets truth) {
    return new Labelled(data, truth, List.of(), null);
  }

  static Labelled rated(Features features, LabelSets truth, List<List<Rating>> ratings) {
    int[][] union =
        ratings.stream().map(row -> votes(row).distinct().toArray()).toArray(int[][]::new);
    TaggedData data = TaggedData.of(features, LabelSets.ofIndices(truth.names(), union));
    return new Labelled(data, truth, ratings, null);
  }

  Labelled withScores(Matrix outside) {
    return new Labelled(data, truth, ratings, outside);
  }

  Labelled selectRows(int[] rows) {
    return new Labelled(
        data.selectRows(rows),
        truth.selectRows(rows),
        ratings.isEmpty() ? ratings : Arrays.stream(rows).mapToObj(ratings::get).toList(),
        scores == null ? null : scores.selectRows(rows));
  }

  boolean hasOneClass() {
    return IntStream.range(0, truth.rows()).allMatch(row -> truth.size(row) == 1);
  }

  /** All rows but, with one class to a row, those that nobody labelled. */
  int[] judgedRows() {
    boolean oneClass = hasOneClass();
    return IntStream.range(0, truth.rows())
        .filter(row -> !oneClass || data.candidates().size(row) > 0)
        .toArray();
  }

  /** What there is to beat: the tags or, with ratings, their majority. */
  LabelSets given() {
    if (ratings.isEmpty()) {
      return data.candidates();
    }
    boolean oneClass = hasOneClass();
    return LabelSets.ofIndices(
        truth.names(), ratings.stream().map(row -> majority(row, oneClass)).toArray(int[][]::new));
  }

  /** Of classes with as many votes, the first that was given. */
  private static int[] majority(List<Rating> row, boolean oneClass) {
    long needed =
        oneClass
            ? votes(row).mapToLong(label -> count(row, label)).max().orElse(0)
            : row.size() / 2 + 1;
    IntStream winners = votes(row).distinct().filter(label -> count(row, label) >= needed);
    return (oneClass ? winners.limit(1) : winners).toArray();
  }

  private static long count(List<Rating> row, int label) {
    return votes(row).filter(vote -> vote == label).count();
  }

  private static IntStream votes(List<Rating> row) {
    return row.stream().flatMapToInt(rating -> Arrays.stream(rating.labels()));
  }

  /** The default cleaner, with the ratings and the scores. */
  Cleaner cleaner() {
    Ratings.Builder all = Ratings.builder();
    for (int row = 0; row < ratings.size(); row++) {
      for (Rating rating : ratings.get(row)) {
        all.add(data.features().ids().get(row), rating.annotator(), names(rating.labels()));
      }
    }
    Cleaner cleaner = Cleaner.defaults().withRatings(all.build());
    return scores == null ? cleaner : cleaner.withScores(scores);
  }

  Gold gold(int[] rows) {
    Map<String, List<String>> tags = new HashMap<>();
    for (int row : rows) {
      tags.put(data.features().ids().get(row), names(truth.row(row)));
    }
    return Gold.of(tags);
  }

  private List<String> names(int[] labels) {
    return Arrays.stream(labels).mapToObj(truth.names()::get).toList();
  }
}
