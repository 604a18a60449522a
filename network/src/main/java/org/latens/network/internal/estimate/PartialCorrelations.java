package org.latens.network.internal.estimate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.latens.core.internal.math.Spectrum;
import org.latens.network.internal.Link;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.data.Likelihood;

/**
 * Makes the weights W of the continuous pairs a valid matrix of partial correlations: I - W must be
 * positive definite. Weights that are estimated one by one, without the weak edges, can overshoot
 * that. Those of a connected part are then shrunk by one factor, which keeps their ratios.
 */
public final class PartialCorrelations {
  /** The largest eigenvalue that W may have. At 1, some combination's variance is infinite. */
  private static final double LARGEST_EIGENVALUE = 0.995;

  private PartialCorrelations() {}

  public static Estimate valid(Estimate estimate, Design design) {
    List<Link> continuous =
        estimate.links().stream().filter(link -> isContinuous(link, design)).toList();
    int[] parent = new int[design.nodes().size()];
    Arrays.setAll(parent, node -> node);
    continuous.forEach(link -> parent[root(parent, link.from())] = root(parent, link.to()));
    Map<Integer, List<Link>> parts =
        continuous.stream().collect(Collectors.groupingBy(link -> root(parent, link.from())));
    double[] factors = new double[parent.length];
    Arrays.fill(factors, 1);
    parts.forEach((root, links) -> factors[root] = factor(links));
    List<Link> links = new ArrayList<>();
    for (Link link : estimate.links()) {
      double factor = isContinuous(link, design) ? factors[root(parent, link.from())] : 1;
      links.add(new Link(link.from(), link.to(), factor * link.weight(), link.probability()));
    }
    return new Estimate(links, estimate.cover(), estimate.converged(), estimate.details());
  }

  private static double factor(List<Link> links) {
    int[] from = links.stream().mapToInt(Link::from).toArray();
    int[] to = links.stream().mapToInt(Link::to).toArray();
    double[] weights = links.stream().mapToDouble(Link::weight).toArray();
    int[] nodes =
        IntStream.concat(Arrays.stream(from), Arrays.stream(to)).sorted().distinct().toArray();
    Arrays.setAll(from, e -> Arrays.binarySearch(nodes, from[e]));
    Arrays.setAll(to, e -> Arrays.binarySearch(nodes, to[e]));
    Spectrum spectrum =
        Spectrum.of(
            nodes.length,
            (vector, sum) -> {
              for (int e = 0; e < weights.length; e++) {
                sum[from[e]] += weights[e] * vector[to[e]];
                sum[to[e]] += weights[e] * vector[from[e]];
              }
            });
    return LARGEST_EIGENVALUE / Math.max(LARGEST_EIGENVALUE, spectrum.largest());
  }

  private static int root(int[] parent, int node) {
    int root = node;
    while (parent[root] != root) {
      parent[root] = parent[parent[root]];
      root = parent[root];
    }
    return root;
  }

  private static boolean isContinuous(Link link, Design design) {
    return design.nodes().get(link.from()).likelihood() == Likelihood.NORMAL
        && design.nodes().get(link.to()).likelihood() == Likelihood.NORMAL;
  }
}
