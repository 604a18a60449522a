package org.latens.labels.internal.features;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.Features;
import org.latens.core.internal.Parallel;
import org.latens.labels.internal.data.Groups;

/** Finds the rows that are equal or nearly equal, in time close to linear. */
public final class Copies {
  private static final int ROWS_PER_TASK = 1024;

  /** Near copies are joined up to a group of this share of the rows, so no chain takes them all. */
  private static final double LARGEST_SHARE = 0.02;

  private static final int ALWAYS_JOINED = 20;

  private final int[] parents;
  private final int[] sizes;

  private Copies(int rows) {
    parents = IntStream.range(0, rows).toArray();
    sizes = new int[rows];
    Arrays.fill(sizes, 1);
  }

  /** Each row with its copies. */
  public static Groups find(Features features, Signatures signatures, int threads) {
    int rows = features.rows();
    // The high half of a key, then the row, so that sorting puts each bucket in the rows' order.
    long[][] bands = new long[Signature.KEYS][rows];
    Parallel.forEach(
        threads,
        (rows + ROWS_PER_TASK - 1) / ROWS_PER_TASK,
        task -> {
          for (int row = task * ROWS_PER_TASK;
              row < Math.min(rows, (task + 1) * ROWS_PER_TASK);
              row++) {
            Signature signature = signatures.of(features, row);
            long[] keys = signature.isDistinctive() ? signature.keys() : null;
            for (int band = 0; band < bands.length; band++) {
              bands[band][row] = keys == null ? -1 : (keys[band] >>> 33) << 32 | row;
            }
          }
        });
    Parallel.forEach(threads, bands.length, band -> Arrays.sort(bands[band]));
    Copies copies = new Copies(rows);
    for (int band = 0; band < bands.length; band++) {
      long[] sorted = bands[band];
      int[] pairs =
          IntStream.range(1, rows)
              .filter(i -> sorted[i - 1] >= 0 && sorted[i - 1] >> 32 == sorted[i] >> 32)
              .filter(i -> copies.root((int) sorted[i - 1]) != copies.root((int) sorted[i]))
              .toArray();
      List<Boolean> alike =
          Parallel.map(
              threads,
              pairs.length,
              k ->
                  signatures
                      .of(features, (int) sorted[pairs[k] - 1])
                      .isCopyOf(signatures.of(features, (int) sorted[pairs[k]])));
      int largest = band == 0 ? rows : largest(rows);
      for (int k = 0; k < pairs.length; k++) {
        if (alike.get(k)) {
          copies.join((int) sorted[pairs[k] - 1], (int) sorted[pairs[k]], largest);
        }
      }
    }
    return copies.groups();
  }

  /** The groups of some of a table's rows, given pairs of their positions that are near copies. */
  public static Groups ofPairs(int count, List<int[]> pairs, long tableRows) {
    Copies copies = new Copies(count);
    pairs.forEach(pair -> copies.join(pair[0], pair[1], largest(tableRows)));
    return copies.groups();
  }

  private static int largest(long rows) {
    return (int) Math.max(ALWAYS_JOINED, LARGEST_SHARE * (double) rows);
  }

  /** The groups that result when the rows with one value in a column are joined as well. */
  public static Groups joined(Groups groups, Column.Text column) {
    Copies all = new Copies(groups.rows());
    int[] ofGroup = new int[groups.count()];
    int[] ofLevel = new int[column.levels().size()];
    for (int row = groups.rows() - 1; row >= 0; row--) {
      ofGroup[groups.of(row)] = row;
      if (!column.isMissing(row)) {
        ofLevel[column.code(row)] = row;
      }
    }
    for (int row = 0; row < groups.rows(); row++) {
      all.join(row, ofGroup[groups.of(row)], groups.rows());
      all.join(row, column.isMissing(row) ? row : ofLevel[column.code(row)], groups.rows());
    }
    return all.groups().withCopies(groups);
  }

  private Groups groups() {
    return new Groups(IntStream.range(0, parents.length).map(this::root).toArray());
  }

  private void join(int one, int other, int largest) {
    int first = root(one);
    int second = root(other);
    if (first != second && sizes[first] + sizes[second] <= largest) {
      parents[second] = first;
      sizes[first] += sizes[second];
    }
  }

  private int root(int row) {
    int at = row;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }
}
