package org.latens.network;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * The communities of one variable, which are numbered from 1 by size. Latens supplies the
 * implementation; do not write another.
 */
public interface Membership {
  String variable();

  /** Its main community; empty if it is in none. */
  OptionalInt community();

  /** Its other communities, in rising order. */
  List<Integer> alsoIn();

  /** One share for each community, the first for number 1. They sum to 1, or to 0 if in none. */
  List<Double> shares();

  /**
   * The share of resamples that give it the same main community, among several. Empty without
   * resamples, or if the network has just one community.
   */
  OptionalDouble stability();
}
