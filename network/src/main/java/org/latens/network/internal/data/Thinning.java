package org.latens.network.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.internal.Rng;

/**
 * Makes two groups' depths alike. Shallow rows measure with more noise, which weakens their edges.
 * So each read of a row is kept with the chance that takes its depth down to the other group's at
 * the same rank, which is how it would have been read at that depth.
 */
final class Thinning {
  /** Depths whose typical ratio is below this are alike. */
  private static final double LEAST_RATIO = 1.25;

  /** From this variance, a binomial count is drawn as a normal one. */
  private static final double NEARLY_NORMAL = 100;

  private Thinning() {}

  /** Whether the groups differ in the depth of any counts. */
  static boolean isNeeded(RowDesign a, RowDesign b) {
    return IntStream.range(0, a.depths().size()).anyMatch(set -> differ(a, b, set));
  }

  /** The two groups, each at depths no greater than the other's. */
  static List<RowDesign> thinned(RowDesign a, RowDesign b, Rng rng) {
    List<Typed> ofA = new ArrayList<>(a.variables());
    List<Typed> ofB = new ArrayList<>(b.variables());
    List<Depths> depthsOfA = new ArrayList<>(a.depths());
    List<Depths> depthsOfB = new ArrayList<>(b.depths());
    for (int set = 0; set < depthsOfA.size(); set++) {
      if (differ(a, b, set)) {
        Depths one = thin(ofA, set, a.depths().get(set), b.depths().get(set), rng);
        Depths other = thin(ofB, set, b.depths().get(set), a.depths().get(set), rng);
        double[] logs =
            one.estimated ? sizes(ofA, ofB, set, rng) : Vectors.joined(one.logs, other.logs);
        depthsOfA.set(set, one.withLogs(Arrays.copyOf(logs, a.rows())));
        depthsOfB.set(set, other.withLogs(Arrays.copyOfRange(logs, a.rows(), logs.length)));
      }
    }
    return List.of(a.with(ofA, depthsOfA), b.with(ofB, depthsOfB));
  }

  /** Replaces a set's counts among the variables, and returns their new depths. */
  private static Depths thin(List<Typed> variables, int set, Depths own, Depths other, Rng rng) {
    double[] cuts = logChances(own.efforts, other.efforts);
    variables.replaceAll(v -> isIn(set, v) ? v.withValues(kept(v.values, cuts, rng)) : v);
    return new Depths(sum(own.logs, cuts), sum(own.efforts, cuts), own.reads, own.estimated);
  }

  /** The sizes are estimated afresh, or the deep group's would still be the more exact. */
  private static double[] sizes(List<Typed> ofA, List<Typed> ofB, int set, Rng rng) {
    List<double[]> parts = new ArrayList<>();
    List<Typed> others = new ArrayList<>();
    for (int j = 0; j < ofA.size(); j++) {
      Typed both = ofA.get(j).withValues(Vectors.joined(ofA.get(j).values, ofB.get(j).values));
      if (isIn(set, both)) {
        parts.add(both.values);
      } else if (!both.counts) {
        others.add(both);
      }
    }
    return RowSizes.draw(parts, Variables.scores(others), rng);
  }

  private static boolean isIn(int set, Typed variable) {
    return variable.counts && variable.depths == set;
  }

  /** Shares that have no zeros and no known reads show no depth. */
  private static boolean differ(RowDesign a, RowDesign b, int set) {
    boolean counted =
        a.depths().get(set).reads
            || Stream.of(a, b)
                .flatMap(group -> group.variables().stream())
                .anyMatch(v -> isIn(set, v) && Arrays.stream(v.values).anyMatch(x -> x == 0));
    double gap =
        Vectors.mean(a.depths().get(set).efforts) - Vectors.mean(b.depths().get(set).efforts);
    return counted && Math.abs(gap) > Math.log(LEAST_RATIO);
  }

  private static double[] logChances(double[] own, double[] other) {
    double[] sorted = Arrays.stream(other).sorted().toArray();
    List<Integer> order =
        IntStream.range(0, own.length)
            .boxed()
            .sorted(Comparator.comparingDouble(row -> own[row]))
            .toList();
    double[] logs = new double[own.length];
    for (int rank = 0; rank < own.length; rank++) {
      int row = order.get(rank);
      logs[row] = Math.min(0, sorted[(int) ((rank + 0.5) / own.length * sorted.length)] - own[row]);
    }
    return logs;
  }

  private static double[] kept(double[] counts, double[] logChances, Rng rng) {
    double[] kept = counts.clone();
    for (int row = 0; row < kept.length; row++) {
      if (logChances[row] < 0 && counts[row] > 0) {
        kept[row] = binomial(Math.rint(counts[row]), Math.exp(logChances[row]), rng);
      }
    }
    return kept;
  }

  /** The trials between two of the rarer outcome are geometric. */
  private static double binomial(double trials, double chance, Rng rng) {
    double variance = trials * chance * (1 - chance);
    if (variance > NEARLY_NORMAL) {
      return Math.rint(trials * chance + Math.sqrt(variance) * rng.nextGaussian());
    }
    double logOfCommoner = Math.log1p(-Math.min(chance, 1 - chance));
    int rarer = -1;
    for (double used = 0; used <= trials; rarer++) {
      used += 1 + Math.floor(Math.log1p(-rng.nextDouble()) / logOfCommoner);
    }
    return chance < 0.5 ? rarer : trials - rarer;
  }

  private static double[] sum(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(row -> x[row] + y[row]).toArray();
  }
}
