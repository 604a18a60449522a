package org.latens.labels;

/** A quantity that was measured at each step of training or of a search. Immutable. */
public final class TrainingCurve {
  private final String name;
  private final String stepName;
  private final double[] steps;
  private final double[] values;

  TrainingCurve(String name, String stepName, double[] steps, double[] values) {
    this.name = name;
    this.stepName = stepName;
    this.steps = steps;
    this.values = values;
  }

  /** What was measured, such as "held-out loss". */
  public String name() {
    return name;
  }

  /** What the steps are, such as "epoch" or "lambda". */
  public String stepName() {
    return stepName;
  }

  public double[] steps() {
    return steps.clone();
  }

  /** One value for each step. */
  public double[] values() {
    return values.clone();
  }
}
