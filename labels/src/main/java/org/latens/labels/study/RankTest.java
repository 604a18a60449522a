package org.latens.labels.study;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.FDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.latens.core.InputException;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.Names;

/**
 * Friedman's test of whether methods differ over several data sets, with critical differences
 * between mean ranks at the 0.05 level (Demšar, 2006). Rank 1 is best; ties share their ranks.
 */
public final class RankTest {
  private static final double LEVEL = 0.05;
  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

  private final List<String> methods;
  private final int cases;
  private final double[] meanRanks;

  /** The sum of t^3 - t over all groups of t tied methods. */
  private final double ties;

  private RankTest(List<String> methods, int cases, double[] meanRanks, double ties) {
    this.methods = methods;
    this.cases = cases;
    this.meanRanks = meanRanks;
    this.ties = ties;
  }

  /** Ranks a table with one row per data set and one column per method, two or more of each. */
  public static RankTest of(List<String> methods, double[][] values, boolean higherIsBetter) {
    Arguments.atLeast("the number of methods", methods.size(), 2);
    Arguments.atLeast("the number of data sets", values.length, 2);
    double[] rankSums = new double[methods.size()];
    double ties = 0;
    for (double[] row : values) {
      Arguments.sameCount("values for a data set, one per method", row.length, methods.size());
      for (int method = 0; method < row.length; method++) {
        double own = row[method];
        if (Double.isNaN(own)) {
          throw new InputException(methods.get(method) + " lacks a value; leave that data set out");
        }
        double equal = (double) Arrays.stream(row).filter(v -> v == own).count();
        long better = Arrays.stream(row).filter(v -> higherIsBetter ? v > own : v < own).count();
        rankSums[method] += better + (equal + 1) / 2;
        ties += equal * equal - 1;
      }
    }
    double[] meanRanks = Arrays.stream(rankSums).map(sum -> sum / values.length).toArray();
    return new RankTest(Names.distinct("method", methods), values.length, meanRanks, ties);
  }

  public List<String> methods() {
    return methods;
  }

  /** The number of data sets that were ranked. */
  public int cases() {
    return cases;
  }

  public double meanRank(String method) {
    return meanRanks[Names.require("method", method, methods)];
  }

  /** Friedman's statistic, corrected for ties as in SciPy and R. */
  public double chiSquare() {
    double k = methods.size();
    double untied = 1 - ties / (cases * k * (k * k - 1));
    return untied > 0 ? uncorrectedChiSquare() / untied : 0;
  }

  /** The p-value of {@link #chiSquare()}. */
  public double pValue() {
    return ChiSquaredDistribution.of(methods.size() - 1.0).survivalProbability(chiSquare());
  }

  /** Friedman's statistic without the correction for ties, as in Demšar's paper. */
  public double uncorrectedChiSquare() {
    double k = methods.size();
    double spread = Arrays.stream(meanRanks).map(r -> r - (k + 1) / 2).map(r -> r * r).sum();
    return 12.0 * cases / (k * (k + 1)) * spread;
  }

  /** Iman and Davenport's F, from the uncorrected statistic; infinite if all rankings agree. */
  public double imanDavenportF() {
    double statistic = uncorrectedChiSquare();
    return (cases - 1) * statistic / Math.max(0, cases * (methods.size() - 1.0) - statistic);
  }

  /** The p-value of {@link #imanDavenportF()}. */
  public double imanDavenportPValue() {
    double freedom = methods.size() - 1.0;
    return FDistribution.of(freedom, freedom * (cases - 1)).survivalProbability(imanDavenportF());
  }

  /** Nemenyi's critical difference: any two methods this far apart in mean rank differ. */
  public double criticalDifference() {
    double low = 0;
    double high = 16;
    while (high - low > 1e-9) {
      double middle = (low + high) / 2;
      if (chanceOfRangeBelow(middle) < 1 - LEVEL) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return high / Math.sqrt(2) * standardError();
  }

  /** The Bonferroni-Dunn critical difference, for comparing all others with one chosen method. */
  public double controlCriticalDifference() {
    return NORMAL.inverseSurvivalProbability(LEVEL / 2 / (methods.size() - 1)) * standardError();
  }

  /** Whether two methods' mean ranks are at least Nemenyi's critical difference apart. */
  public boolean differ(String first, String second) {
    return Math.abs(meanRank(first) - meanRank(second)) >= criticalDifference();
  }

  private double standardError() {
    return Math.sqrt(methods.size() * (methods.size() + 1.0) / (6.0 * cases));
  }

  /** For k standard normals: k times the integral of phi(z) (Phi(z + range) - Phi(z))^(k - 1). */
  private double chanceOfRangeBelow(double range) {
    double step = 0.05;
    double sum = 0;
    for (int point = -200; point <= 200; point++) {
      double z = point * step;
      sum +=
          NORMAL.density(z) * StrictMath.pow(NORMAL.probability(z, z + range), methods.size() - 1);
    }
    return methods.size() * sum * step;
  }
}
