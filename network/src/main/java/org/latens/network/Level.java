package org.latens.network;

import java.util.OptionalInt;

/**
 * The variables in groups at one scale, such as traits or their facets. A variable is in at most
 * one group of a level. Latens supplies the implementation; do not write another.
 */
public interface Level {
  /** The number of communities, which are numbered from 1 by size. */
  int communityCount();

  /** Whether these are the main communities of {@link Network#memberships()}, numbered alike. */
  boolean isMain();

  /** The named variable's community; an {@code InputException} if there is no such variable. */
  OptionalInt community(String variable);
}
