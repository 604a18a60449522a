package org.latens.network.internal.data;

import java.io.Serializable;
import java.util.List;

/** Which cells are missing, as one set of bits for each variable. */
final class Presence implements Serializable {
  private static final long serialVersionUID = 1;

  private final long[][] missing;
  private final int rows;
  private final boolean complete;

  Presence(List<double[]> variables) {
    rows = variables.get(0).length;
    missing = new long[variables.size()][(rows + 63) / 64];
    boolean none = true;
    for (int node = 0; node < missing.length; node++) {
      double[] values = variables.get(node);
      for (int row = 0; row < rows; row++) {
        if (Double.isNaN(values[row])) {
          missing[node][row >> 6] |= 1L << row;
          none = false;
        }
      }
    }
    complete = none;
  }

  boolean isComplete() {
    return complete;
  }

  double pairedShare(int a, int b) {
    if (complete) {
      return 1;
    }
    int lost = 0;
    for (int word = 0; word < missing[a].length; word++) {
      lost += Long.bitCount(missing[a][word] | missing[b][word]);
    }
    return 1 - (double) lost / rows;
  }

  /** The mean, over pairs of variables that are not ignored, of the rows that have both. */
  double meanPairedRows(boolean[] ignored) {
    if (complete) {
      return rows;
    }
    int[] present = new int[rows];
    double used = 0;
    for (int node = 0; node < missing.length; node++) {
      if (!ignored[node]) {
        used++;
        for (int row = 0; row < rows; row++) {
          present[row] += (int) (~missing[node][row >> 6] >>> row & 1);
        }
      }
    }
    double pairs = 0;
    for (int count : present) {
      pairs += count * (count - 1.0);
    }
    return used < 2 ? rows : pairs / (used * (used - 1));
  }
}
