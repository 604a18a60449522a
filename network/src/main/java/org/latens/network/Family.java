package org.latens.network;

import java.util.Locale;

/** How a variable is modelled, given the others. */
public enum Family {
  /** Chosen for each column from its values. A fitted variable never has this family. */
  AUTO,
  /** Normal, with a variance of its own. */
  GAUSSIAN,
  /** Normal once ranks have become normal scores: for ordinal, skewed or heavy-tailed columns. */
  RANK,
  /** Two values, by logistic regression. */
  BINARY,
  /** Counts, by Poisson regression with a dispersion and an optional depth offset. */
  POISSON,
  /** Unordered levels. The variable is one node, and its edges have no sign. */
  CATEGORICAL;

  /** The name in lower case, as files and the command line spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
