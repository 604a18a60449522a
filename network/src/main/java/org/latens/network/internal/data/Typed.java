package org.latens.network.internal.data;

import java.io.Serializable;
import java.util.stream.Stream;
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

  /** For counts, which of the table's {@link Depths} they are relative to. */
  final int depths;

  Typed(Node node, double[] values, boolean counts, boolean overdispersed) {
    this(node, values, counts, overdispersed, 0);
  }

  private Typed(Node node, double[] values, boolean counts, boolean overdispersed, int depths) {
    this.depths = depths;
    this.node = node;
    this.values = values;
    this.counts = counts;
    this.overdispersed = overdispersed;
  }

  /** A part of the composition with this index. */
  static Typed part(Node node, double[] values, int composition) {
    return new Typed(node, values, true, false, composition);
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
    return new Typed(ranked, values, counts, overdispersed, depths);
  }

  /** The same values, to which the depth of some other columns does not apply. */
  Typed withoutDepth() {
    return counts ? new Typed(linear().node, values, false, overdispersed) : this;
  }

  /** Its values as linear predictors: a category's indicators, or else one column. */
  Stream<double[]> scores() {
    return node.family() == Family.CATEGORICAL
        ? Basis.indicators(values, node.levels().size()).stream()
        : Stream.of(node.family() == Family.GAUSSIAN ? values : Ranks.normalScores(values));
  }

  Typed selectRows(int[] rows) {
    return withValues(Vectors.select(values, rows));
  }

  /** Copies of its rows, which leave the count of missing cells that of the table. */
  Typed repeated(int[] rows) {
    return new Typed(node, Vectors.select(values, rows), counts, overdispersed, depths);
  }

  Typed withValues(double[] selected) {
    Node recounted =
        new Node(
            node.name(),
            node.family(),
            node.description(),
            node.levels(),
            Vectors.missing(selected),
            node.doubtful());
    return new Typed(recounted, selected, counts, overdispersed, depths);
  }
}
