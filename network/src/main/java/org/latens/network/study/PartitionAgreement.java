package org.latens.network.study;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** Scores from the contingency table of two partitions. */
final class PartitionAgreement {
  private final int size;
  private final Map<Integer, Integer> first = new TreeMap<>();
  private final Map<Integer, Integer> second = new TreeMap<>();
  private final Map<Long, Integer> joint = new TreeMap<>();

  PartitionAgreement(int[] firstGroups, int[] secondGroups) {
    size = firstGroups.length;
    for (int i = 0; i < size; i++) {
      first.merge(firstGroups[i], 1, Integer::sum);
      second.merge(secondGroups[i], 1, Integer::sum);
      joint.merge(((long) firstGroups[i] << 32) + secondGroups[i], 1, Integer::sum);
    }
  }

  double rand() {
    double disagreements =
        pairsWithin(first.values())
            + pairsWithin(second.values())
            - 2 * pairsWithin(joint.values());
    return 1 - disagreements / pairs(size);
  }

  double adjustedRand() {
    if (identical()) {
      return 1;
    }
    double inFirst = pairsWithin(first.values());
    double inSecond = pairsWithin(second.values());
    double expected = inFirst * inSecond / pairs(size);
    return (pairsWithin(joint.values()) - expected) / ((inFirst + inSecond) / 2 - expected);
  }

  double nmi() {
    if (identical()) {
      return 1;
    }
    double entropies = entropy(first.values()) + entropy(second.values());
    return Math.max(0, 2 * (entropies - entropy(joint.values())) / entropies);
  }

  private boolean identical() {
    return joint.size() == first.size() && joint.size() == second.size();
  }

  private double entropy(Collection<Integer> counts) {
    return counts.stream().mapToDouble(count -> entropyTerm(count, size)).sum();
  }

  /** -q log q for the share q = count / total. */
  static double entropyTerm(int count, int total) {
    double share = (double) count / total;
    return count == 0 ? 0 : -share * StrictMath.log(share);
  }

  static double pairs(int count) {
    return count * (count - 1.0) / 2;
  }

  private static double pairsWithin(Collection<Integer> counts) {
    return counts.stream().mapToDouble(PartitionAgreement::pairs).sum();
  }
}
