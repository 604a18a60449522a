package org.latens.core;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;

/** For each row, a set of labels out of a named list. Immutable. */
public final class LabelSets {
  private final List<String> names;
  private final int[][] sets;

  private LabelSets(List<String> names, int[][] sets) {
    this.names = names;
    this.sets = sets;
  }

  /** Copies sets given as positions in {@code names}, in any order. */
  public static LabelSets ofIndices(List<String> names, int[][] sets) {
    int[][] sorted = new int[sets.length][];
    for (int row = 0; row < sets.length; row++) {
      int[] set = sets[row].clone();
      Arrays.sort(set);
      int size = 0;
      for (int label : set) {
        if (label < 0 || label >= names.size()) {
          throw new InputException(
              "row %d has label %d, but there are %d labels, numbered from 0"
                  .formatted(row, label, names.size()));
        }
        if (size == 0 || set[size - 1] != label) {
          set[size++] = label;
        }
      }
      sorted[row] = size == set.length ? set : Arrays.copyOf(set, size);
    }
    return new LabelSets(Names.distinct("label", names), sorted);
  }

  /** Copies a matrix of rows by labels. */
  public static LabelSets of(List<String> names, boolean[][] present) {
    int[][] sets = new int[present.length][];
    int[] buffer = new int[names.size()];
    for (int row = 0; row < present.length; row++) {
      Arguments.sameCount("labels in row " + row, present[row].length, names.size());
      int size = 0;
      for (int label = 0; label < buffer.length; label++) {
        if (present[row][label]) {
          buffer[size++] = label;
        }
      }
      sets[row] = Arrays.copyOf(buffer, size);
    }
    return new LabelSets(Names.distinct("label", names), sets);
  }

  /** Takes each row's tags by name. The labels are the distinct tags, sorted. */
  public static LabelSets ofTags(List<? extends Collection<String>> tags) {
    List<String> names = tags.stream().flatMap(Collection::stream).distinct().sorted().toList();
    Map<String, Integer> positions = Names.positions(names);
    return ofIndices(
        names,
        tags.stream()
            .map(row -> row.stream().mapToInt(tag -> positions.getOrDefault(tag, -1)).toArray())
            .toArray(int[][]::new));
  }

  public List<String> names() {
    return names;
  }

  public int rows() {
    return sets.length;
  }

  /** The number of labels to choose from. */
  public int labels() {
    return names.size();
  }

  /** A row's labels, in ascending order. */
  public int[] row(int row) {
    return sets[row].clone();
  }

  /** How many labels a row has. */
  public int size(int row) {
    return sets[row].length;
  }

  public boolean contains(int row, int label) {
    return Arrays.binarySearch(sets[row], label) >= 0;
  }

  /** For each label, how many rows have it. */
  public int[] counts() {
    int[] counts = new int[labels()];
    for (int[] set : sets) {
      for (int label : set) {
        counts[label]++;
      }
    }
    return counts;
  }

  /** The given rows, in the given order. */
  public LabelSets selectRows(int[] rows) {
    return new LabelSets(
        names, Arrays.stream(rows).mapToObj(row -> sets[row]).toArray(int[][]::new));
  }

  /** The given labels, in the given order. */
  public LabelSets selectLabels(int[] labels) {
    int[] position = new int[labels()];
    Arrays.fill(position, -1);
    for (int k = 0; k < labels.length; k++) {
      position[labels[k]] = k;
    }
    return ofIndices(
        Arrays.stream(labels).mapToObj(names::get).toList(),
        Arrays.stream(sets)
            .map(set -> Arrays.stream(set).map(k -> position[k]).filter(k -> k >= 0).toArray())
            .toArray(int[][]::new));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LabelSets that
        && names.equals(that.names)
        && Arrays.deepEquals(sets, that.sets);
  }

  @Override
  public int hashCode() {
    return 31 * names.hashCode() + Arrays.deepHashCode(sets);
  }
}
