package org.latens.labels.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.latens.core.internal.Rng;
import org.latens.core.internal.math.Lbfgs;

/** Checks a gradient against central differences. */
public final class Gradients {
  private static final double STEP = 1e-5;

  private Gradients() {}

  public static double[] near(double[] point) {
    Rng rng = Rng.of(1, "point");
    return Arrays.stream(point).map(value -> value + 0.3 * rng.nextGaussian()).toArray();
  }

  public static void check(Lbfgs.Objective objective, double[] point) {
    double[] gradient = new double[point.length];
    double[] ignored = new double[point.length];
    objective.evaluate(point, gradient);
    for (int i = 0; i < point.length; i++) {
      double[] moved = point.clone();
      moved[i] += STEP;
      double above = objective.evaluate(moved, ignored);
      moved[i] -= 2 * STEP;
      double slope = (above - objective.evaluate(moved, ignored)) / (2 * STEP);
      assertThat(gradient[i]).as("parameter %d", i).isCloseTo(slope, within(1e-4));
    }
  }
}
