package org.latens.network.internal.lasso;

import java.util.List;
import java.util.function.Consumer;
import org.latens.core.internal.Parallel;
import org.latens.network.internal.selection.Fit.Gap;

/**
 * Minimises the sum of some regressions' losses and their groups' penalties, on the working set.
 * Each step solves a quadratic model by coordinate descent, which never touches the rows, and then
 * searches along the way there. The curvature is kept for as long as it gives quick progress.
 */
final class ProximalNewton {
  private static final int MOST_STEPS = 200;
  private static final int MOST_PASSES_PER_STEP = 5000;
  private static final int PLAIN_PASSES = 5;
  private static final int MOST_HALVINGS = 50;
  private static final double MODEL_ACCURACY = 0.02;
  private static final double GOOD_PROGRESS = 0.3;
  private static final double ROUNDING = 1e-12;

  /**
   * Passes of coordinate descent for one penalty: at least this many, and more if they are cheap.
   */
  private static final int LEAST_PASSES = 3000;

  private static final double WORK_PER_REGRESSION = 3e7;

  private final List<Regression> regressions;
  private final List<Group> groups;
  private final int threads;
  private long passes;

  /** The lists are live: the caller adds groups between calls. */
  ProximalNewton(List<Regression> regressions, List<Group> groups, int threads) {
    this.regressions = regressions;
    this.groups = groups;
    this.threads = threads;
  }

  /** Starts the budget of work afresh, for a new penalty. */
  void renew() {
    passes = 0;
  }

  /** Returns the remaining gap, which exceeds the tolerance if the budget ran out. */
  Gap minimise(double penalty, double tolerance) {
    Gap gap = gap(penalty);
    boolean stale = false;
    for (int step = 0; step < MOST_STEPS && gap.size() > tolerance && passesLeft() > 0; step++) {
      boolean afresh = stale;
      forEach(regression -> regression.updateCurvature(afresh));
      solveModel(penalty, Math.max(tolerance / 2, MODEL_ACCURACY * gap.size()));
      double length = search(penalty);
      Gap next = gap(penalty);
      if (length == 0 && afresh) {
        return next;
      }
      stale = length < 1 || next.size() > Math.max(tolerance, GOOD_PROGRESS * gap.size());
      gap = next;
    }
    return gap;
  }

  private long passesLeft() {
    double work = 1;
    for (Regression regression : regressions) {
      work += (regression.size + 30.0) * regression.size;
    }
    return (long) Math.max(LEAST_PASSES, WORK_PER_REGRESSION * regressions.size() / work) - passes;
  }

  private Gap gap(double penalty) {
    forEach(Regression::updateGradient);
    double worst = 0;
    int node = 0;
    for (Group group : groups) {
      double violation = group.violation(penalty);
      if (!(violation <= worst)) {
        worst = Double.isNaN(violation) ? Double.POSITIVE_INFINITY : violation;
        node = group.owner.node;
      }
    }
    return new Gap(worst, node);
  }

  private void solveModel(double penalty, double tolerance) {
    for (Regression regression : regressions) {
      System.arraycopy(regression.coefficients, 0, regression.proposal, 0, regression.size);
      System.arraycopy(regression.gradient, 0, regression.proposalGradient, 0, regression.size);
    }
    groups.forEach(Group::boundCurvature);
    long most = Math.min(MOST_PASSES_PER_STEP, passesLeft());
    Extrapolation extrapolation = null;
    int done = 1;
    for (; pass(penalty) > tolerance && done < most; done++) {
      if (done == PLAIN_PASSES) {
        extrapolation = new Extrapolation(regressions, () -> model(penalty));
      }
      if (extrapolation != null) {
        extrapolation.afterPass();
      }
    }
    passes += done;
  }

  /** The quadratic model's change from the coefficients to the proposal, plus the penalty there. */
  private double model(double penalty) {
    double sum = cost(penalty, true);
    for (Regression regression : regressions) {
      for (int i = 0; i < regression.size; i++) {
        double slope = (regression.gradient[i] + regression.proposalGradient[i]) / 2;
        sum += slope * (regression.proposal[i] - regression.coefficients[i]);
      }
    }
    return sum;
  }

  private double pass(double penalty) {
    double worst = 0;
    for (int i = 0; i < groups.size(); i++) {
      double violation = groups.get(i).descend(penalty);
      worst = violation > worst ? violation : worst;
    }
    return worst;
  }

  /** Moves towards the proposal by Armijo's rule, and returns the share of the way it went. */
  private double search(double penalty) {
    double before = objective(penalty);
    double promised = cost(penalty, true) - cost(penalty, false);
    for (Regression regression : regressions) {
      for (int i = 0; i < regression.size; i++) {
        double origin = regression.coefficients[i];
        promised += regression.gradient[i] * (regression.proposal[i] - origin);
        // The model's gradient is no longer needed, so its array remembers the origin.
        regression.proposalGradient[i] = origin;
      }
    }
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
      double length = Math.scalb(1.0, -halvings);
      forEach(regression -> moveTo(regression, length));
      if (objective(penalty)
          <= before + length * promised / 100 + ROUNDING * (1 + Math.abs(before))) {
        return length;
      }
    }
    forEach(regression -> moveTo(regression, 0));
    return 0;
  }

  private static void moveTo(Regression regression, double length) {
    for (int i = 0; i < regression.size; i++) {
      double origin = regression.proposalGradient[i];
      regression.coefficients[i] =
          length == 0 ? origin : (1 - length) * origin + length * regression.proposal[i];
    }
    regression.evaluate();
  }

  private double objective(double penalty) {
    double sum = cost(penalty, false);
    for (Regression regression : regressions) {
      sum += regression.loss();
    }
    return sum;
  }

  private double cost(double penalty, boolean proposed) {
    double sum = 0;
    for (Group group : groups) {
      sum += group.cost(penalty, proposed);
    }
    return sum;
  }

  private void forEach(Consumer<Regression> action) {
    Parallel.forEach(threads, regressions.size(), i -> action.accept(regressions.get(i)));
  }
}
