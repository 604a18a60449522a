package org.latens.bench.cleaning;

import static org.latens.bench.claims.Trial.Group.IN_VIEW;
import static org.latens.bench.claims.Trial.Group.SET_ASIDE;
import static org.latens.bench.cleaning.RealLabels.RATINGS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.latens.bench.claims.Finding;
import org.latens.bench.claims.Grid;
import org.latens.bench.claims.Trial;
import org.latens.bench.claims.Trial.Group;
import org.latens.bench.claims.Workshop;
import org.latens.core.Run;
import org.latens.core.internal.Rng;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.labels.Evidence;

/** The data on which the claims about labels are tried. */
public final class LabelTrials {
  private static final String JOB = "labels";
  private static final int DRAWS = 20;
  private static final int SEEDS = 2;

  private final List<Trial> trials = new ArrayList<>();

  private LabelTrials() {
    table("relex", IN_VIEW, "one", "union3", "weak", RATINGS);
    table("agnews", IN_VIEW, "given");
    table("hausa", IN_VIEW, "given");
    table("labelme", IN_VIEW, "given", RATINGS);
    table("convabuse", IN_VIEW, "given");
    real(
        "cifar10-official",
        IN_VIEW,
        f -> RealLabels.scored(f.resolve("real"), "cifar10-official", "given"));
    withTruth("mirflickr", IN_VIEW, "mirflickr_5000.mat");
    withTruth("YeastBP", IN_VIEW, "YeastBP.mat");
    withTruth("YeastCC", IN_VIEW, "YeastCC.mat");
    withTruth("birds", IN_VIEW, "birds_candidates.mat");
    withNoise("corel5k", IN_VIEW, "corel5k.mat");
    withNoise("rcv1-s1", IN_VIEW, "rcv1-s1.mat");
    withNoise("emotions", IN_VIEW, "mulan/emotions.arff");
    withNoise("yeast", IN_VIEW, "mulan/yeast.arff");

    table("brighter-deu", SET_ASIDE, "one", "union3", RATINGS);
    table("babe", SET_ASIDE, "given", RATINGS);
    pictures("cifar10n", SET_ASIDE, "one", "majority", "worst");
    withTruth("YeastMF", SET_ASIDE, "YeastMF.mat");
    withNoise("Corel16k", SET_ASIDE, "Corel16k001.mat");
    withNoise("cal500", SET_ASIDE, "mulan/cal500.arff");
    withNoise("flags", SET_ASIDE, "mulan/flags.arff");

    trials.addAll(
        Grid.of(
            JOB,
            LabelRecipe::new,
            LabelRecipe.TRAITS,
            (recipe, workshop) ->
                Trial.overSeeds(
                    SEEDS, seed -> measure(recipe.draw(seed), DRAWS / SEEDS, workshop))));
  }

  public static List<Trial> all() {
    return List.copyOf(new LabelTrials().trials);
  }

  private void table(String name, Group group, String... columns) {
    for (String column : columns) {
      real(
          column.equals("given") ? name : name + " " + column,
          group,
          folder -> RealLabels.table(folder.resolve("real"), name, column));
    }
  }

  private void pictures(String name, Group group, String... columns) {
    for (String column : columns) {
      add(
          name + " " + column,
          group,
          true,
          workshop ->
              RealLabels.pictured(
                  workshop.data().resolve("labels/real"), name, column, workshop.images()));
    }
  }

  private void withTruth(String name, Group group, String file) {
    real(name, group, folder -> RealLabels.withTruth(folder.resolve(file)));
  }

  private void withNoise(String name, Group group, String file) {
    for (String noise : List.of("gamma:100", "features:0.1")) {
      real(name + " " + noise, group, folder -> RealLabels.withNoise(folder.resolve(file), noise));
    }
  }

  private void real(String name, Group group, Function<Path, Labelled> reader) {
    add(name, group, false, workshop -> reader.apply(workshop.data().resolve("labels")));
  }

  private void add(
      String name, Group group, boolean hasPictures, Function<Workshop, Labelled> read) {
    trials.add(new Trial(JOB, name, group, w -> measure(read.apply(w), DRAWS, w), hasPictures));
    trials.add(
        new Trial(
            JOB,
            name + ", " + Trial.FEW_ROWS + " rows",
            group,
            w -> few(read.apply(w), w),
            hasPictures));
  }

  private static List<Finding> few(Labelled set, Workshop workshop) {
    if (set.data().rows() <= Trial.FEW_ROWS) {
      return List.of();
    }
    int[] order = Rng.of(1, "few rows").permutation(set.data().rows());
    return measure(set.selectRows(Arrays.copyOf(order, Trial.FEW_ROWS)), DRAWS, workshop);
  }

  private static List<Finding> measure(Labelled set, int draws, Workshop workshop) {
    Run run = workshop.run();
    Cleaner cleaner = set.cleaner().withoutTagger();
    Evidence evidence = cleaner.score(set.data(), run);
    Cleaning unaided = cleaner.judge(evidence, run);
    List<Finding> findings =
        new ArrayList<>(UnaidedClaims.of(set, unaided, Cleanlab.ask(workshop.cleanlab(), set)));
    findings.addAll(
        CheckedClaims.of(set, unaided, gold -> cleaner.withGold(gold).judge(evidence, run), draws));
    return findings;
  }
}
