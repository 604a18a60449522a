package org.latens.labels.internal.data;

import java.util.Arrays;
import org.latens.core.internal.math.Lbfgs;

/** Lays out a vector of parameters and gives each an independent normal prior. */
public final class Prior {
  private double[] means = new double[0];
  private double[] precisions = new double[0];
  private double[] curvatures = new double[0];

  /**
   * Appends parameters and returns the position of the first.
   *
   * @param information a rough second derivative of the data's loss in each of them
   */
  public int add(double mean, double deviation, double... information) {
    int first = means.length;
    int size = first + information.length;
    means = Arrays.copyOf(means, size);
    precisions = Arrays.copyOf(precisions, size);
    curvatures = Arrays.copyOf(curvatures, size);
    for (int i = first; i < size; i++) {
      means[i] = mean;
      precisions[i] = 1 / (deviation * deviation);
      curvatures[i] = precisions[i] + information[i - first];
    }
    return first;
  }

  /** Holds some parameters near the values that they have in {@code values}. */
  public void pin(int from, int to, double[] values, double deviation) {
    for (int i = from; i < to; i++) {
      means[i] = values[i];
      curvatures[i] += 1 / (deviation * deviation) - precisions[i];
      precisions[i] = 1 / (deviation * deviation);
    }
  }

  public double[] means() {
    return means.clone();
  }

  /** The most probable parameters, given the data's negative log-likelihood. */
  public double[] mode(Lbfgs.Objective loss, int iterations, double tolerance) {
    return mode(loss, means, iterations, tolerance);
  }

  public double[] mode(Lbfgs.Objective loss, double[] start, int iterations, double tolerance) {
    return Lbfgs.minimise(
        (point, gradient) -> loss.evaluate(point, gradient) + penalty(point, gradient),
        start,
        curvatures,
        iterations,
        tolerance);
  }

  private double penalty(double[] point, double[] gradient) {
    double penalty = 0;
    for (int i = 0; i < point.length; i++) {
      double offset = point[i] - means[i];
      gradient[i] += precisions[i] * offset;
      penalty += precisions[i] * offset * offset / 2;
    }
    return penalty;
  }
}
