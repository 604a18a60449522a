package org.latens.network.internal.time;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.latens.core.internal.Parallel;

/**
 * The autoregression without each of some groups of subjects. Its spread holds all that the usual
 * standard errors miss: subjects whose dynamics or variances differ, and the noise of the
 * correction for short series.
 */
final class Jackknife implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int MOST_GROUPS = 32;

  /** Fewer subjects say too little about others, so their series are cut into blocks. */
  static final int LEAST_SUBJECTS = 5;

  final Autoregression whole;
  final List<Autoregression> parts;

  /** The group of each series; meaningless if the groups are blocks. */
  final int[] groupOfSeries;

  /** Each group's share of the pairs. */
  private final double[] shares;

  Jackknife(Panel panel, int threads) {
    int pairs = panel.units.length;
    int[] units = panel.distinctUnits();
    int count = Math.min(MOST_GROUPS, units.length < LEAST_SUBJECTS ? pairs : units.length);
    IntUnaryOperator groupOfUnit = unit -> Math.floorMod(Arrays.binarySearch(units, unit), count);
    int[] groups = new int[pairs];
    Arrays.setAll(
        groups,
        m ->
            units.length < LEAST_SUBJECTS
                ? (int) ((long) count * m / pairs)
                : groupOfUnit.applyAsInt(panel.units[m]));
    groupOfSeries =
        panel.series.stream().mapToInt(Panel.Series::subject).map(groupOfUnit).toArray();
    Sums total = panel.sums(IntStream.range(0, pairs).toArray());
    whole = Autoregression.of(total);
    shares = new double[count];
    Arrays.stream(groups).forEach(group -> shares[group] += 1.0 / pairs);
    parts =
        Parallel.map(
            threads,
            count,
            group ->
                Autoregression.of(
                    total.without(
                        panel.sums(
                            IntStream.range(0, pairs).filter(m -> groups[m] == group).toArray()))));
  }

  /** The variance of each entry of an estimate, given its value without each group. */
  double[][] variances(double[][] estimate, IntFunction<double[][]> without) {
    double[][] variances = new double[estimate.length][estimate.length];
    for (int group = 0; group < shares.length; group++) {
      double[][] part = without.apply(group);
      for (int i = 0; i < part.length; i++) {
        for (int j = 0; j < part.length; j++) {
          variances[i][j] += (1 - shares[group]) * Math.pow(part[i][j] - estimate[i][j], 2);
        }
      }
    }
    return variances;
  }

  /**
   * How many times its usual variance each entry has, and at least once. A ratio from few groups is
   * noisy, so it is shrunk towards the mean of its kind (on or off the diagonal) by the share of
   * their spread that chance explains.
   *
   * @param usual 0 for the entries to pass over
   */
  double[][] inflation(double[][] variances, double[][] usual) {
    int size = usual.length;
    double[][] ratios =
        Squares.of(size, (i, j) -> usual[i][j] > 0 ? variances[i][j] / usual[i][j] : Double.NaN);
    List<List<Double>> kinds = List.of(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        if (Double.isFinite(ratios[i][j])) {
          kinds.get(i == j ? 0 : 1).add(ratios[i][j]);
        }
      }
    }
    // The squared coefficient of variation of a variance with these degrees of freedom.
    double concentration = Arrays.stream(shares).map(share -> share * share).sum();
    double chance = 2 / Math.max(1, 1 / concentration - 1);
    double[] means = new double[2];
    double[] trust = new double[2];
    for (int kind = 0; kind < 2; kind++) {
      double mean = kinds.get(kind).stream().mapToDouble(x -> x).average().orElse(1);
      double spread =
          kinds.get(kind).stream().mapToDouble(x -> Math.pow(x / mean - 1, 2)).average().orElse(0);
      means[kind] = mean;
      trust[kind] = spread > chance ? (spread - chance) / (1 + chance) / spread : 0;
    }
    return Squares.of(
        size,
        (i, j) -> {
          int kind = i == j ? 0 : 1;
          double own = Double.isFinite(ratios[i][j]) ? ratios[i][j] : means[kind];
          return Math.max(1, means[kind] + trust[kind] * (own - means[kind]));
        });
  }

  /**
   * The factor on a variance when only this share of the cells was seen, and the rest were drawn.
   */
  static double costOfMissing(double share) {
    return 1 / Math.max(1e-6, share) + (1 - share);
  }
}
