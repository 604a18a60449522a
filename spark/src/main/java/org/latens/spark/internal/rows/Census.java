package org.latens.spark.internal.rows;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.api.java.JavaRDD;
import org.latens.spark.internal.cluster.Aggregation;

/** What one pass finds out about the training rows. */
final class Census implements Serializable {
  private static final long serialVersionUID = 1;
  private static final double USUAL_BYTES = 1 << 20;

  long rows;
  long entries;
  int vectorSize;

  /** How many rows have no tag, one, and several. */
  final long[] rowsBySize = new long[3];

  private final HashMap<String, Long> tagCounts = new HashMap<>();
  private final TreeSet<String> checked = new TreeSet<>();

  static Census of(JavaRDD<Example> examples) {
    return examples.getNumPartitions() == 0
        ? new Census()
        : Aggregation.of(examples, (index, rows) -> count(rows), Census::merge, USUAL_BYTES);
  }

  /** The {@code most} tags that the most rows have, sorted by name. */
  List<String> labels(int most) {
    return tagCounts.keySet().stream()
        .sorted(Comparator.<String>comparingLong(tag -> -count(tag)).thenComparing(tag -> tag))
        .limit(most)
        .sorted()
        .toList();
  }

  /** The tags of verdicts and gold rows that are none of these labels. */
  List<String> checkedBeyond(List<String> labels) {
    Set<String> known = Set.copyOf(labels);
    return checked.stream().filter(tag -> !known.contains(tag)).toList();
  }

  long count(String tag) {
    return tagCounts.getOrDefault(tag, 0L);
  }

  private static Census count(Iterator<Example> examples) {
    Census census = new Census();
    examples.forEachRemaining(
        example -> {
          census.rows++;
          census.rowsBySize[Math.min(2, example.row.tags[0].length)]++;
          Arrays.stream(example.row.tags)
              .skip(1)
              .flatMap(Arrays::stream)
              .forEach(census.checked::add);
          census.entries += example.cells.entries();
          census.vectorSize = Math.max(census.vectorSize, example.cells.size);
          for (String tag : example.row.tags[0]) {
            census.tagCounts.merge(tag, 1L, Long::sum);
          }
        });
    return census;
  }

  private Census merge(Census other) {
    rows += other.rows;
    Arrays.setAll(rowsBySize, size -> rowsBySize[size] + other.rowsBySize[size]);
    checked.addAll(other.checked);
    entries += other.entries;
    vectorSize = Math.max(vectorSize, other.vectorSize);
    other.tagCounts.forEach((tag, count) -> tagCounts.merge(tag, count, Long::sum));
    return this;
  }
}
