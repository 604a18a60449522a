package org.latens.network.internal.community;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.latens.core.internal.Rng;

/** From one starting point, walks over numbers of communities by merges and splits. */
final class Search {
  /** The count that leaves the number of communities to the evidence. */
  static final int ANY_COUNT = -1;

  /** Two nodes are an edge, not a community. */
  static final int LEAST_MEMBERS = 3;

  private static final int MOST_ROUNDS = 3;
  private static final int MOST_STEPS = 60;

  /** Steps in one direction that may fail to improve on the best state before the walk turns. */
  private static final int PATIENCE = 2;

  /** A gain smaller than this is sampling noise, and no reason to go on. */
  private static final double LEAST_GAIN = 1;

  /** The best state found, and the best score for each number of communities. */
  static final class Outcome implements Serializable {
    private static final long serialVersionUID = 1;

    final Blocks best;
    final TreeMap<Integer, Double> scores;

    Outcome(Blocks best, Map<Integer, Double> scores) {
      this.best = best;
      this.scores = new TreeMap<>(scores);
    }
  }

  private final PairEvidence evidence;
  private final Affinity affinity;
  private final int wanted;
  private final Rng rng;
  private final int threads;
  private final int sweeps;
  private final TreeMap<Integer, Double> scores = new TreeMap<>();
  private Blocks best;

  /** A search for {@code wanted} communities, or for ANY_COUNT, that has found {@code plain}. */
  Search(PairEvidence evidence, Affinity affinity, Blocks plain, int wanted, Rng rng, int threads) {
    this.evidence = evidence;
    this.affinity = affinity;
    this.wanted = wanted;
    this.rng = rng;
    this.threads = threads;
    best = plain.copy();
    best.score = Double.NEGATIVE_INFINITY;
    sweeps = Math.max(8, Math.min(40, 400_000 / (evidence.pairs() + 10 * evidence.nodes)));
  }

  /** Searches from a partition of high modularity at this resolution. */
  Outcome fromModules(double resolution) {
    int[] group = Louvain.partition(affinity, resolution, rng);
    Blocks start = best.copy();
    start.inside = new double[Arrays.stream(group).max().orElse(0) + 1];
    Arrays.fill(start.inside, 4 * start.outside);
    for (int node = 0; node < group.length; node++) {
      start.assign(node, new int[] {group[node]});
    }
    int[] sizes = start.sizes();
    start.dropWhere(k -> sizes[k] < LEAST_MEMBERS);
    return from(start);
  }

  /** Searches from a state, which is changed. */
  Outcome from(Blocks start) {
    if (start.count() == 0) {
      start.inside = new double[] {4 * start.outside};
      for (int node = 0; node < start.nodes(); node++) {
        start.assign(node, new int[] {0});
      }
    }
    visit(start);
    if (wanted == ANY_COUNT) {
      walk();
      lookBeyond();
    } else {
      reach(start);
      exchange();
    }
    return new Outcome(best, scores);
  }

  private void walk() {
    for (int round = 0; round < MOST_ROUNDS; round++) {
      boolean merged = walk(false);
      if ((round > 0 && !merged) || !walk(true)) {
        return;
      }
    }
  }

  /** Scores the next counts too, which the walk misses if its extra communities empty at once. */
  private void lookBeyond() {
    Blocks state = best;
    for (int count = best.count() + 1;
        state.count() == count - 1
            && !scores.containsKey(count)
            && count <= best.count() + PATIENCE;
        count++) {
      state = moves(state).split(1, 1, rng);
      settle(state, false);
    }
  }

  /** Goes one way from the best state, and says whether it found a better one. */
  private boolean walk(boolean splitting) {
    double before = best.score;
    Blocks state = best;
    int failures = 0;
    for (int step = 0; step < MOST_STEPS && failures < PATIENCE; step++) {
      if (state.count() < (splitting ? 1 : 2)) {
        break;
      }
      double bar = best.score + LEAST_GAIN;
      Moves moves = moves(state);
      int most = 1 + state.count() / 3;
      int count = best.count();
      state = visit(splitting ? moves.split(1, most, rng) : moves.merged(1, most));
      failures = state.score > bar && state.count() != count ? 0 : failures + 1;
    }
    return best.score > before + LEAST_GAIN;
  }

  /** Merges or splits until there are as many communities as wanted. */
  private void reach(Blocks start) {
    Blocks state = start;
    while (state.count() != wanted) {
      int gap = Math.abs(state.count() - wanted);
      Moves moves = moves(state);
      int least = 1 + gap / 4;
      Blocks next =
          state.count() > wanted ? moves.merged(least, gap) : moves.split(least, gap, rng);
      if (next.count() == state.count()) {
        // Nothing is left to split, so the rest start empty.
        next.inside = Arrays.copyOf(next.inside, wanted);
        Arrays.fill(next.inside, state.count(), wanted, next.outside);
      }
      state = visit(next);
    }
  }

  /** Tries a split and then a merge, which mends one community too many here and too few there. */
  private void exchange() {
    for (int step = 0; step < MOST_STEPS; step++) {
      double bar = best.score + LEAST_GAIN;
      reach(visit(moves(best).split(1, 1 + wanted / 3, rng)));
      if (best.score <= bar) {
        return;
      }
    }
  }

  /** Lets a state settle, and keeps it if it is the best. */
  private Blocks visit(Blocks state) {
    settle(state, wanted == ANY_COUNT);
    if (state.score > best.score && (wanted == ANY_COUNT || state.count() == wanted)) {
      best = state;
    }
    return state;
  }

  /** Samples memberships and learns rates, and scores the state on the later sweeps. */
  private void settle(Blocks state, boolean dropping) {
    Rates rates = new Rates(evidence, state, threads);
    rates.update(false);
    rates.update(true);
    double total = 0;
    int scored = 0;
    for (int sweep = 0; sweep < sweeps; sweep++) {
      double entropy = Gibbs.sweep(rates, new MembershipPrior(state), rng);
      if (dropping && dropSmall(state)) {
        total = 0;
        scored = 0;
      }
      double fit = rates.update(sweep % 2 == 0);
      if (sweep >= sweeps / 2) {
        total += fit + entropy + new MembershipPrior(state).logMarginal();
        scored++;
      }
    }
    state.score = total / scored;
    scores.merge(state.count(), state.score, Math::max);
  }

  private Moves moves(Blocks state) {
    return new Moves(new Rates(evidence, state, threads), affinity);
  }

  private static boolean dropSmall(Blocks state) {
    int[] sizes = state.sizes();
    if (Arrays.stream(sizes).allMatch(size -> size >= LEAST_MEMBERS - 1)) {
      return false;
    }
    state.dropWhere(k -> sizes[k] < LEAST_MEMBERS - 1);
    return true;
  }
}
