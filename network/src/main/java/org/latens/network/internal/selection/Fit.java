package org.latens.network.internal.selection;

/** A penalised model's solution at one penalty. */
public interface Fit {
  /** How far a solution is from optimal, on the scale of a correlation, and where it is worst. */
  record Gap(double size, int position) {}

  double penalty();

  Gap gap();
}
