package org.latens.network.internal.lasso;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.internal.selection.Fit.Gap;
import org.latens.network.internal.selection.PenalisedModel.Effort;
import org.latens.network.internal.selection.ZeroPenalty;

/**
 * Solves a path for one node, or for all of them if their weights are tied. It optimises over the
 * pairs that have come near to entering, and then checks the gradient of all the others, so the
 * result is the optimum over every pair.
 */
final class WorkingSet {
  /** Without a penalty, less curvature than this means that the loss falls for ever. */
  private static final double FLAT = 1e-6;

  private final Problem problem;
  private final int threads;
  private final List<Member> members;
  private final List<Group> groups = new ArrayList<>();
  private final ProximalNewton newton;

  /** A regression, and the neighbours in its working set with where their coefficients start. */
  private static final class Member {
    final Regression regression;
    final BitSet present = new BitSet();

    /** Each neighbour in the high half of a number and its start in the low half. */
    long[] places = new long[8];

    int count;

    Member(Regression regression) {
      this.regression = regression;
    }
  }

  private WorkingSet(Problem problem, int[] nodes, int threads) {
    this.problem = problem;
    this.threads = threads;
    this.members =
        Parallel.map(threads, nodes.length, i -> new Member(problem.regression(nodes[i])));
    List<Regression> regressions = new ArrayList<>();
    for (Member member : members) {
      regressions.add(member.regression);
      for (int i = 0; i < member.regression.free && !problem.isInert(member.regression.node); i++) {
        groups.add(Group.unpenalised(member.regression, i));
      }
    }
    this.newton = new ProximalNewton(regressions, groups, threads);
  }

  static WorkingSet ofNode(Problem problem, int node) {
    return new WorkingSet(problem, new int[] {node}, 1);
  }

  static WorkingSet ofAll(Problem problem, int threads) {
    return new WorkingSet(problem, IntStream.range(0, problem.nodes()).toArray(), threads);
  }

  /** Takes the coefficients of an earlier fit of every node, or of none if the list is empty. */
  WorkingSet startFrom(List<NodeFit> start) {
    for (int i = 0; i < members.size() && !start.isEmpty(); i++) {
      Member member = members.get(i);
      NodeFit fit = start.get(member.regression.node);
      System.arraycopy(fit.coefficients, 0, member.regression.coefficients, 0, fit.starts[0]);
      for (int k = 0; k < fit.neighbours.length; k++) {
        if (!member.present.get(fit.neighbours[k])) {
          admit(member, fit.neighbours[k]).set(fit.coefficients, fit.starts[k]);
        }
      }
    }
    Parallel.forEach(threads, members.size(), i -> members.get(i).regression.evaluate());
    return this;
  }

  /** The penalty at which the first pair would enter one node's model without edges. */
  double largestPenalty() {
    newton.minimise(0, Effort.FINAL.tolerance(1));
    Regression regression = members.get(0).regression;
    return problem.isInert(regression.node) ? 0 : Screen.largestEntry(problem, regression);
  }

  /** For each penalty, the fits of this set's nodes. */
  NodeFit[][] path(double[] penalties, Effort effort) {
    NodeFit[][] fits = new NodeFit[penalties.length][];
    for (int i = 0; i < penalties.length; i++) {
      double next = Math.min(penalties[i], penalties[Math.min(i + 1, penalties.length - 1)]);
      Gap gap = solve(penalties[i], next, effort.tolerance(penalties[i]));
      fits[i] = new NodeFit[members.size()];
      NodeFit[] row = fits[i];
      Parallel.forEach(threads, row.length, k -> row[k] = snapshot(members.get(k), gap, effort));
    }
    return fits;
  }

