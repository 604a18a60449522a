package org.latens.network.internal.centrality;

import java.util.Arrays;
import java.util.List;
import org.latens.network.internal.Link;

/**
 * The distances between all nodes, where an edge is as long as one over its absolute weight
 * (Opsahl, Agneessens and Skvoretz, 2010).
 */
final class ShortestPaths {
  /** Lengths that differ by rounding alone are equal. */
  private static final double TIE = 1 + 1e-12;

  private final int size;
  private final double[][] distances;

  /** Each node's neighbours by the edges that are themselves shortest paths; no path has others. */
  private final int[][] neighbours;

  ShortestPaths(int size, List<Link> links) {
    this.size = size;
    double[][] lengths = new double[size][size];
    for (int node = 0; node < size; node++) {
      Arrays.fill(lengths[node], Double.POSITIVE_INFINITY);
      lengths[node][node] = 0;
    }
    for (Link link : links) {
      lengths[link.from()][link.to()] = 1 / Math.abs(link.weight());
      lengths[link.to()][link.from()] = 1 / Math.abs(link.weight());
    }
    distances = new double[size][];
    neighbours = new int[size][];
    Arrays.setAll(distances, node -> lengths[node].clone());
    // Floyd and Warshall's method, on the lower triangle.
    double[] toVia = new double[size];
    for (int via = 0; via < size; via++) {
      for (int node = 0; node < size; node++) {
        toVia[node] = distances[Math.max(node, via)][Math.min(node, via)];
      }
      for (int node = 0; node < size; node++) {
        shorten(distances[node], toVia, node);
      }
    }
    int[] kept = new int[size];
    for (int a = 0; a < size; a++) {
      int count = 0;
      for (int b = 0; b < size; b++) {
        distances[a][b] = distances[Math.max(a, b)][Math.min(a, b)];
        if (a != b && Double.isFinite(lengths[a][b]) && lengths[a][b] <= distances[a][b] * TIE) {
          kept[count++] = b;
        }
      }
      neighbours[a] = Arrays.copyOf(kept, count);
    }
  }

  private static void shorten(double[] distances, double[] toVia, int node) {
    double first = toVia[node];
    for (int other = 0; other < node; other++) {
      distances[other] = Math.min(distances[other], first + toVia[other]);
    }
  }

  /** One over each node's summed distances, within the largest connected part; NaN elsewhere. */
  double[] closeness() {
    double[] closeness = new double[size];
    double[] sums = new double[size];
    int[] reached = new int[size];
    int root = 0;
    for (int node = 0; node < size; node++) {
      for (double distance : distances[node]) {
        if (Double.isFinite(distance)) {
          sums[node] += distance;
          reached[node]++;
        }
      }
      root = reached[node] > reached[root] ? node : root;
    }
    for (int node = 0; node < size; node++) {
      boolean inside = reached[node] > 1 && Double.isFinite(distances[root][node]);
      closeness[node] = inside ? 1 / sums[node] : Double.NaN;
    }
    return closeness;
  }

  /** By Brandes's (2001) accumulation. Paths of one length share their pair, which counts once. */
  double[] betweenness() {
    double[] betweenness = new double[size];
    for (int source = 0; source < size; source++) {
      double[] distance = distances[source];
      int[] order = nearestFirst(distance);
      double[] paths = new double[size];
      double[] dependency = new double[size];
      paths[source] = 1;
      for (int node : order) {
        for (int before : neighbours[node]) {
          paths[node] += leadsTo(before, node, distance) ? paths[before] : 0;
        }
      }
      for (int rank = order.length - 1; rank > 0; rank--) {
        int node = order[rank];
        for (int before : neighbours[node]) {
          if (paths[node] > 0 && leadsTo(before, node, distance)) {
            dependency[before] += paths[before] / paths[node] * (1 + dependency[node]);
          }
        }
        betweenness[node] += dependency[node] / 2;
      }
    }
    return betweenness;
  }

  private boolean leadsTo(int before, int node, double[] distance) {
    return distance[before] < distance[node]
        && distance[before] + distances[node][before] <= distance[node] * TIE;
  }

  /** The nodes within reach. */
  private static int[] nearestFirst(double[] distance) {
    double[] sorted = distance.clone();
    Arrays.sort(sorted);
    long[] keys = new long[distance.length];
    int count = 0;
    for (int node = 0; node < keys.length; node++) {
      if (Double.isFinite(distance[node])) {
        keys[count++] = (long) Arrays.binarySearch(sorted, distance[node]) << 32 | node;
      }
    }
    Arrays.sort(keys, 0, count);
    int[] order = new int[count];
    Arrays.setAll(order, rank -> (int) keys[rank]);
    return order;
  }
}
