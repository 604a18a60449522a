package org.latens.network.internal.lasso;

import java.io.Serializable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.network.Family;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Likelihood;
import org.latens.network.internal.data.Node;

/** The data and penalty weights of a set of regressions, one for each node. */
final class Problem implements Serializable {
  private static final long serialVersionUID = 1;

  final Design design;
  final PairWeights weights;

  /** Whether the two regressions of a pair share their coefficients. */
  final boolean tied;

  private final int @Nullable [] rows;

  /** The rows in use as a design of their own, whose correlations the normal nodes read. */
  private final Design inUse;

  Problem(Design design, PairWeights weights, boolean tied) {
    this(design, weights, tied, null, design);
  }

  private Problem(
      Design design, PairWeights weights, boolean tied, int @Nullable [] rows, Design inUse) {
    this.design = design;
    this.weights = weights;
    this.tied = tied;
    this.rows = rows;
    this.inUse = inUse;
  }

  /** Leaves the other rows out of the fit, but keeps the columns on the scale of all rows. */
  Problem trainedOn(int[] rows) {
    return new Problem(
        design, weights, tied, rows, hasNormalNode() ? design.selectRows(rows) : design);
  }

  int nodes() {
    return design.nodes().size();
  }

  int width(int node) {
    return design.firstColumn(node + 1) - design.firstColumn(node);
  }

  boolean isNormal(int node) {
    return design.nodes().get(node).likelihood() == Likelihood.NORMAL;
  }

  boolean hasNormalNode() {
    return IntStream.range(0, nodes()).anyMatch(this::isNormal);
  }

  boolean isInert(int node) {
    return design.isInert(node) || inUse.isInert(node);
  }

  /** Computes the correlations now if they will be needed, while all threads are free to help. */
  void prepare() {
    if (hasNormalNode()) {
      inUse.correlations();
    }
  }

  Regression regression(int node) {
    return isNormal(node)
        ? new GaussianRegression(
            node, inUse.correlations(), design.firstColumn(node), inUse.effectiveSamples(), tied)
        : rowRegression(node, rows);
  }

  RowRegression rowRegression(int node, int @Nullable [] rows) {
    return new RowRegression(node, design, outcome(node, rows));
  }

  private Outcome outcome(int node, int @Nullable [] rows) {
    Node about = design.nodes().get(node);
    double[] response = design.response(node);
    if (about.family() == Family.CATEGORICAL) {
      return new CategoryOutcome(
          response,
          Math.max(1, about.levels().size()),
          columns(node).mapToObj(design::column).toList(),
          rows);
    }
    return about.family() == Family.POISSON
        ? new CountOutcome(response, design.offset(), rows)
        : new BinaryOutcome(response, rows);
  }

  IntStream columns(int node) {
    return IntStream.range(design.firstColumn(node), design.firstColumn(node + 1));
  }
}
