package org.latens.labels.study;

import java.util.Arrays;
import org.latens.core.LabelSets;
import org.latens.core.internal.Rng;

/**
 * Iterative stratification (Sechidis, Tsoumakas and Vlahavas, 2011), held to exact sizes: the rows
 * of the rarest label go first, each to the part that is furthest short of its share of that label.
 */
final class Stratifier {
  private static final int UNASSIGNED = -1;

  private final LabelSets labels;
  private final int[] order;
  private final int[] partOrder;
  private final int[] room;
  private final int[] unassignedByLabel;
  private final double[][] wanted;
  private final int[] parts;

  Stratifier(LabelSets labels, int[] sizes, Rng rng) {
    this.labels = labels;
    order = rng.permutation(labels.rows());
    partOrder = rng.permutation(sizes.length);
    room = sizes.clone();
    unassignedByLabel = labels.counts();
    wanted = new double[labels.labels()][sizes.length];
    for (int label = 0; label < wanted.length; label++) {
      double share = (double) unassignedByLabel[label] / labels.rows();
      Arrays.setAll(wanted[label], part -> share * sizes[part]);
    }
    parts = new int[labels.rows()];
    Arrays.fill(parts, UNASSIGNED);
  }

  /** Each row's part. */
  int[] assign() {
    for (int label = rarestLabel(); label != UNASSIGNED; label = rarestLabel()) {
      for (int row : order) {
        if (parts[row] == UNASSIGNED && labels.contains(row, label)) {
          place(row, wanted[label]);
        }
      }
    }
    double[] indifferent = new double[room.length];
    for (int row : order) {
      if (parts[row] == UNASSIGNED) {
        place(row, indifferent);
      }
    }
    return parts;
  }

  private int rarestLabel() {
    int rarest = UNASSIGNED;
    for (int label = 0; label < unassignedByLabel.length; label++) {
      int left = unassignedByLabel[label];
      if (left > 0 && (rarest == UNASSIGNED || left < unassignedByLabel[rarest])) {
        rarest = label;
      }
    }
    return rarest;
  }

  private void place(int row, double[] need) {
    int best = UNASSIGNED;
    for (int part : partOrder) {
      if (room[part] > 0
          && (best == UNASSIGNED
              || need[part] > need[best]
              || (need[part] == need[best] && room[part] > room[best]))) {
        best = part;
      }
    }
    parts[row] = best;
    room[best]--;
    for (int label : labels.row(row)) {
      wanted[label][best]--;
      unassignedByLabel[label]--;
    }
  }
}
