package org.latens.bench.network;

import static org.latens.bench.claims.Trial.FEW_ROWS;
import static org.latens.bench.claims.Trial.Group.IN_VIEW;
import static org.latens.bench.claims.Trial.Group.SET_ASIDE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.latens.bench.claims.Finding;
import org.latens.bench.claims.Trial;
import org.latens.bench.claims.Trial.Group;
import org.latens.bench.claims.Workshop;
import org.latens.core.Monitor;
import org.latens.core.Table;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.io.internal.sheet.TextRecord;
import org.latens.network.NetworkLearner;
import org.latens.network.study.Cover;
import org.latens.network.study.Pair;

/** The public tables on which the network's claims are tried. */
public final class RealNetworks {
  private static final NetworkLearner DEFAULTS = NetworkLearner.defaults();
  private static final int SMALL_SAMPLES = 3;

  private final List<Trial> trials = new ArrayList<>();

  private RealNetworks() {
    ratingScales(IN_VIEW, "bfi", "spi", "hsq", "sd3", "ecr", "rse", "bdibai", "holzinger");
    ratingScales(IN_VIEW, "phqgad", "pcl5", "cdi", "upps");
    withGroups(IN_VIEW, "ability", "zareki", "senate", "stocks", "newscounts", "autism", "fmri");
    withEdges(IN_VIEW, "sachs", "alarm", "dream4_1");
    structure(
        "amgut_shuffled",
        IN_VIEW,
        DEFAULTS.withOffset("total"),
        workshop -> new Planted(table(workshop, "amgut_shuffled"), List.of()));
    stabilities(IN_VIEW, "bfi", "sd3", "ecr", "cdi");
    splits(IN_VIEW, "hsq", "phqgad");

    ratingScales(SET_ASIDE, "msscq", "wenchuan", "iri", "dass", "csws");
    withGroups(SET_ASIDE, "epi", "npi", "intel", "qmdiab");
    withEdges(SET_ASIDE, "dream4_2", "dream4_3");
    stabilities(SET_ASIDE, "iri", "dass");
    splits(SET_ASIDE, "wenchuan");
  }

  public static List<Trial> all() {
    return List.copyOf(new RealNetworks().trials);
  }

  /** Sets with known groups, and weights that are partial correlations. */
  private void ratingScales(Group group, String... names) {
    withGroups(group, names);
    for (String name : names) {
      trials.add(
          new Trial("weights", name, group, w -> ReplicationClaims.ofWeights(table(w, name), w)));
    }
  }

  private void withGroups(Group group, String... names) {
    for (String name : names) {
      structure(
          name, group, DEFAULTS, w -> new Planted(table(w, name), null, Set.of(), groups(w, name)));
    }
  }

  private void withEdges(Group group, String... names) {
    for (String name : names) {
      structure(name, group, DEFAULTS, w -> new Planted(table(w, name), edges(w, name)));
    }
  }

  private void stabilities(Group group, String... names) {
    for (String name : names) {
      trials.add(
          new Trial(
              "resamples",
              name + ", " + FEW_ROWS + " rows",
              group,
              w -> ReplicationClaims.ofStabilities(table(w, name), FEW_ROWS, w.run())));
    }
  }

  private void splits(Group group, String... names) {
    for (String name : names) {
      trials.add(
          new Trial("differ", name + ", split 30 to 70", group, w -> split(table(w, name), w)));
    }
  }

  private static List<Finding> split(Table table, Workshop workshop) {
    return FalseAlarms.of(DEFAULTS, seed -> FalseAlarms.split(table, 0.3, seed), workshop.run());
  }

  private void structure(
      String name, Group group, NetworkLearner learner, Function<Workshop, Planted> read) {
    trials.add(
        new Trial("network", name, group, w -> StructureClaims.of(learner, read.apply(w), w)));
    trials.add(
        new Trial(
            "network",
            name + ", " + FEW_ROWS + " rows",
            group,
            w -> few(learner, read.apply(w), w)));
  }

  private static List<Finding> few(NetworkLearner learner, Planted set, Workshop workshop) {
    int samples = Math.min(SMALL_SAMPLES, (set.table().rows() - 1) / FEW_ROWS);
    return Finding.means(
        ReplicationClaims.slices(set.table(), FEW_ROWS, samples).stream()
            .flatMap(slice -> StructureClaims.of(learner, set.withTable(slice), workshop).stream())
            .toList());
  }

  static Table table(Path file) {
    return DataFiles.readTable(file, ReadOptions.defaults(), Monitor.SILENT);
  }

  private static Table table(Workshop workshop, String name) {
    return table(file(workshop, name));
  }

  private static Cover groups(Workshop workshop, String name) {
    Map<String, List<String>> groups = new HashMap<>();
    for (TextRecord line :
        TextRecord.readAll(file(workshop, name + "_groups"), List.of("variable", "group"))) {
      groups.put(line.get("variable"), List.of(line.get("group")));
    }
    return Cover.ofMemberships(groups);
  }

  private static List<Pair> edges(Workshop workshop, String name) {
    return TextRecord.readAll(file(workshop, name + "_edges"), List.of("from", "to")).stream()
        .map(line -> Pair.of(line.get("from"), line.get("to")))
        .toList();
  }

  private static Path file(Workshop workshop, String name) {
    return workshop.data().resolve("network").resolve(name + ".csv");
  }
}
