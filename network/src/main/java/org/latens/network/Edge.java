package org.latens.network;

import java.util.Optional;
import java.util.OptionalDouble;

/** A direct dependency. Latens supplies the implementation; do not write another. */
public interface Edge {
  /** The end whose name sorts first, or of a lagged edge the earlier one. */
  String from();

  String to();

  /**
   * The partial correlation of two Gaussian or rank variables, the conditional log odds ratio of
   * two binary ones (coded 0 and 1), and otherwise the coupling that the manual defines. With
   * probabilities it is the posterior mean, which allows for there being no edge.
   */
  double weight();

  /** False if an end is categorical; the weight is then a size, and never negative. */
  boolean signed();

  /** The probability that the edge exists; empty for methods that have none. */
  OptionalDouble probability();

  /** The share of resamples that list the edge; empty without resamples. */
  OptionalDouble stability();

  /** A 95% interval for the weight, from its spread over resamples; empty without resamples. */
  Optional<Interval> interval();

  /** A range of weights. */
  interface Interval {
    double lower();

    double upper();
  }
}
