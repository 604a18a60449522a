package org.latens.network.internal.em;

import java.util.Arrays;
import java.util.List;
import org.latens.network.internal.estimate.Link;
import org.latens.network.internal.selection.Pairs;

/** Which pairs have an edge: all that the block model sees of a fit. */
final class Graph {
  /** As {@link Pairs#codes}. */
  final long[] edges;

  final int[][] neighbours;

  Graph(int nodes, List<Link> links) {
    edges = Pairs.codes(links);
    int[] degrees = new int[nodes];
    for (Link link : links) {
      degrees[link.from()]++;
      degrees[link.to()]++;
    }
    neighbours = Arrays.stream(degrees).mapToObj(int[]::new).toArray(int[][]::new);
    for (long edge : edges) {
      neighbours[Pairs.first(edge)][--degrees[Pairs.first(edge)]] = Pairs.second(edge);
      neighbours[Pairs.second(edge)][--degrees[Pairs.second(edge)]] = Pairs.first(edge);
    }
  }

  int nodes() {
    return neighbours.length;
  }

  double pairs() {
    return nodes() * (nodes() - 1.0) / 2;
  }

  /** The number of pairs that have an edge in just one of the two graphs. */
  int distance(Graph other) {
    long common =
        Arrays.stream(edges).filter(e -> Arrays.binarySearch(other.edges, e) >= 0).count();
    return edges.length + other.edges.length - 2 * (int) common;
  }
}
