package org.latens.network.internal.em;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;
import org.latens.network.internal.selection.Pairs;

/**
 * One variational posterior of the mixed-membership block model, with its ELBO. Given Dirichlets
 * for the nodes and Betas for the blocks, it optimises the pairs' indicators and collects the
 * Dirichlets and Betas that those imply.
 *
 * <p>An edge has a joint distribution over its two indicators. All of a node's non-edges share one
 * distribution for its indicator. That is still a bound, and it costs (nodes + edges) K.
 */
final class BlockState {
  final Graph graph;
  final Prior prior;

  /** q(pi_a) = Dirichlet(dirichlets[a]) and q(beta_k) = Beta(betas[k][0], betas[k][1]). */
  final double[][] dirichlets;

  final double[][] betas;

  /** The block that a node acts in towards the nodes it has no edge with. */
  final double[][] apart;

  final double[][] nextDirichlets;
  final double[][] nextBetas;
  final double elbo;

  private final int blocks;

  /** exp E[log pi_ak], normalised over k. */
  private final double[][] affinities;

  /** E log beta_k - log epsilon: how much likelier an edge is inside block k, as a logarithm. */
  private final double[] gains;

  /** The same for the lack of an edge. */
  private final double[] losses;

  /**
   * @param earlierApart where the non-edges' indicators start; only read
   */
  BlockState(
      Graph graph, Prior prior, double[][] dirichlets, double[][] betas, double[][] earlierApart) {
    this.graph = graph;
    this.prior = prior;
    this.dirichlets = dirichlets;
    this.betas = betas;
    blocks = betas.length;
    apart = Arrays.stream(earlierApart).map(double[]::clone).toArray(double[][]::new);
    affinities = new double[graph.nodes()][];
    gains = new double[blocks];
    nextDirichlets = new double[graph.nodes()][blocks];
    nextBetas = new double[blocks][];
    losses = new double[blocks];
    elbo = readBlocks() + readNodes() + updateNonEdges() + updateEdges();
  }

  /** Returns -KL(q(beta), prior), and the likelihood if no pair were inside a block. */
  private double readBlocks() {
    double[] shapes = {prior.edges(), prior.gaps()};
    double logHit = Math.log(prior.across());
    double logMiss = Math.log1p(-prior.across());
    double bound = graph.size() * logHit + (graph.pairs() - graph.size()) * logMiss;
    for (int k = 0; k < blocks; k++) {
      double[] logs = expectedLogs(betas[k]);
      bound += crossTerms(shapes, betas[k], logs) - logBeta(shapes);
      gains[k] = logs[0] - logHit;
      losses[k] = logs[1] - logMiss;
      nextBetas[k] = shapes.clone();
    }
    return bound;
  }

  /**
   * Returns -KL(q(pi), prior), and the affinities' normalisers, once for each of a node's pairs.
   */
  private double readNodes() {
    double[] shapes = new double[blocks];
    Arrays.fill(shapes, prior.concentration());
    double bound = -graph.nodes() * logBeta(shapes);
    for (int a = 0; a < graph.nodes(); a++) {
      double[] logs = expectedLogs(dirichlets[a]);
      bound += crossTerms(shapes, dirichlets[a], logs);
      for (int k = 0; k < blocks; k++) {
        logs[k] = Math.exp(logs[k]);
      }
      affinities[a] = logs;
      bound += (graph.nodes() - 1) * Math.log(normalise(logs));
    }
    return bound;
  }

  /** One exact coordinate step for each node in turn; returns the non-edges' part of the ELBO. */
  private double updateNonEdges() {
    double[] totals = new double[blocks];
    for (double[] own : apart) {
      add(1, own, totals);
    }
    double bound = 0;
    for (int a = 0; a < graph.nodes(); a++) {
      add(-1, apart[a], totals);
      bound += updateNonEdges(a, totals.clone());
      add(1, apart[a], totals);
    }
    double[] earlier = new double[blocks];
    for (double[] own : apart) {
      for (int k = 0; k < blocks; k++) {
        nextBetas[k][1] += own[k] * earlier[k];
        bound += own[k] * earlier[k] * losses[k];
        earlier[k] += own[k];
      }
    }
    return bound;
  }

