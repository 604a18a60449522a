package org.latens.network.study;

import static org.latens.network.study.PartitionAgreement.entropyTerm;
import static org.latens.network.study.PartitionAgreement.pairs;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Scores for two sets of overlapping communities, given as each variable's memberships. */
final class CoverAgreement {
  private final List<List<Integer>> first;
  private final List<List<Integer>> second;
  private final int size;

  /** The memberships of a variable in both covers; variables that share them are counted once. */
  private record Profile(List<Integer> first, List<Integer> second) {}

  /** A cover's entropy, what remains of it given the other, and the mean remaining share. */
  private record Uncertainty(double total, double remaining, double remainingShare) {}

  CoverAgreement(List<List<Integer>> first, List<List<Integer>> second) {
    this.first = first;
    this.second = second;
    this.size = first.size();
  }

  double overlapF1() {
    int both = 0;
    int total = 0;
    for (int i = 0; i < size; i++) {
      int overlaps = (first.get(i).size() > 1 ? 1 : 0) + (second.get(i).size() > 1 ? 1 : 0);
      total += overlaps;
      both += overlaps / 2;
    }
    return total == 0 ? 1 : 2.0 * both / total;
  }

  double omega() {
    Map<Profile, Integer> counts = new LinkedHashMap<>();
    int most = 0;
    for (int i = 0; i < size; i++) {
      counts.merge(new Profile(first.get(i), second.get(i)), 1, Integer::sum);
      most = Math.max(most, Math.max(first.get(i).size(), second.get(i).size()));
    }
    List<Map.Entry<Profile, Integer>> profiles = new ArrayList<>(counts.entrySet());
    double[] firstShared = new double[most + 1];
    double[] secondShared = new double[most + 1];
    double agreeing = 0;
    for (int i = 0; i < profiles.size(); i++) {
      for (int j = 0; j <= i; j++) {
        int count = profiles.get(i).getValue();
        double weight = i == j ? pairs(count) : (double) count * profiles.get(j).getValue();
        Profile one = profiles.get(i).getKey();
        Profile other = profiles.get(j).getKey();
        int inFirst = shared(one.first(), other.first());
        int inSecond = shared(one.second(), other.second());
        firstShared[inFirst] += weight;
        secondShared[inSecond] += weight;
        agreeing += inFirst == inSecond ? weight : 0;
      }
    }
    double all = pairs(size);
    double expected = 0;
    for (int shared = 0; shared <= most; shared++) {
      expected += firstShared[shared] * secondShared[shared] / all;
    }
    return agreeing == all ? 1 : (agreeing - expected) / (all - expected);
  }

  private static int shared(List<Integer> one, List<Integer> other) {
    int count = 0;
    for (Integer community : one) {
      count += other.contains(community) ? 1 : 0;
    }
    return count;
  }

  double nmiMax() {
    return nmi(true);
  }

  double nmiLfk() {
    return nmi(false);
  }

  private double nmi(boolean overLargerEntropy) {
    List<BitSet> one = communities(first);
    List<BitSet> other = communities(second);
    if (one.containsAll(other) && other.containsAll(one)) {
      return 1;
    }
    Uncertainty x = uncertainty(one, other);
    Uncertainty y = uncertainty(other, one);
    if (x.total() == 0 || y.total() == 0) {
      return 0;
    }
    if (!overLargerEntropy) {
      return 1 - (x.remainingShare() + y.remainingShare()) / 2;
    }
    double information = (x.total() - x.remaining() + y.total() - y.remaining()) / 2;
    return information / Math.max(x.total(), y.total());
  }

  private static List<BitSet> communities(List<List<Integer>> memberships) {
    Map<Integer, BitSet> members = new TreeMap<>();
    for (int variable = 0; variable < memberships.size(); variable++) {
      for (Integer community : memberships.get(variable)) {
        members.computeIfAbsent(community, key -> new BitSet()).set(variable);
      }
    }
    return List.copyOf(members.values());
  }

  private Uncertainty uncertainty(List<BitSet> cover, List<BitSet> given) {
    double total = 0;
    double remaining = 0;
    double shares = 0;
    for (BitSet community : cover) {
      double entropy = entropy(community.cardinality());
      double least = entropy;
      for (BitSet candidate : given) {
        least = Math.min(least, conditionalEntropy(community, candidate));
      }
      total += entropy;
      remaining += least;
      shares += entropy == 0 ? 1 : least / entropy;
    }
    return new Uncertainty(total, remaining, shares / Math.max(1, cover.size()));
  }

  /** H(x | y), or infinity if y is nearer to the complement of x and so is no match for it. */
  private double conditionalEntropy(BitSet x, BitSet y) {
    BitSet common = (BitSet) x.clone();
    common.and(y);
    int both = common.cardinality();
    int onlyX = x.cardinality() - both;
    int onlyY = y.cardinality() - both;
    double agree = entropyTerm(both, size) + entropyTerm(size - both - onlyX - onlyY, size);
    double differ = entropyTerm(onlyX, size) + entropyTerm(onlyY, size);
    return agree < differ ? Double.POSITIVE_INFINITY : agree + differ - entropy(both + onlyY);
  }

  private double entropy(int members) {
    return entropyTerm(members, size) + entropyTerm(size - members, size);
  }
}
