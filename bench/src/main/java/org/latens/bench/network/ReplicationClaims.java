package org.latens.bench.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.latens.bench.claims.Claim;
import org.latens.bench.claims.Finding;
import org.latens.bench.claims.Workshop;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.network.Edge;
import org.latens.network.Membership;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;
import org.latens.network.study.Pair;

/** Holds a fit against other rows of the same table, which need no known network. */
final class ReplicationClaims {
  static final int RESAMPLES = 40;

  private static final NetworkLearner DEFAULTS = NetworkLearner.defaults();
  private static final int MOST_ROWS_IN_HALF = 400;
  private static final int MOST_SLICES = 12;
  private static final int SLICES_RESAMPLED = 3;

  private ReplicationClaims() {}

  /** Disjoint random samples of a table's rows. */
  static List<Table> slices(Table table, int rows, int count) {
    int[] order = Rng.of(1, "slices").permutation(table.rows());
    return IntStream.range(0, count)
        .mapToObj(k -> table.selectRows(Arrays.copyOfRange(order, k * rows, (k + 1) * rows)))
        .toList();
  }

  /** How well each half's weights predict the other half, and how far their strengths agree. */
  static List<Finding> ofWeights(Table table, Workshop workshop) {
    List<Table> halves = slices(table, Math.min(MOST_ROWS_IN_HALF, table.rows() / 2), 2);
    List<Weights> ours =
        halves.stream().map(half -> Weights.of(DEFAULTS.fit(half, workshop.run()))).toList();
    List<Qgraph> peer =
        halves.stream()
            .map(half -> Qgraph.polychoric(workshop.qgraph(), half))
            .flatMap(Optional::stream)
            .toList();
    List<Weights> theirs = peer.stream().map(Qgraph::weights).toList();
    List<Finding> findings = new ArrayList<>();
    findings.add(
        Claim.STRENGTH_REPLICATES.besidePeer(
            agreement(ours), peer.isEmpty() ? Double.NaN : agreement(theirs)));
    for (int half = 0; half < peer.size(); half++) {
      double[][] heldOut = peer.get(1 - half).correlations();
      findings.add(
          Claim.HELD_OUT_GAIN.besidePeer(
              ours.get(half).gainOn(heldOut), theirs.get(half).gainOn(heldOut)));
    }
    return Finding.means(findings);
  }

  /** The correlation of two networks' strengths; 0 if one has no edge. */
  private static double agreement(List<Weights> halves) {
    double[] a = centred(halves.get(0).strengths());
    double[] b = centred(halves.get(1).strengths());
    double scale = Math.sqrt(dot(a, a) * dot(b, b));
    return scale == 0 ? 0 : dot(a, b) / scale;
  }

  private static double[] centred(double[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    return Arrays.stream(values).map(value -> value - mean).toArray();
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  /** A slice's stabilities from resampling, against how often the other slices agree with it. */
  static List<Finding> ofStabilities(Table table, int rows, Run run) {
    List<Table> slices = slices(table, rows, Math.min(MOST_SLICES, table.rows() / rows));
    List<Network> fits =
        IntStream.range(0, slices.size())
            .mapToObj(
                k ->
                    (k < SLICES_RESAMPLED ? DEFAULTS.withResamples(RESAMPLES) : DEFAULTS)
                        .fit(slices.get(k), run))
            .toList();
    List<Finding> findings = new ArrayList<>();
    for (int first = 0; first < SLICES_RESAMPLED; first++) {
      for (int second = 0; second < fits.size(); second++) {
        if (second != first) {
          findings.addAll(stabilities(fits.get(first), fits.get(second)));
        }
      }
    }
    return Finding.means(findings);
  }

  private static List<Finding> stabilities(Network fit, Network fresh) {
    List<Finding> findings = new ArrayList<>();
    List<Pair> recurring = Pair.edgesOf(fresh);
    for (Edge edge : fit.edges()) {
      boolean recurs = recurring.contains(Pair.of(edge.from(), edge.to()));
      findings.add(Claim.EDGE_STABILITY.against(edge.stability().orElseThrow(), recurs ? 1 : 0));
    }
    Map<Integer, Integer> counterparts = counterparts(fit, fresh);
    for (Membership member : fit.memberships()) {
      if (member.stability().isPresent()) {
        boolean stays =
            fresh.communityCount() > 1
                && counterparts.getOrDefault(community(fit, member), -1)
                    == community(fresh, member);
        findings.add(
            Claim.MEMBERSHIP_STABILITY.against(member.stability().getAsDouble(), stays ? 1 : 0));
      }
    }
    return findings;
  }

  /** Matches communities one to one, those with the most members in common first. */
  private static Map<Integer, Integer> counterparts(Network fit, Network fresh) {
    Map<List<Integer>, Integer> common = new HashMap<>();
    for (Membership member : fit.memberships()) {
      common.merge(List.of(community(fit, member), community(fresh, member)), 1, Integer::sum);
    }
    Map<Integer, Integer> counterparts = new HashMap<>();
    common.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(Map.Entry::getKey)
        .filter(pair -> !counterparts.containsValue(pair.get(1)))
        .forEachOrdered(pair -> counterparts.putIfAbsent(pair.get(0), pair.get(1)));
    return counterparts;
  }

  private static int community(Network network, Membership member) {
    return network.membership(member.variable()).community().orElse(0);
  }
}
