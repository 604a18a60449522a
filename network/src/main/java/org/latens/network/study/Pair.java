package org.latens.network.study;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.network.Network;

/** Two different variables, in no order: the ends of an edge. Immutable. */
public final class Pair {
  private final String first;
  private final String second;

  private Pair(String first, String second) {
    this.first = first;
    this.second = second;
  }

  /** The pair of two names; {@code of(a, b)} equals {@code of(b, a)}. */
  public static Pair of(String one, String other) {
    int order = one.compareTo(other);
    if (order == 0) {
      throw new InputException(
          "an edge joins \"" + one + "\" to itself; remove it, or correct one of its ends");
    }
    return order < 0 ? new Pair(one, other) : new Pair(other, one);
  }

  /** The ends of a fitted network's {@link Network#edges()}. */
  public static List<Pair> edgesOf(Network network) {
    return network.edges().stream().map(edge -> of(edge.from(), edge.to())).toList();
  }

  /** The name that sorts first. */
  public String first() {
    return first;
  }

  /** The name that sorts last. */
  public String second() {
    return second;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Pair pair && first.equals(pair.first) && second.equals(pair.second);
  }

  @Override
  public int hashCode() {
    // Names often differ in a digit or two, and a small multiplier would make them collide.
    return 1_000_003 * first.hashCode() + second.hashCode();
  }

  @Override
  public String toString() {
    return first + " - " + second;
  }
}
