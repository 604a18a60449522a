package org.latens.network.internal.posterior;

import java.util.stream.IntStream;
import org.latens.network.Family;
import org.latens.network.internal.data.Design;

/**
 * Which regressions are of binary or categorical variables. A few such, like a batch or a site, are
 * a background that can shift all other variables, so those are related to each other given it.
 * Many are a network of their own, and would explain much by chance.
 */
final class States {
  private final boolean[] isState;

  /** The states' design columns. */
  final int[] columns;

  final boolean areBackground;

  /** Takes the design column of each regression. */
  States(Design design, int[] all) {
    isState = new boolean[all.length];
    for (int r = 0; r < all.length; r++) {
      Family family = design.nodes().get(design.nodeOf(all[r])).family();
      isState[r] = family == Family.BINARY || family == Family.CATEGORICAL;
    }
    columns = IntStream.range(0, all.length).filter(r -> isState[r]).map(r -> all[r]).toArray();
    areBackground = 2 * columns.length < Math.min(all.length, design.effectiveSamples());
  }

  boolean has(int regression) {
    return isState[regression];
  }
}
