package org.latens.network.internal.community;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;

/**
 * Merges and splits of whole communities, which single nodes' moves would take too long to make.
 */
final class Moves {
  private static final int PARTNERS_TRIED = 2;
  private static final int DENSITY_STEPS = 4;

  /** A set of nodes as a community: its best odds, and what it adds to the score. */
  private record Worth(double odds, double gain) {}

  private record Merge(int kept, int absorbed, double odds, double gain) {}

  private static final class Split {
    final int community;
    final int[] leavers;
    final double gain;

    Split(int community, int[] leavers, double gain) {
      this.community = community;
      this.leavers = leavers;
      this.gain = gain;
    }
  }

  private final Rates rates;
  private final Blocks blocks;
  private final Affinity affinity;
  private final int[][] members;
  private final Worth[] worths;
  private final boolean[] marked;

  Moves(Rates rates, Affinity affinity) {
    this.rates = rates;
    this.blocks = rates.blocks;
    this.affinity = affinity;
    members = blocks.members();
    marked = new boolean[blocks.nodes()];
    worths = new Worth[members.length];
    Arrays.setAll(worths, k -> worth(members[k], blocks.inside[k]));
  }

  /** A copy after every merge that gains, but at least {@code least} and at most {@code most}. */
  Blocks merged(int least, int most) {
    int[] renamed = IntStream.range(0, blocks.count()).toArray();
    double[] odds = blocks.inside.clone();
    boolean[] used = new boolean[blocks.count()];
    int done = 0;
    for (Merge merge : merges()) {
      if (done < most
          && (done < least || merge.gain > 0)
          && !used[merge.kept]
          && !used[merge.absorbed]) {
        used[merge.kept] = true;
        used[merge.absorbed] = true;
        renamed[merge.absorbed] = merge.kept;
        odds[merge.kept] = merge.odds;
        done++;
      }
    }
    Blocks result = blocks.copy();
    result.rename(renamed, odds);
    result.dropWhere(k -> renamed[k] != k);
    return result;
  }

  /** A copy after splits, chosen as merges are. Communities of one node cannot be split. */
  Blocks split(int least, int most, Rng rng) {
    List<Split> splits = new ArrayList<>();
    for (int k = 0; k < blocks.count(); k++) {
      if (members[k].length > 1) {
        int[][] parts = Bisection.of(affinity, members[k], rng);
        double gain =
            worth(parts[0], blocks.inside[k]).gain
                + worth(parts[1], blocks.inside[k]).gain
                - worths[k].gain
                - MembershipPrior.gainOfMerging(
                    parts[0].length, parts[1].length, blocks.count() + 1, blocks.nodes());
        // Cutting off a speck costs least when no cut gains, but leads nowhere.
        boolean speck = Math.min(parts[0].length, parts[1].length) < Search.LEAST_MEMBERS;
        splits.add(new Split(k, parts[1], speck ? gain - 1e9 : gain));
      }
    }
    splits.sort(Comparator.comparingDouble(split -> -split.gain));
    Blocks result = blocks.copy();
    for (int i = 0;
        i < Math.min(most, splits.size()) && (i < least || splits.get(i).gain > 0);
        i++) {
      Split split = splits.get(i);
      int fresh = result.count();
      result.inside = Arrays.copyOf(result.inside, fresh + 1);
      result.inside[fresh] = blocks.inside[split.community];
      for (int node : split.leavers) {
        result.assign(
            node,
            Arrays.stream(result.of(node)).map(k -> k == split.community ? fresh : k).toArray());
      }
    }
    return result;
  }

  /** Each community with the few that it is most linked to for their size, best first. */
  private List<Merge> merges() {
    int[] main =
        IntStream.range(0, blocks.nodes()).map(a -> blocks.slots[Blocks.SLOTS * a]).toArray();
    Affinity links = affinity.contract(main, blocks.count());
    double[] strength = links.strengths();
    List<Merge> merges = new ArrayList<>();
    for (int k = 0; k < blocks.count(); k++) {
      double[] closeness = new double[blocks.count()];
      for (int i = 0; i < links.neighbours[k].length; i++) {
        closeness[links.neighbours[k][i]] = links.weights[k][i] / strength[links.neighbours[k][i]];
      }
      int one = k;
      IntStream.range(0, blocks.count())
          .filter(other -> other != one)
          .boxed()
          .sorted(Comparator.comparingDouble(other -> -closeness[other]))
          .limit(PARTNERS_TRIED)
          .forEachOrdered(other -> merges.add(merge(one, other)));
    }
    merges.sort(Comparator.comparingDouble(merge -> -merge.gain));
    return merges;
  }

  private Merge merge(int one, int other) {
    int[] union =
        IntStream.concat(
                Arrays.stream(members[one]),
                Arrays.stream(members[other]).filter(node -> !blocks.holds(node, one)))
            .toArray();
    Worth worth = worth(union, Math.min(worths[one].odds, worths[other].odds));
    double gain =
        worth.gain
            - worths[one].gain
            - worths[other].gain
            + MembershipPrior.gainOfMerging(
                members[one].length, members[other].length, blocks.count(), blocks.nodes());
    return new Merge(one, other, worth.odds, gain);
  }

  private Worth worth(int[] nodes, double startingOdds) {
    PairEvidence evidence = rates.evidence;
    int[] pairs = pairsWithin(nodes);
    double sum = 0;
    double totalMass = 0;
    for (int node : nodes) {
      totalMass += sum * blocks.activity[node];
      sum += blocks.activity[node];
    }
    double odds = startingOdds;
    Worth worth = new Worth(odds, 0);
    for (int step = 0; step < DENSITY_STEPS; step++) {
      Density density = new Density();
      LogProduct gain = new LogProduct();
      for (int e : pairs) {
        double mass = blocks.activity[evidence.from[e]] * blocks.activity[evidence.to[e]];
        double edge = mass * odds * rates.inside.likelihood[e];
        density.addListed(mass, mass * odds, edge / (edge + evidence.absent[e]));
        gain.multiply(rates.insideRatio(e, mass * odds));
      }
      double unlisted = density.addUnlisted(totalMass, odds, rates.inside);
      worth = new Worth(odds, gain.log() - unlisted * rates.unlistedLoss(odds) - density.cost());
      odds = Math.max(blocks.outside, density.nextOdds(odds, 0.5, 1));
    }
    return worth;
  }

  private int[] pairsWithin(int[] nodes) {
    PairEvidence evidence = rates.evidence;
    IntStream.Builder pairs = IntStream.builder();
    for (int node : nodes) {
      for (int at = evidence.start[node]; at < evidence.start[node + 1]; at++) {
        if (marked[evidence.neighbour[at]]) {
          pairs.add(evidence.pair[at]);
        }
      }
      marked[node] = true;
    }
    Arrays.stream(nodes).forEach(node -> marked[node] = false);
    return pairs.build().toArray();
  }
}
