package org.latens.labels.internal.methods.pard;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.Run;
import org.latens.core.internal.Memory;
import org.latens.labels.internal.methods.CandidateMethod;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Curve;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.model.Scorer;
import org.latens.labels.internal.model.Thresholds;

/**
 * PARD (Hang and Zhang, "Partial Multi-Label Learning with Probabilistic Graphical Disambiguation",
 * NeurIPS 2023). {@link Objective} has the loss, and {@link Search} the choice of settings.
 */
public final class Pard implements CandidateMethod {
  private static final int MOST_ROWS_FOR_THRESHOLDS = 20_000;

  @Override
  public String name() {
    return "pard";
  }

  @Override
  public List<String> parameters() {
    return List.of("alpha", "anchor", "decay", "rate");
  }

  @Override
  public Fit fit(Training training, Settings settings, Run run) {
    int features = training.rows().columns();
    Memory.require(
        "PARD on " + features + " features and " + training.labels() + " labels",
        3 * training.rows().bytes()
            + Networks.bytes(features, training.labels(), settings.hiddenUnits().orElse(0)));
    return settings.epochs().isPresent()
        ? fitExactly(training, settings, run)
        : new Search(training, settings, run).fit();
  }

  static Fit describe(Scorer predictor, Recipe recipe, List<Double> losses) {
    return Fit.of(predictor)
        .withChoice("alpha", recipe.alpha())
        .withChoice("anchor", recipe.anchor())
        .withChoice("decay", recipe.predictorDecay())
        .withChoice("rate", recipe.predictorRate())
        .withChoice("hidden_units", recipe.hiddenUnits())
        .withChoice("epochs", losses.size())
        .withCurve(Curve.byEpoch("training loss", losses));
  }

  /** Runs the epochs, and gives each one's loss. */
  static List<Double> train(Trainer trainer, int epochs, Run run) {
    List<Double> losses = new ArrayList<>();
    for (int epoch = 1; epoch <= epochs; epoch++) {
      losses.add(trainer.epoch());
      run.monitor().progress("PARD", epoch, epochs);
    }
    return losses;
  }

  /** No row is held out, so the thresholds come from training rows. */
  private static Fit fitExactly(Training training, Settings settings, Run run) {
    int epochs = settings.epochs().getAsInt();
    Recipe recipe = Recipe.of(settings, training.rows().meanSquaredLength(), training.count());
    Networks networks = Networks.of(training, recipe.hiddenUnits(), run.seed());
    Trainer trainer = new Trainer(networks, recipe, training, run.seed(), run.threads());
    List<Double> losses = train(trainer, epochs, run);
    Scorer predictor = trainer.predictor();
    int size = Math.min(MOST_ROWS_FOR_THRESHOLDS, training.count());
    Training sample =
        training.select(
            IntStream.range(0, size)
                .map(i -> (int) ((long) i * training.count() / size))
                .toArray());
    return describe(predictor, recipe, losses)
        .withThresholds(
            Thresholds.tune(predictor.score(sample.rows(), run.threads()), trainer.infer(sample)));
  }
}
