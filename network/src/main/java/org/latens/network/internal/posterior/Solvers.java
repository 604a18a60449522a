package org.latens.network.internal.posterior;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.latens.network.Family;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Likelihood;
import org.latens.network.internal.data.Node;

/** Which columns are regressed on their rows, and which linearly on the correlations. */
final class Solvers {
  private Solvers() {}

  /**
   * For each of these columns, whether its regression is logistic or Poisson. A two-valued column
   * that is explained mostly by normal ones is regressed linearly, as in Fisher's discriminant.
   * That is exact where it shifts their means, and holds when they separate its two values, where a
   * logistic regression has nothing left to learn from.
   */
  static boolean[] generalised(Design design, int[] columns) {
    float[] usable = new float[design.columns()];
    Arrays.stream(columns).forEach(column -> usable[column] = 1);
    IntPredicate normal = j -> node(design, j).likelihood() == Likelihood.NORMAL;
    boolean mixed = Arrays.stream(columns).anyMatch(normal);
    ForwardSelection selection =
        new ForwardSelection(design.compactCorrelations(), design.effectiveSamples());
    boolean[] generalised = new boolean[columns.length];
    for (int r = 0; r < columns.length; r++) {
      Family family = node(design, columns[r]).family();
      generalised[r] = family == Family.BINARY || family == Family.POISSON;
      if (family == Family.BINARY && mixed) {
        selection.start(columns[r], usable);
        selection.grow(ForwardSelection.guessingBar(columns.length));
        generalised[r] = selection.explainedBy(normal) <= selection.explainedBy(normal.negate());
      }
    }
    return generalised;
  }

  private static Node node(Design design, int column) {
    return design.nodes().get(design.nodeOf(column));
  }
}
