package org.latens.network.internal.em;

import org.latens.network.internal.community.Cover;
import org.latens.network.internal.selection.Pairs;

/**
 * The block model's fixed quantities, which the paper leaves open.
 *
 * @param concentration alpha, of each node's Dirichlet shares
 * @param edges eta1, of each block's Beta density
 * @param gaps eta2
 * @param across epsilon, the density between blocks
 */
record Prior(double concentration, double edges, double gaps, double across) {
  /**
   * Centres the densities on those of a starting graph and its communities, as firmly as one block
   * would.
   */
  static Prior of(Graph graph, Cover start) {
    double insideEdges = 0;
    for (int i = 0; i < graph.edges.length; i++) {
      int main = start.main(Pairs.first(graph.edges[i]));
      boolean inside = main >= 0 && main == start.main(Pairs.second(graph.edges[i]));
      insideEdges += inside ? graph.presence[i] : 0;
    }
    double insidePairs = 0;
    int[] sizes = new int[start.count()];
    for (int node = 0; node < graph.nodes(); node++) {
      insidePairs += start.main(node) < 0 ? 0 : sizes[start.main(node)]++;
    }
    double inside = (insideEdges + 1) / (insidePairs + 2);
    double across = (graph.size() - insideEdges + 1) / (graph.pairs() - insidePairs + 2);
    double weight = 1 + insidePairs / start.count();
    return new Prior(
        1.0 / start.count(),
        1 + weight * inside,
        1 + weight * (1 - inside),
        Math.min(across, inside));
  }

  double inside() {
    return edges / (edges + gaps);
  }
}
