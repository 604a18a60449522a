package org.latens.network.internal.community;

import java.util.List;
import java.util.OptionalInt;
import org.latens.network.internal.Context;
import org.latens.network.internal.Link;

/** The second step of the two-step methods. */
public final class Communities {
  private Communities() {}

  /**
   * The communities of a given graph: {@code count} of them, or as many as the evidence favours.
   */
  public static Cover inGraph(int nodes, List<Link> links, OptionalInt count, Context context) {
    throw new UnsupportedOperationException();
  }
}
