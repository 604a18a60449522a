package org.latens.network.internal.em;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.latens.network.internal.Context;
import org.latens.network.internal.Settings;
import org.latens.network.internal.community.Communities;
import org.latens.network.internal.community.Cover;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.estimate.Estimate;
import org.latens.network.internal.estimate.Estimator;
import org.latens.network.internal.lasso.LassoFit;
import org.latens.network.internal.lasso.LassoModel;
import org.latens.network.internal.lasso.PairWeights;
import org.latens.network.internal.selection.Choice;
import org.latens.network.internal.selection.PenaltySearch;

/**
 * Alternates a block model of the graph (E step) with a lasso whose penalties follow the blocks (M
 * step), from a lasso with equal penalties and the communities of its graph. The two steps optimise
 * different objectives, so the rounds may cycle, and they are capped.
 */
public final class EmEstimator implements Estimator {
  private static final int MOST_ROUNDS = 30;

  /** The penalty is chosen in the first rounds and then held, so that the graph can settle. */
  private static final int TUNED_ROUNDS = 2;

  /** Denser blocks lower their own penalties, so a graph that grows by this factor is retuned. */
  private static final int MOST_GROWTH = 2;

  /** A graph and the block model fitted to it. */
  private record Round(Choice<LassoFit> choice, Graph graph, Cover cover, double elbo) {}

  @Override
  public Estimate fit(Design design, Settings settings, Context context) {
    int nodes = design.nodes().size();
    Choice<LassoFit> choice =
        PenaltySearch.choose(
            LassoModel.tied(design, PairWeights.EQUAL, context), settings, context.run());
    Cover cover = Communities.inGraph(nodes, choice.links(), settings.communities(), context);
    if (cover.count() < 2 || choice.links().isEmpty()) {
      choice.announce(context);
      Map<String, Object> details = choice.details();
      details.put("rounds", 0);
      return new Estimate(choice.links(), cover, choice.converged(), details);
    }
    Graph graph = new Graph(nodes, choice.links());
    Prior prior = Prior.of(graph, cover);
    BlockState blocks = EStep.fit(graph, prior, cover, elbo -> {});
    cover = EStep.cover(blocks, cover.evidence());
    List<Round> rounds = new ArrayList<>();
    int period = 0;
    int tunedEdges = 0;
    while (period == 0 && rounds.size() < MOST_ROUNDS) {
      LassoModel model = LassoModel.tied(design, new BlockPenalties(blocks), context);
      boolean held = rounds.size() >= TUNED_ROUNDS;
      if (held) {
        choice = choice.refit(model);
      }
      if (!held || choice.links().size() > MOST_GROWTH * tunedEdges) {
        choice = PenaltySearch.choose(model, settings, context.run());
        tunedEdges = choice.links().size();
      }
      graph = new Graph(nodes, choice.links());
      blocks = EStep.fit(graph, prior, cover, elbo -> {});
      cover = EStep.cover(blocks, cover.evidence());
      rounds.add(new Round(choice, graph, cover, blocks.elbo));
      period = period(rounds.stream().map(Round::graph).toList());
      context
          .run()
          .monitor()
          .progress("EM rounds", period > 0 ? MOST_ROUNDS : rounds.size(), MOST_ROUNDS);
    }
    return report(rounds, period, prior, context);
  }

  /** How many rounds ago the last graph was seen before: 1 at a fixed point, and 0 if never. */
  static int period(List<Graph> graphs) {
    int last = graphs.size() - 1;
    for (int earlier = last - 1; earlier >= 0; earlier--) {
      if (graphs.get(earlier).distance(graphs.get(last)) == 0) {
        return last - earlier;
      }
    }
    return 0;
  }

  private static Estimate report(List<Round> rounds, int period, Prior prior, Context context) {
    int count = rounds.size();
    Round chosen =
        rounds.subList(count - Math.max(1, period), count).stream()
            .min(Comparator.comparingDouble(round -> round.choice().ebic()))
            .orElseThrow();
    chosen.choice().announce(context);
    if (period > 1) {
      context.notice(
          "em cycles among " + period + " graphs; the one with the best EBIC is reported");
    } else if (period == 0) {
      context.notice(
          "em did not converge in "
              + count
              + " rounds: the last one still changed "
              + chosen.graph().distance(rounds.get(count - 2).graph())
              + " pairs");
    }
    Map<String, Object> details = chosen.choice().details();
    details.put("rounds", count);
    details.put("cycle_length", period);
    details.put("elbo", chosen.elbo());
    details.put("density_inside", prior.inside());
    details.put("density_across", prior.across());
    return new Estimate(
        chosen.choice().links(),
        chosen.cover(),
        period > 0 && chosen.choice().converged(),
        details);
  }
}
