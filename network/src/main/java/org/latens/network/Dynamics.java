package org.latens.network;

import java.util.List;
import java.util.Optional;

/**
 * The temporal and between-subject networks of a fit {@link NetworkLearner#withTime with a time}.
 * Latens supplies the implementation; do not write another.
 */
public interface Dynamics {
  /** The lagged edges with probability 0.5 or more, strongest first. */
  default List<Edge> temporal() {
    return temporal(0.5);
  }

  /**
   * The lagged edges with at least this probability, strongest first. {@link Edge#from} at one time
   * predicts {@link Edge#to} at the next, and may be the same variable. The weight is the posterior
   * mean of the standardised slope.
   */
  List<Edge> temporal(double minProbability);

  /** The edges between subjects' means with probability 0.5 or more, strongest first. */
  default List<Edge> between() {
    return between(0.5);
  }

  /**
   * The same with at least this probability. There are none with two waves or under 10 subjects.
   */
  List<Edge> between(double minProbability);

  /** False with two waves, whose lags mix change within subjects with differences between them. */
  boolean isWithinSubjects();

  /** One entry for each of {@link Network#variables()}, in the same order. */
  List<Strengths> strengths();

  /** A variable's sums of absolute lagged weights, over all pairs but its own lag. */
  interface Strengths {
    String variable();

    /** Of the edges that predict it. */
    double inStrength();

    /** Of the edges by which it predicts others. */
    double outStrength();

    /** A 95% interval, from resamples; empty without them. */
    Optional<Edge.Interval> inStrengthInterval();

    Optional<Edge.Interval> outStrengthInterval();
  }
}
