package org.latens.core.internal.math;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/** Minimises a smooth function by limited-memory BFGS with backtracking. */
public final class Lbfgs {
  private static final int MEMORY = 25;
  private static final int MOST_HALVINGS = 25;
  private static final double SUFFICIENT_DECREASE = 1e-4;
  private static final int CALM_STEPS_TO_STOP = 4;

  /** A function that also overwrites {@code gradient} with its gradient. */
  @FunctionalInterface
  public interface Objective {
    double evaluate(double[] point, double[] gradient);
  }

  private static final class Step {
    final double[] move;
    final double[] gradientChange;
    final double curvature;
    double weight;

    Step(double[] move, double[] gradientChange) {
      this.move = move;
      this.gradientChange = gradientChange;
      this.curvature = dot(move, gradientChange);
    }
  }

  private final double[] curvatures;
  private final Deque<Step> steps = new ArrayDeque<>();

  private Lbfgs(double[] curvatures) {
    this.curvatures = curvatures;
  }

  /**
   * Returns a local minimum near {@code start}.
   *
   * @param curvatures rough second derivatives, one for each coordinate, which scale the steps
   * @param tolerance stops once several steps in a row each gain less than this
   */
  public static double[] minimise(
      Objective objective, double[] start, double[] curvatures, int iterations, double tolerance) {
    Lbfgs memory = new Lbfgs(curvatures);
    double[] point = start.clone();
    double[] gradient = new double[point.length];
    double value = objective.evaluate(point, gradient);
    int calm = 0;
    for (int iteration = 0; iteration < iterations && calm < CALM_STEPS_TO_STOP; iteration++) {
      double[] direction = memory.ascent(gradient);
      double slope = dot(direction, gradient);
      double[] nextGradient = new double[point.length];
      double length = 1;
      double[] next = plus(point, -length, direction);
      double nextValue = objective.evaluate(next, nextGradient);
      for (int tries = 0; !(nextValue <= value - SUFFICIENT_DECREASE * length * slope); tries++) {
        if (tries == MOST_HALVINGS) {
          return point;
        }
        length /= 2;
        next = plus(point, -length, direction);
        nextValue = objective.evaluate(next, nextGradient);
      }
      memory.remember(new Step(plus(next, -1, point), plus(nextGradient, -1, gradient)));
      calm = value - nextValue < tolerance ? calm + 1 : 0;
      point = next;
      gradient = nextGradient;
      value = nextValue;
    }
    return point;
  }

  private void remember(Step step) {
    if (step.curvature > 1e-12) {
      steps.addFirst(step);
      if (steps.size() > MEMORY) {
        steps.removeLast();
      }
    }
  }

  /** The gradient times the estimated inverse Hessian, by the two-loop recursion. */
  private double[] ascent(double[] gradient) {
    double[] direction = gradient.clone();
    for (Step step : steps) {
      step.weight = dot(step.move, direction) / step.curvature;
      direction = plus(direction, -step.weight, step.gradientChange);
    }
    double scale = 1;
    if (!steps.isEmpty()) {
      Step last = steps.getFirst();
      double size = 0;
      for (int i = 0; i < direction.length; i++) {
        size += last.gradientChange[i] * last.gradientChange[i] / curvatures[i];
      }
      scale = last.curvature / size;
    }
    for (int i = 0; i < direction.length; i++) {
      direction[i] *= scale / curvatures[i];
    }
    for (Iterator<Step> oldestFirst = steps.descendingIterator(); oldestFirst.hasNext(); ) {
      Step step = oldestFirst.next();
      double excess = step.weight - dot(step.gradientChange, direction) / step.curvature;
      direction = plus(direction, excess, step.move);
    }
    return direction;
  }

  private static double[] plus(double[] x, double scale, double[] y) {
    double[] sum = new double[x.length];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = x[i] + scale * y[i];
    }
    return sum;
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }
}
