package org.latens.network.internal.community;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Overlapping communities, numbered from 0 in any order. Some may be empty. */
public final class Cover implements Serializable {
  private static final long serialVersionUID = 1;

  private final int[][] memberships;
  private final double[][] shares;
  private final TreeMap<Integer, Support> evidence;
  private final List<int[]> levels;

  /**
   * Keeps the arrays without copying them.
   *
   * @param memberships each node's communities, the main one first; empty for a node in none
   * @param shares for each node, one weight of 0 or more for each community, on any scale
   * @param evidence the support for each number of communities that was weighed
   */
  public Cover(int[][] memberships, double[][] shares, SortedMap<Integer, Support> evidence) {
    this(memberships, shares, evidence, List.of());
  }

  Cover(
      int[][] memberships,
      double[][] shares,
      SortedMap<Integer, Support> evidence,
      List<int[]> levels) {
    this.levels = levels;
    this.memberships = memberships;
    this.shares = shares;
    this.evidence = new TreeMap<>(evidence);
  }

  /** No communities. */
  public static Cover none(int nodes) {
    return new Cover(new int[nodes][0], new double[nodes][0], new TreeMap<>());
  }

  /**
   * A cover in which node a is like this one's node source[a], or in no community if that is -1.
   */
  public Cover spreadOver(int[] source) {
    int[][] spread = new int[source.length][];
    double[][] spreadShares = new double[source.length][];
    for (int node = 0; node < source.length; node++) {
      spread[node] = source[node] < 0 ? new int[0] : memberships[source[node]];
      spreadShares[node] = source[node] < 0 ? new double[count()] : shares[source[node]];
    }
    List<int[]> spreadLevels =
        levels.stream()
            .map(level -> Arrays.stream(source).map(node -> node < 0 ? -1 : level[node]).toArray())
            .toList();
    return new Cover(spread, spreadShares, evidence, spreadLevels);
  }

  public int nodes() {
    return memberships.length;
  }

  /** The number of communities, empty ones included. */
  public int count() {
    return shares.length == 0 ? 0 : shares[0].length;
  }

  /** The node's communities, the main one first; to read only. */
  public int[] of(int node) {
    return memberships[node];
  }

  /** The node's main community, or -1. */
  public int main(int node) {
    return memberships[node].length == 0 ? -1 : memberships[node][0];
  }

  /** Partitions from coarse to fine, with -1 for a node in none. One is of the main communities. */
  public List<int[]> levels() {
    return levels.isEmpty() ? List.of(mains()) : levels;
  }

  /** Every node's main community, or -1. */
  public int[] mains() {
    return IntStream.range(0, nodes()).map(this::main).toArray();
  }

  public double share(int node, int community) {
    return shares[node][community];
  }

  public SortedMap<Integer, Support> evidence() {
    return Collections.unmodifiableSortedMap(evidence);
  }
}
