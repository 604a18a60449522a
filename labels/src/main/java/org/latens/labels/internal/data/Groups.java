package org.latens.labels.internal.data;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Rng;

/** A partition of the rows into groups that are held out together: copies, or the user's own. */
public final class Groups {
  private static final int FEW_ROWS = 20;

  private final int[] groupOfRow;
  private final int[] starts;
  private final int[] members;
  private final @Nullable Groups copies;

  /** Rows with the same number, which is 0 or more, form a group. */
  public Groups(int[] numbers) {
    this(numbers, null);
  }

  private Groups(int[] numbers, @Nullable Groups copies) {
    this.copies = copies;
    int[] renumbered = new int[Arrays.stream(numbers).max().orElse(0) + 1];
    groupOfRow = new int[numbers.length];
    int count = 0;
    for (int row = 0; row < numbers.length; row++) {
      if (renumbered[numbers[row]] == 0) {
        renumbered[numbers[row]] = ++count;
      }
      groupOfRow[row] = renumbered[numbers[row]] - 1;
    }
    starts = new int[count + 1];
    Arrays.stream(groupOfRow).forEach(group -> starts[group]++);
    Arrays.parallelPrefix(starts, Integer::sum);
    members = new int[numbers.length];
    for (int row = numbers.length - 1; row >= 0; row--) {
      members[--starts[groupOfRow[row]]] = row;
    }
  }

  /** Each row by itself. */
  public static Groups none(int rows) {
    return new Groups(IntStream.range(0, rows).toArray());
  }

  public int rows() {
    return groupOfRow.length;
  }

  public int count() {
    return starts.length - 1;
  }

  /** Groups are numbered in the order of their first rows. */
  public int of(int row) {
    return groupOfRow[row];
  }

  public int size(int group) {
    return starts[group + 1] - starts[group];
  }

  /** A group's rows, in ascending order. */
  public int[] members(int group) {
    return Arrays.copyOfRange(members, starts[group], starts[group + 1]);
  }

  public Groups select(int[] rows) {
    return new Groups(
        Arrays.stream(rows).map(this::of).toArray(), copies == null ? null : copies.select(rows));
  }

  /** These groups, which came of joining some groups of copies. */
  public Groups withCopies(Groups finer) {
    return new Groups(groupOfRow, finer);
  }

  /** The groups of copies alone, without the user's own. */
  public Groups copies() {
    return copies == null ? this : copies;
  }

  /**
   * The rows that count when two must share a value for a model to hold it: the first of each row's
   * copies, and the second too of a row so common that it is nobody's own.
   */
  public BitSet witnesses() {
    Groups alike = copies();
    BitSet rows = new BitSet();
    for (int group = 0; group < alike.count(); group++) {
      rows.set(alike.members[alike.starts[group]]);
      if (alike.size(group) > FEW_ROWS) {
        rows.set(alike.members[alike.starts[group] + 1]);
      }
    }
    return rows;
  }

  /** These groups, unless one holds every row and so would leave none to learn from. */
  public Groups splittable() {
    return count() == 1 ? none(rows()) : this;
  }

  /**
   * Deals random groups into folds of about equal size, until they hold the wanted number of rows.
   * No fold is empty, and none has all of several groups.
   */
  public int[][] deal(int wantedRows, int folds, Rng rng) {
    List<IntStream.Builder> dealt = Stream.generate(IntStream::builder).limit(folds).toList();
    int[] order = rng.permutation(count());
    int most = wantedRows < rows() ? Math.max(1, order.length - 1) : order.length;
    for (int k = 0, taken = 0, fold = 0;
        k < most && taken < wantedRows;
        taken += size(order[k++])) {
      int middle = taken + (size(order[k]) - 1) / 2;
      while (fold + 1 < folds && middle >= (fold + 1L) * wantedRows / folds) {
        fold++;
      }
      Arrays.stream(members(order[k])).forEach(dealt.get(fold));
    }
    return dealt.stream()
        .map(rows -> rows.build().sorted().toArray())
        .filter(rows -> rows.length > 0)
        .toArray(int[][]::new);
  }

  /**
   * At most this many rows, in ascending order. Small groups are taken whole or not at all; large
   * ones give a share, so that the sample spans many.
   */
  public int[] sample(int size, Rng rng) {
    int share = Math.max(FEW_ROWS, size / 50);
    while (available(share) < Math.min(size, rows())) {
      share *= 2;
    }
    IntStream.Builder sample = IntStream.builder();
    int room = size;
    for (int group : rng.permutation(count())) {
      int count = Math.min(size(group), Math.min(share, size));
      if (count <= room) {
        int[] rows = members(group);
        rng.shuffle(rows);
        Arrays.stream(rows, 0, count).forEach(sample);
        room -= count;
      }
    }
    return sample.build().sorted().toArray();
  }

  private int available(int share) {
    return IntStream.range(0, count()).map(group -> Math.min(size(group), share)).sum();
  }
}
