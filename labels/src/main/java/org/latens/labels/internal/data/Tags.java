package org.latens.labels.internal.data;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;

/**
 * Each row's candidates in ascending order and, beside each, its verdict. The arrays are shared and
 * never changed.
 */
public final class Tags {
  public static final byte YES = 1;
  public static final byte NO = -1;
  public static final byte UNCHECKED = 0;

  private final int labels;
  private final int[][] candidates;
  private final byte[][] verdicts;

  public Tags(int labels, int[][] candidates, byte[][] verdicts) {
    this.labels = labels;
    this.candidates = candidates;
    this.verdicts = verdicts;
  }

  /** The given candidates, and any further label whose verdict is yes. */
  public static Tags of(LabelSets given, Verified verified) {
    int[][] candidates = new int[given.rows()][];
    byte[][] verdicts = new byte[given.rows()][];
    for (int row = 0; row < candidates.length; row++) {
      int[] labels = given.row(row);
      if (verified.yes().size(row) > 0) {
        IntStream confirmed = Arrays.stream(verified.yes().row(row));
        labels = IntStream.concat(Arrays.stream(labels), confirmed).distinct().sorted().toArray();
      }
      candidates[row] = labels;
      verdicts[row] = new byte[labels.length];
      for (int tag = 0; tag < labels.length; tag++) {
        if (verified.yes().contains(row, labels[tag])) {
          verdicts[row][tag] = YES;
        } else if (verified.no().contains(row, labels[tag])) {
          verdicts[row][tag] = NO;
        }
      }
    }
    return new Tags(given.labels(), candidates, verdicts);
  }

  /** Candidates without verdicts. */
  public static Tags unchecked(int labels, int[][] candidates) {
    return new Tags(
        labels,
        candidates,
        Arrays.stream(candidates).map(row -> new byte[row.length]).toArray(byte[][]::new));
  }

  public int rows() {
    return candidates.length;
  }

  public int labels() {
    return labels;
  }

  public int[] candidates(int row) {
    return candidates[row];
  }

  public byte[] verdicts(int row) {
    return verdicts[row];
  }

  /** The rows with at least one verdict. */
  public int[] checkedRows() {
    return IntStream.range(0, rows()).filter(this::isChecked).toArray();
  }

  public boolean isChecked(int row) {
    for (byte verdict : verdicts[row]) {
      if (verdict != UNCHECKED) {
        return true;
      }
    }
    return false;
  }

  /** For each label, how many rows have it as a candidate. */
  public int[] counts() {
    int[] counts = new int[labels];
    for (int[] row : candidates) {
      for (int label : row) {
        counts[label]++;
      }
    }
    return counts;
  }

  /** For each label, the share of rows that have it, kept off 0 and 1. */
  public double[] frequencies() {
    return Arrays.stream(counts()).mapToDouble(count -> (count + 0.5) / (rows() + 1)).toArray();
  }

  /** The size of the largest candidate set. */
  public int mostCandidates() {
    return Arrays.stream(candidates).mapToInt(row -> row.length).max().orElse(0);
  }

  public Tags selectRows(int[] rows) {
    return new Tags(
        labels,
        Arrays.stream(rows).mapToObj(row -> candidates[row]).toArray(int[][]::new),
        Arrays.stream(rows).mapToObj(row -> verdicts[row]).toArray(byte[][]::new));
  }
}