  /** The check for this penalty also admits the likely entrants at the next, for no extra pass. */
  private Gap solve(double penalty, double next, double tolerance) {
    newton.renew();
    while (true) {
      Gap gap = newton.minimise(penalty, tolerance);
      List<List<Screen.Candidate>> candidates = screen(next);
      for (int i = 0; i < members.size(); i++) {
        for (Screen.Candidate candidate : candidates.get(i)) {
          if (!members.get(i).present.get(candidate.node())) {
            admit(members.get(i), candidate.node());
          }
        }
      }
      if (strongest(candidates) <= penalty + tolerance / 100) {
        return gap;
      }
    }
  }

  private List<List<Screen.Candidate>> screen(double threshold) {
    if (members.size() == 1) {
      return List.of(screen(members.get(0), threshold));
    }
    return Parallel.map(threads, members.size(), i -> screen(members.get(i), threshold));
  }

  private List<Screen.Candidate> screen(Member member, double threshold) {
    return problem.isInert(member.regression.node)
        ? List.of()
        : Screen.candidates(problem, member.regression, member.present, threshold);
  }

  private static double strongest(List<List<Screen.Candidate>> candidates) {
    double strongest = 0;
    for (List<Screen.Candidate> own : candidates) {
      strongest = own.isEmpty() ? strongest : Math.max(strongest, own.get(0).entry());
    }
    return strongest;
  }

  private Group admit(Member member, int neighbour) {
    Regression owner = member.regression;
    int size = owner.width * problem.width(neighbour);
    double weight = Group.weightForSize(size) * problem.weights.of(owner.node, neighbour);
    int start = append(member, neighbour);
    Regression twin = problem.tied ? members.get(neighbour).regression : null;
    int twinStart = problem.tied ? append(members.get(neighbour), owner.node) : 0;
    Group group = new Group(owner, start, size, weight, twin, twinStart);
    groups.add(group);
    return group;
  }

  private int append(Member member, int neighbour) {
    int start = member.regression.size;
    int first = problem.design.firstColumn(neighbour);
    for (int column = first; column < first + problem.width(neighbour); column++) {
      member.regression.add(column);
    }
    if (member.count == member.places.length) {
      member.places = Arrays.copyOf(member.places, 2 * member.count);
    }
    member.places[member.count++] = ((long) neighbour << 32) + start;
    member.present.set(neighbour);
    return start;
  }

  private NodeFit snapshot(Member member, Gap gap, Effort effort) {
    Regression regression = member.regression;
    Arrays.sort(member.places, 0, member.count);
    int[] neighbours = new int[member.count];
    int[] starts = new int[member.count + 1];
    double[] values = Arrays.copyOf(regression.coefficients, regression.size);
    starts[0] = regression.free;
    int kept = 0;
    for (int i = 0; i < member.count; i++) {
      int neighbour = (int) (member.places[i] >> 32);
      int start = (int) member.places[i];
      int size = regression.width * problem.width(neighbour);
      if (Group.norm(regression.coefficients, start, size) > 0) {
        System.arraycopy(regression.coefficients, start, values, starts[kept], size);
        neighbours[kept++] = neighbour;
        starts[kept] = starts[kept - 1] + size;
      }
    }
    return new NodeFit(
        Arrays.copyOf(neighbours, kept),
        Arrays.copyOf(values, starts[kept]),
        Arrays.copyOf(starts, kept + 1),
        regression.slopeScale(),
        effort == Effort.GRAPH ? Double.NaN : deviance(regression),
        gap.position() == regression.node ? gap.size() : 0);
  }

  private double deviance(Regression regression) {
    return problem.isInert(regression.node) ? 0 : regression.refitDeviance();
  }

  /** After a fit of one node without a penalty, throws if its coefficients are running away. */
  void requireFiniteOptimum() {
    Regression regression = members.get(0).regression;
    regression.updateCurvature(true);
    int[] support = regression.support();
    if (!problem.isInert(regression.node)
        && Cholesky.of(regression.curvature, support, FLAT).firstDependent() >= 0) {
      throw ZeroPenalty.refusal(
          "other columns predict some values of \""
              + problem.design.nodes().get(regression.node).name()
              + "\" perfectly (separation)");
    }
  }
}
