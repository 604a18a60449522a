package org.latens.network.internal.community;

import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.latens.core.internal.Rng;
import org.latens.network.internal.Context;

/** The mixed-membership block model, fitted to evidence that may change between calls. */
public final class CommunityModel {
  private static final double[] RESOLUTIONS = {1, 2.5, 0.6, 5};
  private static final int MOST_PAIRS_FOR_ALL_STARTS = 30_000;
  private static final int SETTLING_STEPS = 10;
  private static final double PRESUMED_SHARE = 0.25;

  private final PairEvidence evidence;
  private final int wanted;
  private final Context context;
  private final Rng rng;
  private final TreeMap<Integer, Double> scores = new TreeMap<>();

  /** The state without communities. */
  private final Blocks plain;

  private Blocks state;
  private float[][] frequencies;

  public CommunityModel(PairEvidence evidence, OptionalInt count, Context context) {
    this.evidence = evidence;
    this.wanted = count.isPresent() ? Math.min(count.getAsInt(), evidence.nodes) : Search.ANY_COUNT;
    this.context = context;
    rng = Rng.of(context.run().seed(), "memberships");
    plain = new Blocks(evidence.nodes, evidence.kinds());
    // Whoever gives K expects members. Weak evidence would otherwise empty the communities.
    plain.presumedMembers = wanted > 0 ? PRESUMED_SHARE * evidence.nodes : 0;
    state = plain;
    frequencies = new float[evidence.nodes][0];
  }

  /** Learns which nodes tend to have many edges. To be called once, before any search. */
  public void learnActivities() {
    plain.activity = Activities.of(settle(plain));
  }

  /** Looks for better communities from several starts, the present state among them. */
  public void search() {
    if (wanted == 0) {
      return;
    }
    Affinity affinity = Affinity.of(settle(plain));
    PairEvidence shared = evidence;
    Blocks without = plain;
    Blocks present = state;
    int count = wanted;
    int threads = context.tasks().isRemote() ? 1 : context.run().threads();
    long seed = rng.nextLong();
    int starts = evidence.pairs() <= MOST_PAIRS_FOR_ALL_STARTS ? RESOLUTIONS.length : 2;
    List<Search.Outcome> outcomes =
        context
            .tasks()
            .map(
                shared,
                starts,
                (pairs, start) -> {
                  Search search =
                      new Search(
                          pairs, affinity, without, count, Rng.of(seed, "start", start), threads);
                  return start == 0 && present.count() > 0
                      ? search.from(present.copy())
                      : search.fromModules(RESOLUTIONS[start]);
                });
    choose(outcomes);
  }

  private void choose(List<Search.Outcome> outcomes) {
    scores.clear();
    state = outcomes.get(0).best;
    for (Search.Outcome outcome : outcomes) {
      outcome.scores.forEach((count, score) -> scores.merge(count, score - plain.score, Math::max));
      state = outcome.best.score > state.score ? outcome.best : state;
    }
    scores.put(0, 0.0);
    if (wanted == Search.ANY_COUNT && (state.score <= plain.score || state.count() == 0)) {
      state = plain;
    }
  }

  /** Draws memberships and learns the rates for some sweeps, and averages over the later ones. */
  public PairPrior sample(int burnIn, int sweeps) {
    Rates rates = new Rates(evidence, state, context.run().threads());
    PairPrior prior = new PairPrior(evidence);
    frequencies = new float[evidence.nodes][state.count()];
    for (int sweep = -burnIn; sweep < sweeps; sweep++) {
      Gibbs.sweep(rates, new MembershipPrior(state), rng);
      rates.update(state.count() == 0 || sweep % 2 == 0);
      if (sweep >= 0) {
        prior.add(rates);
        for (int slot = 0; slot < state.slots.length; slot++) {
          if (state.slots[slot] != Blocks.NONE) {
            frequencies[slot / Blocks.SLOTS][state.slots[slot]] += 1f / (float) sweeps;
          }
        }
      }
    }
    return prior;
  }

  /** The number of communities in the present state. */
  public int count() {
    return state.count();
  }

  /**
   * The communities of the last {@link #sample}, given each pair's probability and expected
   * strength.
   */
  public Cover cover(double[] probabilities, double[] strengths) {
    Cover cover =
        new Verdict(evidence, probabilities, strengths).cover(frequencies, wanted, scores, rng);
    if (wanted == Search.ANY_COUNT && cover.count() > 0 && state.count() > 0) {
      explainCount(state.count(), cover.count());
    }
    return cover;
  }

  private void explainCount(int blocks, int communities) {
    String finding = "The evidence favours " + blocks + " blocks. ";
    String option = " communities; use `communities` " + blocks;
    if (communities < blocks) {
      context.notice(
          finding
              + "Joining those that are strongly tied to each other leaves "
              + communities
              + option
              + " to keep them apart.");
    } else if (communities > blocks) {
      context.notice(
          finding
              + "Splitting those whose parts are weakly tied to each other gives "
              + communities
              + option
              + " to keep them whole.");
    }
  }

  private Rates settle(Blocks blocks) {
    Rates rates = new Rates(evidence, blocks, context.run().threads());
    for (int step = 0; step < SETTLING_STEPS; step++) {
      blocks.score = rates.update(true);
    }
    return rates;
  }
}
