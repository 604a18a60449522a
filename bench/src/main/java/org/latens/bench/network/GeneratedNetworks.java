package org.latens.bench.network;

import static org.latens.bench.claims.Trial.FEW_ROWS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.latens.bench.claims.Finding;
import org.latens.bench.claims.Grid;
import org.latens.bench.claims.Trial;
import org.latens.bench.claims.Workshop;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.network.NetworkLearner;
import org.latens.network.study.Simulation;
import org.latens.network.study.Simulation.Kind;

/** The generated tables on which the network's claims are tried. */
public final class GeneratedNetworks {
  private static final NetworkLearner DEFAULTS = NetworkLearner.defaults();
  private static final NetworkLearner TOTAL = DEFAULTS.withOffset("total");
  private static final int SEEDS = 3;
  private static final int SEEDS_OF_PAPER = 10;

  private final List<Trial> trials = new ArrayList<>();

  private GeneratedNetworks() {
    trials.addAll(
        Grid.of(
            "network",
            NetworkRecipe::new,
            NetworkRecipe.TRAITS,
            (recipe, workshop) -> structure(DEFAULTS, SEEDS, recipe::draw, workshop)));
    paper(128, 0.865);
    paper(256, 0.963);
    design("the paper's, 128 rows", DEFAULTS, SEEDS, simulated(Simulation.paperGaussian()));
    for (Kind kind : Kind.values()) {
      String name = "blocks, " + kind.name().toLowerCase(Locale.ROOT);
      design(name, DEFAULTS, SEEDS, simulated(Simulation.defaults().withKind(kind)));
    }
    design(
        "blocks, 15% in two", DEFAULTS, SEEDS, simulated(Simulation.defaults().withOverlap(0.15)));
    design(
        "Bayesian network, mild", DEFAULTS, SEEDS, s -> BayesianNetworks.draw(1000, 35, 4, 2, s));
    design(
        "Bayesian network, sharp", DEFAULTS, SEEDS, s -> BayesianNetworks.draw(5000, 35, 4, 4, s));
    design("rare levels, no edge", DEFAULTS, SEEDS, s -> BayesianNetworks.independent(200, 30, s));
    design("reads of 20 taxa", TOTAL, SEEDS, s -> Reads.draw(taxa(500, 20, 2), 20_000, s));
    design("reads of 100 taxa", TOTAL, SEEDS, s -> Reads.draw(taxa(300, 100, 3), 3000, s));
    design("reads of 100 taxa, no edge", TOTAL, SEEDS, s -> Reads.draw(taxa(300, 100, 0), 3000, s));

    Path survey = Path.of(System.getProperty("latens.root", "."), "examples/survey.csv");
    add(
        "resamples",
        "the example survey, 120 rows",
        w -> ReplicationClaims.ofStabilities(RealNetworks.table(survey), 120, w.run()));
    intervals("continuous", new NetworkRecipe());
    intervals("continuous + few rows", new NetworkRecipe().withRows(FEW_ROWS));
    intervals("ordinal + few rows", ordinal().withRows(FEW_ROWS));

    alarms("ordinal", DEFAULTS, seed -> FalseAlarms.split(ordinal().draw(seed).table(), 0.5, seed));
    alarms(
        "floors in one group",
        DEFAULTS,
        s -> FalseAlarms.halves(ordinal().draw(s).table(), ordinal().withFloors().draw(s).table()));
    Simulation reads = taxa(400, 20, 2);
    alarms(
        "reads, 20 times as deep in one group",
        TOTAL,
        s ->
            FalseAlarms.halves(
                Reads.draw(reads, 600, s).table(), Reads.draw(reads, 12_000, s).table()));
  }

  public static List<Trial> all() {
    return List.copyOf(new GeneratedNetworks().trials);
  }

  private static NetworkRecipe ordinal() {
    return new NetworkRecipe().withType(Recording.ORDINAL);
  }

  private static LongFunction<Planted> simulated(Simulation design) {
    return seed -> Planted.of(design.draw(Run.defaults().withSeed(seed).withThreads(1)));
  }

  private static Simulation taxa(int rows, int taxa, double neighbours) {
    return Simulation.defaults()
        .withRows(rows)
        .withVariables(taxa)
        .withDensityInside(neighbours / (taxa / 4.0 - 1))
        .withDensityAcross(0)
        .withStrength(1);
  }

  /** The Rand index is that of the EM in Figure 2 of Sun, Wang and Xu (2015). */
  private void paper(int rows, double rand) {
    LongFunction<Planted> draw = simulated(Simulation.paperGaussian().withRows(rows));
    NetworkLearner learner = DEFAULTS.withCommunities(4);
    add(
        "network",
        "the paper's, " + rows + " rows, K given",
        w ->
            Trial.overSeeds(
                SEEDS_OF_PAPER,
                seed -> StructureClaims.besidePaper(learner, draw.apply(seed), rand, w)));
  }

  private void design(String name, NetworkLearner learner, int seeds, LongFunction<Planted> draw) {
    add("network", name, workshop -> structure(learner, seeds, draw, workshop));
  }

  private static List<Finding> structure(
      NetworkLearner learner, int seeds, LongFunction<Planted> draw, Workshop workshop) {
    return Trial.overSeeds(seeds, seed -> StructureClaims.of(learner, draw.apply(seed), workshop));
  }

  private void intervals(String name, NetworkRecipe recipe) {
    add("resamples", name, w -> Trial.overSeeds(SEEDS, s -> IntervalClaims.of(recipe, s, w.run())));
  }

  private void alarms(String name, NetworkLearner learner, LongFunction<Table> draw) {
    add("differ", name, workshop -> FalseAlarms.of(learner, draw, workshop.run()));
  }

  private void add(String job, String name, Function<Workshop, List<Finding>> measure) {
    trials.add(new Trial(job, name, Trial.Group.GENERATED, measure));
  }
}
