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

  /** The sum of the absolute weights of all its pairs, however improbable. */
  double strength();

  /** The part of {@link #strength()} on edges to members of a main community other than its own. */
  double bridgeStrength();

  /** The sum of the signed weights of its edges. An edge without a sign adds nothing. */
  double expectedInfluence();

  /**
   * The share of its variance, from 0 to 1, that the other variables explain in held-out rows;
   * empty if it is constant.
   */
  OptionalDouble predictability();

  /**
   * A 95% interval for {@link #strength()}, from resamples; empty without them, as are the others.
   */
  Optional<Edge.Interval> strengthInterval();

  Optional<Edge.Interval> bridgeStrengthInterval();

  Optional<Edge.Interval> expectedInfluenceInterval();

  /** Also empty if the fit had no rows, only their correlations. */
  Optional<Edge.Interval> predictabilityInterval();
}
