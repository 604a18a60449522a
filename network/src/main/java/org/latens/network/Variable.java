package org.latens.network;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** A node of a {@link Network}. Latens supplies the implementation; do not write another. */
public interface Variable {
  String name();

  /** The family that was used; never {@link Family#AUTO}. */
  Family family();

  /** What the column holds, such as "ordinal, 5 values" or "binary, high = yes". */
  String description();

  /**
   * The values from low to high if binary or in a named order, the levels if categorical, and
   * otherwise empty.
   */
  List<String> levels();

  /** The number of rows in which the value is missing. */
  long missing();

  /** Its value on a centrality; empty where that says that it has none. */
  OptionalDouble centrality(Centrality centrality);

  /** A 95% interval for that value, from resamples; empty without them. */
  Optional<Edge.Interval> interval(Centrality centrality);

  /** Its {@link Centrality#STRENGTH}. */
  default double strength() {
    return centrality(Centrality.STRENGTH).orElseThrow();
  }

  /** Its {@link Centrality#BRIDGE_STRENGTH}. */
  default double bridgeStrength() {
    return centrality(Centrality.BRIDGE_STRENGTH).orElseThrow();
  }

  /** Its {@link Centrality#EXPECTED_INFLUENCE}. */
  default double expectedInfluence() {
    return centrality(Centrality.EXPECTED_INFLUENCE).orElseThrow();
  }

  /**
   * The share of its variance, from 0 to 1, that the other variables explain in held-out rows;
   * empty if it is constant.
   */
  OptionalDouble predictability();

  default Optional<Edge.Interval> strengthInterval() {
    return interval(Centrality.STRENGTH);
  }

  default Optional<Edge.Interval> bridgeStrengthInterval() {
    return interval(Centrality.BRIDGE_STRENGTH);
  }

  default Optional<Edge.Interval> expectedInfluenceInterval() {
    return interval(Centrality.EXPECTED_INFLUENCE);
  }

  /** Empty without resamples, or if the fit had no rows, only their correlations. */
  Optional<Edge.Interval> predictabilityInterval();
}
