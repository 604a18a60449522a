package org.latens.network;

import java.util.Locale;

/** A measure of a variable's place in a network, from the weights of all pairs, listed or not. */
public enum Centrality {
  /** The sum of its absolute weights. */
  STRENGTH,

  /** The part of the strength that goes to members of a main community other than its own. */
  BRIDGE_STRENGTH,

  /** The sum of its signed weights. An edge without a sign adds nothing. */
  EXPECTED_INFLUENCE,

  /**
   * One over the sum of its distances to the others, where an edge is as long as one over its
   * absolute weight. Only the largest connected part has it, and only up to 1,000 variables.
   */
  CLOSENESS,

  /** The number of pairs of others whose shortest path goes through it; up to 1,000 variables. */
  BETWEENNESS,

  /** The part of the expected influence that goes to other main communities. */
  BRIDGE_INFLUENCE,

  /** Bridge strength between {@link NetworkLearner#withGroups your own groups}. */
  GROUP_BRIDGE_STRENGTH,

  /** Bridge influence between your own groups. */
  GROUP_BRIDGE_INFLUENCE;

  /** The name of its column in the files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
