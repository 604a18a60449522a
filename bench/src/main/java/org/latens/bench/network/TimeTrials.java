package org.latens.bench.network;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.latens.bench.claims.Claim;
import org.latens.bench.claims.Finding;
import org.latens.bench.claims.Trial;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.network.Differences.Contrast;
import org.latens.network.Dynamics;
import org.latens.network.Edge;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;

/** The generated diaries and panels on which the claims over time are tried. */
public final class TimeTrials {
  private static final NetworkLearner LEARNER =
      NetworkLearner.defaults().withSubject("subject").withDay(List.of("day")).withTime("time");
  private static final int SEEDS = 5;
  private static final int COMPARISONS = 40;

  private TimeTrials() {}

  public static List<Trial> all() {
    return List.of(
        structure("diary", r -> {}),
        structure("diary + people who differ", r -> r.spread = 0.1),
        structure("diary + trends", r -> r.drift = 1.5),
        structure("diary + random timestamps", r -> r.stamped = true),
        structure("diary + skipped items", r -> r.skipped = 0.15),
        structure("diary + five-point items", r -> r.ordinal = true),
        structure("300 people, 10 prompts", r -> shape(r, 300, 10, 0.2)),
        structure("panel of 3 waves", r -> shape(r, 2000, 3, 0.1)),
        structure("one series", r -> shape(r, 1, 1500, 0.2)),
        new Trial(
            "resamples",
            "lags of a diary + people who differ",
            Trial.Group.GENERATED,
            w -> Trial.overSeeds(2, seed -> intervals(seed, w.run()))),
        new Trial(
            "differ",
            "lags of a diary + people who differ",
            Trial.Group.GENERATED,
            w -> Trial.overSeeds(COMPARISONS, seed -> alarms(seed, w.run().withSeed(seed)))));
  }

  private static void shape(DiaryRecipe recipe, int subjects, int prompts, double missed) {
    recipe.subjects = subjects;
    recipe.days = 1;
    recipe.beeps = prompts;
    recipe.missed = missed;
  }

  private static Trial structure(String name, Consumer<DiaryRecipe> changes) {
    DiaryRecipe recipe = DiaryRecipe.of(changes);
    return new Trial(
        "time",
        name,
        Trial.Group.GENERATED,
        w ->
            Trial.overSeeds(
                SEEDS, seed -> findings(LEARNER.fit(ungrouped(recipe.draw(seed)), w.run()))));
  }

  private static Table ungrouped(Table table) {
    return Table.of(table.columns().stream().filter(c -> !c.name().equals("group")).toList());
  }

  private static List<Finding> findings(Network network) {
    Dynamics dynamics = network.dynamics().orElseThrow();
    List<Edge> cross = dynamics.temporal().stream().filter(e -> !e.from().equals(e.to())).toList();
    BiPredicate<Integer, Integer> isLagged = (from, to) -> DiaryRecipe.lag(from, to) != 0;
    double own =
        dynamics.temporal(0).stream()
            .filter(e -> e.from().equals(e.to()))
            .mapToDouble(Edge::weight)
            .sum();
    List<Finding> findings = new ArrayList<>();
    findings.add(
        Claim.LAG_F1.found(2.0 * real(cross, isLagged) / (cross.size() + DiaryRecipe.VARIABLES)));
    findings.add(Claim.OWN_LAGS.against(own / DiaryRecipe.VARIABLES, DiaryRecipe.OWN_LAG));
    findings.add(falseShare(Claim.FALSE_LAGS, cross, isLagged));
    findings.add(
        falseShare(Claim.FALSE_CONTEMPORANEOUS, network.edges(), DiaryRecipe::isContemporaneous));
    if (!dynamics.between(0).isEmpty()) {
      findings.add(falseShare(Claim.FALSE_BETWEEN, dynamics.between(), DiaryRecipe::isBetween));
    }
    return findings;
  }

  private static long real(List<Edge> edges, BiPredicate<Integer, Integer> truth) {
    return edges.stream()
        .filter(e -> truth.test(DiaryRecipe.index(e.from()), DiaryRecipe.index(e.to())))
        .count();
  }

  private static Finding falseShare(
      Claim claim, List<Edge> edges, BiPredicate<Integer, Integer> truth) {
    return claim.against(
        (double) (edges.size() - real(edges, truth)) / Math.max(1, edges.size()),
        edges.stream().mapToDouble(e -> 1 - e.probability().orElseThrow()).average().orElse(0));
  }

  /**
   * The variables' deviations are within 10% of each other, so the planted slopes stand for the
   * standardised ones.
   */
  private static List<Finding> intervals(long seed, Run run) {
    Table table = ungrouped(DiaryRecipe.of(r -> r.spread = 0.1).draw(seed));
    List<Finding> findings = new ArrayList<>();
    for (Edge edge :
        LEARNER.withResamples(30).fit(table, run).dynamics().orElseThrow().temporal()) {
      double truth = DiaryRecipe.lag(DiaryRecipe.index(edge.from()), DiaryRecipe.index(edge.to()));
      Edge.Interval range = edge.interval().orElseThrow();
      findings.add(
          Claim.EDGE_INTERVALS.found(range.lower() <= truth && truth <= range.upper() ? 1 : 0));
    }
    return findings;
  }

  private static List<Finding> alarms(long seed, Run run) {
    DiaryRecipe recipe = DiaryRecipe.of(r -> r.spread = 0.1);
    shape(recipe, 30, 30, 0.2);
    Contrast found =
        LEARNER
            .withPermutations(99)
            .differ(recipe.draw(seed), "group", run)
            .temporalContrasts()
            .get(0);
    return List.of(
        FalseAlarms.alarm(Claim.STRUCTURE_ALARMS, found.structureP()),
        FalseAlarms.alarm(Claim.STRENGTH_ALARMS, found.strengthP()),
        FalseAlarms.alarm(Claim.EDGE_ALARMS, found.edges().get(0).qValue()));
  }
}
