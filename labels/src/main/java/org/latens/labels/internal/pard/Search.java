package org.latens.labels.internal.pard;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.latens.core.Run;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.Blocks;
import org.latens.labels.internal.Curve;
import org.latens.labels.internal.Fit;
import org.latens.labels.internal.Scorer;
import org.latens.labels.internal.Settings;
import org.latens.labels.internal.Thresholds;
import org.latens.labels.internal.Training;

/**
 * Chooses PARD's penalty, alpha and epochs on held-out rows, and then trains on all rows. The
 * held-out labels are candidates, unless a study supplied true ones.
 */
final class Search {
  private static final List<Double> ALPHAS = List.of(1.0, 3.0);

  /** Inferred labels are smoother than candidates, so the predictor needs less of a penalty. */
  private static final double JOINT_DECAY_SHARE = 0.6;

  /** A round is as many whole epochs as make this many steps; held-out loss is taken after each. */
  private static final int LEAST_STEPS_PER_ROUND = 20;

  /** Until then the inference network knows too little to have changed the predictor. */
  private static final int LEAST_STEPS = 75;

  private static final int MOST_ROUNDS = 60;
  private static final int PATIENCE = 2;
  private static final double LEAST_GAIN = 3e-4;

  /** The best round under one recipe. */
  private record Trial(Recipe recipe, int epochs, double loss, Fit fit) {}

  private final Training training;
  private final Settings settings;
  private final Run run;
  private final Training.Split split;
  private final HeldOutLoss heldOut;
  private final Optional<WarmStart.Result> warm;
  private final Recipe base;
  private final List<Curve> curves = new ArrayList<>();

  Search(Training training, Settings settings, Recipe usual, Run run) {
    this.training = training;
    this.settings = settings;
    this.run = run;
    this.split = training.split(run.seed());
    this.heldOut = new HeldOutLoss(split.heldOut(), run.threads());
    OptionalDouble decay = settings.parameter("decay");
    // A strong penalty would silence hidden units for good; they rely on dropout and stopping.
    this.warm =
        usual.hiddenUnits() > 0
            ? Optional.empty()
            : Optional.of(
                new WarmStart(split.fit(), usual.predictorRate(), run.seed(), run.threads())
                    .search(usual.predictorDecay(), decay, heldOut));
    this.base =
        warm.map(start -> usual.withDecay(decay.orElse(JOINT_DECAY_SHARE * start.decay())))
            .orElse(usual);
  }

  Fit fit() {
    List<Double> alphas = settings.parameter("alpha").isPresent() ? List.of(base.alpha()) : ALPHAS;
    Trial best =
        alphas.stream()
            .map(alpha -> trial(base.withAlpha(alpha)))
            .min(Comparator.comparingDouble(Trial::loss))
            .orElseThrow();
    Fit fit = best.fit();
    if (split.fit().count() < training.count()) {
      Trainer trainer = trainer(best.recipe(), training);
      List<Double> losses = Pard.train(trainer, best.epochs(), run);
      fit =
          Pard.describe(trainer.predictor(), best.recipe(), best.epochs(), losses)
              .withThresholds(fit.thresholds());
    }
    warm.ifPresent(start -> curves.add(start.path()));
    for (Curve curve : curves) {
      fit = fit.withCurve(curve);
    }
    return fit.withChoice("chosen_on", split.isTruth() ? "true labels" : "candidates");
  }

  private Trial trial(Recipe recipe) {
    Trainer trainer = trainer(recipe, split.fit());
    int epochsPerRound = Math.max(1, LEAST_STEPS_PER_ROUND / trainer.stepsPerEpoch());
    String stage = "PARD, trying alpha " + recipe.alpha();
    List<Double> losses = new ArrayList<>();
    List<Double> epochs = new ArrayList<>();
    List<Double> heldOutLosses = new ArrayList<>();
    Trial best = null;
    for (int round = 1, idle = 0; round <= MOST_ROUNDS && idle < PATIENCE; round++) {
      for (int epoch = 0; epoch < epochsPerRound; epoch++) {
        losses.add(trainer.epoch());
      }
      Scorer predictor = trainer.predictor();
      double loss = heldOut.of(predictor);
      epochs.add((double) losses.size());
      heldOutLosses.add(loss);
      run.monitor().progress(stage, round, MOST_ROUNDS + 1);
      if (losses.size() * trainer.stepsPerEpoch() >= LEAST_STEPS) {
        idle = best == null || loss < best.loss() * (1 - LEAST_GAIN) ? 0 : idle + 1;
        if (best == null || loss < best.loss()) {
          Fit fit = Pard.describe(predictor, recipe, losses.size(), losses);
          best = new Trial(recipe, losses.size(), loss, fit);
        }
      }
    }
    run.monitor().progress(stage, MOST_ROUNDS + 1, MOST_ROUNDS + 1);
    curves.add(
        Curve.of("held-out loss at alpha " + recipe.alpha(), "epoch", epochs, heldOutLosses));
    Fit fit = Objects.requireNonNull(best).fit();
    return new Trial(
        recipe, best.epochs(), best.loss(), fit.withThresholds(thresholds(fit.scorer(), trainer)));
  }

  /** Cuts tuned on candidates would ask for false tags too, so the inferred labels stand in. */
  private double[] thresholds(Scorer predictor, Trainer trainer) {
    Training.Labelled rows = split.heldOut();
    FloatBlock truth =
        split.isTruth()
            ? Blocks.indicators(rows.labels())
            : trainer.infer(Training.of(rows.rows(), rows.labels()));
    return Thresholds.tune(predictor.score(rows.rows(), run.threads()), truth);
  }

  private Trainer trainer(Recipe recipe, Training rows) {
    Networks networks = Networks.of(rows, recipe.hiddenUnits(), run.seed());
    warm.ifPresent(start -> networks.predictor().load(start.weights()));
    return new Trainer(networks, recipe, rows, run.seed(), run.threads());
  }
}
