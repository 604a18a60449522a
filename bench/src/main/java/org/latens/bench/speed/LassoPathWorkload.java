package org.latens.bench.speed;

import java.util.List;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.network.Family;
import org.latens.network.internal.Context;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Designs;
import org.latens.network.internal.lasso.LassoFit;
import org.latens.network.internal.lasso.LassoModel;
import org.latens.network.internal.lasso.NodeFit;
import org.latens.network.internal.selection.PenalisedModel.Effort;
import org.latens.network.internal.selection.PenaltySearch;
import org.latens.network.study.Simulation;
import org.latens.network.study.Simulation.Kind;

/** Every node's lasso along a path, without the choice of a penalty, which the peers leave out. */
final class LassoPathWorkload extends NetworkWorkload {
  private final Family family;
  private final double ratio;

  private LassoPathWorkload(String name, Simulation design, Family family, double ratio) {
    super(name, design);
    this.family = family;
    this.ratio = ratio;
  }

  static Workload gaussian() {
    return new LassoPathWorkload(
        "gaussian-path", blocks(Kind.GAUSSIAN, 1000, 2000), Family.GAUSSIAN, 0.25);
  }

  static Workload logistic() {
    return new LassoPathWorkload(
        "logistic-path", blocks(Kind.BINARY, 2000, 200), Family.BINARY, 0.1);
  }

  static Workload poisson() {
    return new LassoPathWorkload(
        "poisson-path", blocks(Kind.POISSON, 2000, 200), Family.POISSON, 0.1);
  }

  @Override
  public List<Peer> peers() {
    String last = String.valueOf(ratio);
    return List.of(
        family == Family.GAUSSIAN
            ? new Peer("huge", "network.R", List.of("mb", last))
            : new Peer("glmnet", "network.R", List.of(family.toString(), last)));
  }

  @Override
  double[] answer(Table table, Run run) {
    LassoModel model =
        LassoModel.nodeWise(
            Designs.of(table, Settings.defaults().withFamily(family), run), Context.local(run));
    double[] penalties = PenaltySearch.logSpaced(model.largestPenalty(), PENALTIES, ratio);
    List<LassoFit> fits = model.path(penalties, null, Effort.GRAPH);
    double[] answer = new double[3 * PENALTIES];
    for (int step = 0; step < PENALTIES; step++) {
      for (int a = 0; a < design.variables(); a++) {
        NodeFit node = fits.get(step).nodes().get(a);
        for (int i = 0; i < node.degree(); i++) {
          tally(answer, step, a, node.neighbour(i), node.slopeAt(i));
        }
      }
    }
    return answer;
  }
}
