package org.latens.network.internal.em;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.latens.core.Notice;
import org.latens.network.internal.Context;
import org.latens.network.internal.Settings;
import org.latens.network.internal.community.Cover;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.estimate.Estimate;
import org.latens.network.internal.estimate.Estimator;
import org.latens.network.internal.lasso.LassoFit;
import org.latens.network.internal.lasso.LassoModel;
import org.latens.network.internal.lasso.PairWeights;
import org.latens.network.internal.selection.Choice;
import org.latens.network.internal.selection.PenaltySearch;
import org.latens.network.internal.selection.TwoStep;

/**
 * Alternates a block model of the graph (E step) with a lasso whose penalties follow the blocks (M
 * step), from a lasso with equal penalties and its communities. The two steps optimise different
 * objectives, so the rounds may cycle, and they are capped.
 */
public final class EmEstimator implements Estimator {
  private static final int MOST_ROUNDS = 30;

  @Override
  public Estimate fit(Design design, Settings settings, Context context) {
    LassoModel equal = LassoModel.tied(design, PairWeights.EQUAL, context);
    Choice<LassoFit> choice = PenaltySearch.choose(equal, settings, context.run());
    TwoStep start = choice.twoStep(settings, context);
    Cover cover = start.cover();
    if (cover.count() < 2 || start.penalty() == 0) {
      choice.announce(context);
      Map<String, Object> details = choice.details();
      details.put("rounds", 0);
      return new Estimate(choice.links(), cover, choice.converged(), details);
    }
    Graph graph = Graph.of(equal, PairWeights.EQUAL, 1, start);
    Prior prior = Prior.of(graph, cover);
    List<List<Integer>> partitions = new ArrayList<>(List.of(partition(cover)));
    while (true) {
      BlockState blocks = EStep.fit(graph, prior, cover, elbo -> {});
      cover = EStep.cover(blocks, cover.evidence());
      partitions.add(partition(cover));
      BlockPenalties penalties = new BlockPenalties(blocks);
      LassoModel model = LassoModel.tied(design, penalties, context);
      int rounds = partitions.size() - 1;
      int period = period(partitions);
      boolean last = period > 0 || rounds == MOST_ROUNDS;
      context.run().monitor().progress("EM rounds", last ? MOST_ROUNDS : rounds, MOST_ROUNDS);
      if (last) {
        choice = PenaltySearch.choose(model, settings, context.run());
        return report(choice, blocks, cover, rounds, period, context);
      }
      graph = Graph.of(model, penalties, penalties.most(), start);
    }
  }

  private static List<Integer> partition(Cover cover) {
    return IntStream.range(0, cover.nodes()).mapToObj(cover::main).toList();
  }

  /** How many rounds ago the last partition was seen before: 1 at a fixed point, and 0 if never. */
  static int period(List<List<Integer>> partitions) {
    int last = partitions.size() - 1;
    int earlier = partitions.subList(0, last).lastIndexOf(partitions.get(last));
    return earlier < 0 ? 0 : last - earlier;
  }

  private static Estimate report(
      Choice<LassoFit> choice,
      BlockState blocks,
      Cover cover,
      int rounds,
      int period,
      Context context) {
    choice.announce(context);
    if (period > 1) {
      context.notice(
          Notice.warning("em cycles among %s partitions; the last one is reported", period));
    } else if (period == 0) {
      context.notice(
          Notice.warning("em did not converge: its communities still changed in round %s", rounds));
    }
    Map<String, Object> details = choice.details();
    details.put("rounds", rounds);
    details.put("cycle_length", period);
    details.put("elbo", blocks.elbo);
    details.put("density_inside", blocks.prior.inside());
    details.put("density_across", blocks.prior.across());
    return new Estimate(choice.links(), cover, period > 0 && choice.converged(), details);
  }
}
