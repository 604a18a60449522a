package org.latens.network.internal.lasso;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the nodes outside a regression's working set that a penalty would not keep at 0. A tied
 * pair's gradient is the mean of its two sides, so it passes the penalty only if one side does, and
 * no matrix of gradients is ever held.
 */
final class Screen {
  private static final int LEAST_ADMITTED = 16;
  private static final ThreadLocal<double[]> SCRATCH = ThreadLocal.withInitial(() -> new double[0]);

  /** A node, and the penalty below which it would enter. */
  record Candidate(int node, double entry) {}

  private Screen() {}

  /**
   * The strongest candidates above the threshold, strongest first. There are few enough for the
   * working set to grow by half at most, since correlated ones drop out once one of them is in.
   */
  static List<Candidate> candidates(
      Problem problem, Regression regression, BitSet present, double threshold) {
    double[] norms = gradientNorms(problem, regression);
    double least = threshold * problem.weights.least();
    List<Candidate> candidates = new ArrayList<>();
    int nodes = problem.nodes();
    for (int b = next(norms, 0, nodes, least); b < nodes; b = next(norms, b + 1, nodes, least)) {
      if (b != regression.node && !present.get(b) && !problem.isInert(b)) {
        double entry = Math.abs(norms[b]) / problem.weights.of(regression.node, b);
        if (entry > threshold) {
          candidates.add(new Candidate(b, entry));
        }
      }
    }
    candidates.sort(Comparator.comparingDouble(candidate -> -candidate.entry()));
    int admitted = Math.max(LEAST_ADMITTED, regression.size / regression.width / 2);
    return candidates.size() > admitted ? List.copyOf(candidates.subList(0, admitted)) : candidates;
  }

  /** The largest penalty at which any node would enter an empty working set. */
  static double largestEntry(Problem problem, Regression regression) {
    double[] norms = gradientNorms(problem, regression);
    double least = problem.weights.least();
    double largest = 0;
    int nodes = problem.nodes();
    for (int b = 0; b < nodes; b = next(norms, b + 1, nodes, largest * least)) {
      if (b != regression.node && !problem.isInert(b)) {
        largest = Math.max(largest, Math.abs(norms[b]) / problem.weights.of(regression.node, b));
      }
    }
    return largest;
  }

  private static int next(double[] values, int from, int to, double least) {
    for (int i = from; i < to; i++) {
      if (Math.abs(values[i]) > least) {
        return i;
      }
    }
    return to;
  }

  /** For each node, the norm of its group's gradient over the group's weight, with any sign. */
  private static double[] gradientNorms(Problem problem, Regression regression) {
    int columns = problem.design.columns();
    if (SCRATCH.get().length != columns) {
      SCRATCH.set(new double[columns]);
    }
    double[] gradient = SCRATCH.get();
    if (columns == problem.nodes()) {
      regression.fullGradient(0, gradient);
      return gradient;
    }
    double[] norms = new double[problem.nodes()];
    for (int output = 0; output < regression.width; output++) {
      regression.fullGradient(output, gradient);
      for (int column = 0; column < columns; column++) {
        norms[problem.design.nodeOf(column)] += gradient[column] * gradient[column];
      }
    }
    for (int b = 0; b < norms.length; b++) {
      norms[b] = Math.sqrt(norms[b]) / Group.weightForSize(regression.width * problem.width(b));
    }
    return norms;
  }
}
