package org.latens.network.internal.lasso;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/** The mean over nodes of a fit's loss on some rows: for a normal node, half its squared error. */
final class HeldOutLoss implements ToDoubleFunction<LassoFit> {
  private final Problem problem;
  private final int[] rows;

  HeldOutLoss(Problem problem, int[] rows) {
    this.problem = problem;
    this.rows = rows;
  }

  @Override
  public double applyAsDouble(LassoFit fit) {
    double sum = 0;
    for (int node = 0; node < problem.nodes(); node++) {
      NodeFit own = fit.nodes().get(node);
      int[] columns = Arrays.stream(own.neighbours).flatMap(problem::columns).toArray();
      if (!problem.isInert(node)) {
        sum += problem.isNormal(node) ? normal(node, own, columns) : other(node, own, columns);
      }
    }
    return sum / problem.nodes();
  }

  private double normal(int node, NodeFit fit, int[] columns) {
    double[] response = problem.design.response(node);
    double[] errors = Arrays.stream(rows).mapToDouble(row -> response[row]).toArray();
    for (int k = 0; k < columns.length; k++) {
      double[] predictor = problem.design.column(columns[k]);
      for (int i = 0; i < rows.length; i++) {
        errors[i] -= fit.slopeScale * fit.coefficients[k] * predictor[rows[i]];
      }
    }
    double squares = Arrays.stream(errors).filter(Double::isFinite).map(e -> e * e).sum();
    return squares / rows.length / 2;
  }

  private double other(int node, NodeFit fit, int[] columns) {
    RowRegression regression = problem.rowRegression(node, rows);
    Arrays.stream(columns).forEach(regression::add);
    System.arraycopy(fit.coefficients, 0, regression.coefficients, 0, fit.coefficients.length);
    return regression.computeLoss();
  }
}
