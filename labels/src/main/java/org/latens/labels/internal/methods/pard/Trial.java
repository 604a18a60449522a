package org.latens.labels.internal.methods.pard;

import java.util.ArrayList;
import java.util.List;
import org.latens.core.Monitor;
import org.latens.labels.internal.model.Curve;
import org.latens.labels.internal.model.Scorer;

/**
 * The best point of one training run, by held-out loss.
 *
 * @param losses the training loss of each epoch up to that point
 * @param curve the held-out loss over the whole run
 */
record Trial(Scorer predictor, double loss, List<Double> losses, Curve curve) {
  /** A round is about this many steps, in whole epochs. The held-out loss is taken after each. */
  private static final int STEPS_PER_ROUND = 30;

  /** Until then the inference network knows too little to have changed the predictor. */
  private static final int LEAST_STEPS = 75;

  private static final int MOST_ROUNDS = 50;
  private static final int PATIENCE = 2;
  private static final double LEAST_GAIN = 3e-4;

  /** A run is given up if this many more rounds at its present pace would not beat its rival. */
  private static final int ROUNDS_TO_CATCH_UP = 6;

  /**
   * Trains until the held-out loss stops falling, or has no hope of falling below {@code rival}.
   */
  static Trial run(
      String name, Trainer trainer, HeldOutLoss heldOut, double rival, Monitor monitor) {
    int epochsPerRound = Math.max(1, STEPS_PER_ROUND / trainer.stepsPerEpoch());
    String stage = "PARD, " + name;
    List<Double> losses = new ArrayList<>();
    List<Double> epochs = new ArrayList<>();
    List<Double> heldOutLosses = new ArrayList<>();
    Scorer best = trainer.predictor();
    double bestLoss = Double.POSITIVE_INFINITY;
    int bestEpochs = 0;
    for (int round = 0, idle = 0; round < MOST_ROUNDS && idle < PATIENCE; round++) {
      monitor.progress(stage, round, MOST_ROUNDS);
      for (int epoch = 0; epoch < epochsPerRound; epoch++) {
        losses.add(trainer.epoch());
      }
      Scorer predictor = trainer.predictor();
      double loss = heldOut.of(predictor);
      epochs.add((double) losses.size());
      heldOutLosses.add(loss);
      if (losses.size() * trainer.stepsPerEpoch() < LEAST_STEPS) {
        continue;
      }
      double gain = bestLoss - loss;
      boolean hopeful = gain > LEAST_GAIN * loss && loss - ROUNDS_TO_CATCH_UP * gain < rival;
      idle = hopeful ? 0 : idle + 1;
      if (gain > 0) {
        best = predictor;
        bestLoss = loss;
        bestEpochs = losses.size();
      }
    }
    monitor.progress(stage, MOST_ROUNDS, MOST_ROUNDS);
    Curve curve = Curve.of("held-out loss, " + name, "epoch", epochs, heldOutLosses);
    return new Trial(best, bestLoss, losses.subList(0, bestEpochs), curve);
  }
}
