package org.latens.network.internal.selection;

import java.util.List;
import org.latens.network.internal.Link;

/** Pairs of nodes as numbers that sort by their first node and then their second. */
public final class Pairs {
  private Pairs() {}

  /** The same for either order of the nodes. */
  public static long code(int a, int b) {
    return ((long) Math.min(a, b) << 32) + Math.max(a, b);
  }

  /** Ascending. */
  public static long[] codes(List<Link> links) {
    return links.stream().mapToLong(link -> code(link.from(), link.to())).sorted().toArray();
  }

  public static int first(long code) {
    return (int) (code >> 32);
  }

  public static int second(long code) {
    return (int) code;
  }
}
