package org.latens.network;

import java.util.List;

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

  /** The sum of the absolute weights of its {@link Network#edges()}. */
  double strength();

  /** The part of {@link #strength()} on edges to members of a main community other than its own. */
  double bridgeStrength();
}
