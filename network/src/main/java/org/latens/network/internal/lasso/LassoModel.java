package org.latens.network.internal.lasso;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Memory;
import org.latens.network.internal.Context;
import org.latens.network.internal.Link;
import org.latens.network.internal.data.Design;
import org.latens.network.internal.selection.Pairs;
import org.latens.network.internal.selection.PenalisedModel;
import org.latens.network.internal.selection.RefitEbic;
import org.latens.network.internal.selection.ZeroPenalty;

/** The pseudo-likelihood of a design under a group lasso penalty on each pair of nodes. */
public final class LassoModel implements PenalisedModel<LassoFit> {
  /** The arrays of one value for each row that a regression keeps, for each of its outputs. */
  private static final int ARRAYS_PER_OUTPUT = 8;

  private final Problem problem;
  private final Context context;

  /** What the task of each node needs. */
  private static final class Job implements Serializable {
    private static final long serialVersionUID = 1;

    private final Problem problem;
    private final double[] penalties;
    private final NodeFit[] start;
    private final Effort effort;

    Job(Problem problem, double[] penalties, List<NodeFit> start, Effort effort) {
      this.problem = problem;
      this.penalties = penalties;
      this.start = start.toArray(NodeFit[]::new);
      this.effort = effort;
    }

    NodeFit[][] solve(int node) {
      WorkingSet set = WorkingSet.ofNode(problem, node).startFrom(Arrays.asList(start));
      NodeFit[][] fits = set.path(penalties, effort);
      if (penalties[penalties.length - 1] == 0 && !problem.isNormal(node)) {
        set.requireFiniteOptimum();
      }
      return fits;
    }
  }

  private LassoModel(Problem problem, Context context) {
    this.problem = problem;
    this.context = context;
  }

  /** A regression for each node on its own. A pair has an edge if either regression keeps it. */
  public static LassoModel nodeWise(Design design, Context context) {
    return checked(new Problem(design, PairWeights.EQUAL, false), context);
  }

  /** One symmetric weight for each pair, with a penalty of its own. */
  public static LassoModel tied(Design design, PairWeights weights, Context context) {
    return checked(new Problem(design, weights, true), context);
  }

  private static LassoModel checked(Problem problem, Context context) {
    Design design = problem.design;
    double columns = design.columns();
    double bytes = problem.hasNormalNode() ? 8 * columns * columns : 0;
    double arrays = 2 * columns;
    for (int node = 0; problem.tied && node < problem.nodes(); node++) {
      double width = problem.width(node);
      arrays += problem.isNormal(node) ? 0 : width * (ARRAYS_PER_OUTPUT + width / 2);
    }
    Memory.require(
        "the lasso on " + problem.nodes() + " variables",
        bytes + (design.hasRows() ? 8 * arrays * design.rows() : 0));
    return new LassoModel(problem, context);
  }

  @Override
  public Design design() {
    return problem.design;
  }

  @Override
  public double largestPenalty() {
    problem.prepare();
    return Collections.max(
        context
            .tasks()
            .map(
                problem,
                problem.nodes(),
                (shared, node) ->
                    WorkingSet.ofNode(shared, node).startFrom(List.of()).largestPenalty()));
  }

  @Override
  public List<LassoFit> path(double[] penalties, @Nullable LassoFit start, Effort effort) {
    if (penalties[penalties.length - 1] == 0) {
      requireEstimateWithoutPenalty();
    }
    problem.prepare();
    List<NodeFit> first = start == null ? List.of() : start.nodes();
    List<NodeFit[][]> parts =
        problem.tied
            ? List.<NodeFit[][]>of(
                WorkingSet.ofAll(problem, context.run().threads())
                    .startFrom(first)
                    .path(penalties, effort))
            : context
                .tasks()
                .map(new Job(problem, penalties, first, effort), problem.nodes(), Job::solve);
    return IntStream.range(0, penalties.length)
        .mapToObj(
            i ->
                new LassoFit(
                    penalties[i], parts.stream().flatMap(part -> Arrays.stream(part[i])).toList()))
        .toList();
  }

  private void requireEstimateWithoutPenalty() {
    if (problem.tied) {
      // The separate regressions refuse if one of them has no optimum.
      nodeWise(design(), context).path(new double[] {0}, null, Effort.GRAPH);
    } else {
      ZeroPenalty.requireFullRank(design());
    }
  }

  @Override
  public long[] pairs(LassoFit fit) {
    LongStream.Builder pairs = LongStream.builder();
    for (int a = 0; a < problem.nodes(); a++) {
      for (int b : fit.nodes().get(a).neighbours) {
        if (a < b || fit.nodes().get(b).slope(a) == 0) {
          pairs.add(Pairs.code(a, b));
        }
      }
    }
    return pairs.build().sorted().toArray();
  }

  @Override
  public List<Link> links(LassoFit fit) {
    List<Link> links = new ArrayList<>();
    for (long pair : pairs(fit)) {
      int a = Pairs.first(pair);
      int b = Pairs.second(pair);
      double weight =
          design().weight(a, b, fit.nodes().get(a).slope(b), fit.nodes().get(b).slope(a));
      links.add(Link.of(a, b, weight));
    }
    return links;
  }

  @Override
  public double ebic(LassoFit fit) {
    RefitEbic ebic = new RefitEbic(design());
    double foreseen = 0;
    for (int a = 0; a < problem.nodes(); a++) {
      NodeFit node = fit.nodes().get(a);
      for (int b : node.neighbours) {
        foreseen += problem.weights.logLift(a, b) / 2;
      }
      ebic.add(node.deviance, node.degree(), node.parameters(), problem.width(a));
    }
    return ebic.total(foreseen);
  }

  @Override
  public LassoModel onRows(int[] rows) {
    return new LassoModel(
        new Problem(design().selectRows(rows), problem.weights, problem.tied),
        Context.local(context.run()));
  }

  @Override
  public Fold<LassoFit> split(int[] trainingRows, int[] heldOutRows) {
    return new Fold<>(
        new LassoModel(problem.trainedOn(trainingRows), Context.local(context.run())),
        Effort.GRAPH,
        new HeldOutLoss(problem, heldOutRows));
  }
}
