package org.latens.labels.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.latens.core.InputException;
import org.latens.core.LabelSets;
import org.latens.core.Monitor;
import org.latens.core.TaggedData;
import org.latens.core.internal.Names;
import org.latens.labels.Verdicts;

/** For each training row, the labels known to be true and those known to be false. */
public record Verified(LabelSets yes, LabelSets no) {
  /** No verdict on any of these rows. */
  public static Verified none(LabelSets candidates) {
    LabelSets empty = LabelSets.ofIndices(candidates.names(), new int[candidates.rows()][0]);
    return new Verified(empty, empty);
  }

  /** Finds the verdicts' rows and labels. Those that are not in the data are left out. */
  public static Verified of(Verdicts verdicts, TaggedData data, Monitor monitor) {
    if (verdicts.isEmpty()) {
      return none(data.candidates());
    }
    List<String> labels = data.candidates().names();
    Map<String, Integer> places = new HashMap<>();
    labels.forEach(label -> places.put(label, places.size()));
    Verified found =
        new Verified(sets(verdicts, data, places, true), sets(verdicts, data, places, false));
    if (found.count() == 0) {
      throw new InputException(
          "no verdict names both a row and a label of this data; the verdicts' ids are "
              + Names.quote(List.copyOf(verdicts.ids()))
              + ", and the data's are "
              + Names.quote(data.features().ids()));
    }
    if (found.count() < verdicts.size()) {
      monitor.notice(
          "%d of %d verdicts name a row or label that is not in the data, and are not used"
              .formatted(verdicts.size() - found.count(), verdicts.size()));
    }
    return found;
  }

  private static LabelSets sets(
      Verdicts verdicts, TaggedData data, Map<String, Integer> places, boolean answer) {
    int[][] sets = new int[data.rows()][];
    Arrays.setAll(
        sets,
        row ->
            verdicts.row(data.features().ids().get(row)).entrySet().stream()
                .filter(verdict -> verdict.getValue() == answer)
                .mapToInt(verdict -> places.getOrDefault(verdict.getKey(), -1))
                .filter(label -> label >= 0)
                .toArray());
    return LabelSets.ofIndices(data.candidates().names(), sets);
  }

  /** The number of verdicts. */
  public int count() {
    return Arrays.stream(yes.counts()).sum() + Arrays.stream(no.counts()).sum();
  }

  public Verified select(int[] rows) {
    return new Verified(yes.selectRows(rows), no.selectRows(rows));
  }

  /** The candidates without the tags known to be false, and with those known to be true. */
  public LabelSets correct(LabelSets candidates) {
    if (count() == 0) {
      return candidates;
    }
    int[][] sets = new int[candidates.rows()][];
    Arrays.setAll(
        sets,
        row ->
            IntStream.concat(Arrays.stream(candidates.row(row)), Arrays.stream(yes.row(row)))
                .filter(label -> !no.contains(row, label))
                .toArray());
    return LabelSets.ofIndices(candidates.names(), sets);
  }
}
