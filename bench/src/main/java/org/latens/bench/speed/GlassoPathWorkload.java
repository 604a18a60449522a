package org.latens.bench.speed;

import java.util.List;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.network.Family;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Designs;
import org.latens.network.internal.glasso.GraphicalLasso;
import org.latens.network.internal.selection.PenalisedModel.Effort;
import org.latens.network.internal.selection.PenaltySearch;
import org.latens.network.study.Simulation.Kind;

/** A graphical lasso path as huge solves it: diagonal penalised, and each fit's determinant. */
final class GlassoPathWorkload extends NetworkWorkload {
  private static final double RATIO = 0.25;

  GlassoPathWorkload() {
    super("glasso-path", blocks(Kind.GAUSSIAN, 500, 1000));
  }

  @Override
  public List<Peer> peers() {
    return List.of(new Peer("huge", "network.R", List.of("glasso", String.valueOf(RATIO))));
  }

  @Override
  double[] answer(Table table, Run run) {
    double[][] correlations =
        Designs.of(table, Settings.defaults().withFamily(Family.GAUSSIAN), run).correlations();
    double[] penalties =
        PenaltySearch.logSpaced(GraphicalLasso.largestPenalty(correlations), PENALTIES, RATIO);
    GraphicalLasso solver =
        new GraphicalLasso(correlations, GraphicalLasso.Diagonal.PENALISED, null, run.threads());
    double[] answer = new double[3 * PENALTIES];
    for (int i = 0; i < PENALTIES; i++) {
      int step = i;
      solver
          .solve(penalties[i], Effort.SCORED.tolerance(penalties[i]), true)
          .forEachEntry((row, column, value) -> tally(answer, step, row, column, value));
    }
    return answer;
  }
}
