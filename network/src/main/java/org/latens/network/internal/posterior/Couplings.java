package org.latens.network.internal.posterior;

import java.util.Arrays;
import org.latens.network.internal.data.Design;

/**
 * The pairs of design columns behind the candidate pairs of nodes: one for most, and a group if a
 * node is categorical. Each is a slope in two regressions.
 */
final class Couplings {
  /** Pair e's couplings are start[e] to start[e + 1] - 1. */
  final int[] start;

  // Side 0 of coupling c is at index 2 c, and side 1 at 2 c + 1.
  /** The regression that a side belongs to, and its position among that one's partners. */
  final int[] regression;

  final int[] position;

  /** For each regression, the coupling of each of its partners. */
  final int[][] ofRegression;

  /** The design column of each regression. */
  final int[] columns;

  Couplings(Design design, int[] live, Screen screen) {
    int[] first = new int[live.length + 1];
    for (int a = 0; a < live.length; a++) {
      first[a + 1] = first[a] + design.nodes().get(live[a]).width();
    }
    columns = new int[first[live.length]];
    for (int a = 0; a < live.length; a++) {
      for (int r = first[a]; r < first[a + 1]; r++) {
        columns[r] = design.firstColumn(live[a]) + r - first[a];
      }
    }
    start = new int[screen.from.length + 1];
    for (int e = 0; e < screen.from.length; e++) {
      int a = screen.from[e];
      int b = screen.to[e];
      start[e + 1] = Math.addExact(start[e], (first[a + 1] - first[a]) * (first[b + 1] - first[b]));
    }
    regression = new int[2 * count()];
    int side = 0;
    for (int e = 0; e < screen.from.length; e++) {
      for (int r = first[screen.from[e]]; r < first[screen.from[e] + 1]; r++) {
        for (int s = first[screen.to[e]]; s < first[screen.to[e] + 1]; s++) {
          regression[side++] = r;
          regression[side++] = s;
        }
      }
    }
    position = new int[regression.length];
    int[] partners = new int[columns.length];
    for (int i = 0; i < regression.length; i++) {
      position[i] = partners[regression[i]]++;
    }
    ofRegression = Arrays.stream(partners).mapToObj(int[]::new).toArray(int[][]::new);
    for (int i = 0; i < regression.length; i++) {
      ofRegression[regression[i]][position[i]] = i / 2;
    }
  }

  int count() {
    return start[start.length - 1];
  }

  /** The number of a pair's couplings, which is above 1 if an end is categorical. */
  int groupSize(int pair) {
    return start[pair + 1] - start[pair];
  }

  /** The regression at the other end of a coupling from r. */
  int other(int coupling, int r) {
    return regression[2 * coupling] + regression[2 * coupling + 1] - r;
  }
}