  private double updateNonEdges(int a, double[] strangers) {
    for (int b : graph.neighbours[a]) {
      add(-1, apart[b], strangers);
    }
    int count = graph.nodes() - 1 - graph.neighbours[a].length;
    double[] own = apart[a];
    for (int k = 0; k < blocks; k++) {
      own[k] = affinities[a][k] * Math.exp(losses[k] * strangers[k] / Math.max(1, count));
    }
    double bound = count * Math.log(normalise(own));
    for (int k = 0; k < blocks; k++) {
      bound -= own[k] * losses[k] * strangers[k];
      nextDirichlets[a][k] = prior.concentration() + count * own[k];
    }
    return bound;
  }

  /** Also takes the edges out of the sums over all pairs that stood for the non-edges. */
  private double updateEdges() {
    double bound = 0;
    double[] together = new double[blocks];
    for (int edge = 0; edge < graph.edges.length; edge++) {
      int a = Pairs.first(graph.edges[edge]);
      int b = Pairs.second(graph.edges[edge]);
      double y = graph.presence[edge];
      double normaliser = together(edge, together);
      bound += Math.log(normaliser);
      for (int k = 0; k < blocks; k++) {
        double u = affinities[a][k];
        double v = affinities[b][k];
        nextDirichlets[a][k] += together[k] + u * (1 - v) / normaliser;
        nextDirichlets[b][k] += together[k] + v * (1 - u) / normaliser;
        nextBetas[k][0] += y * together[k];
        nextBetas[k][1] += (1 - y) * together[k] - apart[a][k] * apart[b][k];
        bound -= apart[a][k] * apart[b][k] * losses[k];
      }
    }
    return bound;
  }

  /** Writes the probability that both ends of an edge act in each block; returns the normaliser. */
  double together(int edge, double[] probabilities) {
    int a = Pairs.first(graph.edges[edge]);
    int b = Pairs.second(graph.edges[edge]);
    double y = graph.presence[edge];
    double normaliser = 1;
    for (int k = 0; k < blocks; k++) {
      double both = affinities[a][k] * affinities[b][k];
      probabilities[k] = both * Math.exp(y * gains[k] + (1 - y) * losses[k]);
      normaliser += probabilities[k] - both;
    }
    for (int k = 0; k < blocks; k++) {
      probabilities[k] /= normaliser;
    }
    return normaliser;
  }

  /** E[pi]: for each node, its share in each block. */
  double[][] shares() {
    double[][] shares = Arrays.stream(dirichlets).map(double[]::clone).toArray(double[][]::new);
    Arrays.stream(shares).forEach(BlockState::normalise);
    return shares;
  }

  private static double[] expectedLogs(double[] shapes) {
    double whole = Digamma.value(sum(shapes));
    double[] logs = new double[shapes.length];
    Arrays.setAll(logs, k -> Digamma.value(shapes[k]) - whole);
    return logs;
  }

  /** E[log prior - log q] of a Dirichlet, without the prior's normaliser. */
  private static double crossTerms(double[] prior, double[] shapes, double[] logs) {
    double sum = logBeta(shapes);
    for (int k = 0; k < shapes.length; k++) {
      sum += (prior[k] - shapes[k]) * logs[k];
    }
    return sum;
  }

  private static double logBeta(double[] shapes) {
    double sum = -LogGamma.value(sum(shapes));
    for (double shape : shapes) {
      sum += LogGamma.value(shape);
    }
    return sum;
  }

  /** Scales to a sum of 1, and returns the sum that there was. */
  static double normalise(double[] values) {
    double sum = sum(values);
    for (int k = 0; k < values.length; k++) {
      values[k] /= sum;
    }
    return sum;
  }

  private static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  private static void add(double scale, double[] values, double[] target) {
    for (int k = 0; k < values.length; k++) {
      target[k] += scale * values[k];
    }
  }
}
