package org.latens.network.internal.data;

import java.io.Serializable;
import org.latens.network.Family;

/** A column with its family. Levels have become their indices, and NaN means missing. */
final class Typed implements Serializable {
  private static final long serialVersionUID = 1;

  final Node node;
  final double[] values;

  /** Whether the values are counts, to which an offset applies. */
  final boolean counts;

  /** Whether the counts vary much more than Poisson counts would. */
  final boolean overdispersed;

  Typed(Node node, double[] values, boolean counts, boolean overdispersed) {
    this.node = node;
    this.values = values;
    this.counts = counts;
    this.overdispersed = overdispersed;
  }

  /** The same values, to be regressed linearly on their ranks if their family is not linear. */
  Typed linear() {
    if (node.family() != Family.BINARY && node.family() != Family.POISSON) {
      return this;
    }
    Node ranked =
        new Node(
            node.name(),
            Family.RANK,
            node.description(),
            node.levels(),
            node.missing(),
            node.doubtful());
    return new Typed(ranked, values, counts, overdispersed);
  }

  /** The same values, to which the depth of some other columns does not apply. */
  Typed withoutDepth() {
    return counts ? new Typed(linear().node, values, false, overdispersed) : this;
  }

  Typed selectRows(int[] rows) {
    double[] selected = Vectors.select(values, rows);
    Node recounted =
        new Node(
            node.name(),
            node.family(),
            node.description(),
            node.levels(),
            Vectors.missing(selected),
            node.doubtful());
    return new Typed(recounted, selected, counts, overdispersed);
  }
}
