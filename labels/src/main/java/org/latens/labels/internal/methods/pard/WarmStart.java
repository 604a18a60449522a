package org.latens.labels.internal.methods.pard;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.methods.neural.Adam;
import org.latens.labels.internal.methods.neural.Average;
import org.latens.labels.internal.methods.neural.Batches;
import org.latens.labels.internal.methods.neural.Dropout;
import org.latens.labels.internal.methods.neural.Input;
import org.latens.labels.internal.methods.neural.Network;
import org.latens.labels.internal.methods.neural.Pass;
import org.latens.labels.internal.model.Curve;

/**
 * Fits the linear predictor alone to the candidates, along a path of falling L2 penalties. The
 * penalty matters more than any other setting, and is chosen here at a fraction of the joint cost.
 */
final class WarmStart {
  /** The weights at the penalty with the least held-out loss. */
  record Result(double decay, List<FloatBlock> weights, Curve path) {}

  private static final String STAGE = "PARD, choosing the penalty";
  private static final double FIRST_MULTIPLE = 32;
  private static final double RATIO = 2;
  private static final int MOST_STAGES = 14;
  private static final int LEAST_STAGES = 4;
  private static final int LEAST_STEPS_PER_STAGE = 80;
  private static final int SNAPSHOTS_PER_STAGE = 8;
  private static final double LEAST_GAIN = 5e-4;

  private final Training training;
  private final Network predictor;
  private final Pass pass;
  private final Batches batches;
  private final int threads;
  private final Monitor monitor;
  private int step;

  WarmStart(Training training, Run run) {
    long seed = run.seed();
    this.training = training;
    this.predictor =
        Networks.newPredictor(training.rows().columns(), Networks.rates(training), 0, seed);
    this.pass = new Pass(predictor, Recipe.BATCH_ROWS);
    this.batches = new Batches(training.count(), Recipe.BATCH_ROWS, seed);
    this.threads = run.threads();
    this.monitor = run.monitor();
  }

  /** Starts well above {@code usualDecay}, and stops when the held-out loss no longer falls. */
  Result search(double usualDecay, DoubleFunction<Recipe> recipeFor, HeldOutLoss heldOut) {
    List<Double> decays = new ArrayList<>();
    List<Double> losses = new ArrayList<>();
    List<FloatBlock> weights = List.of();
    int best = 0;
    double decay = FIRST_MULTIPLE * usualDecay;
    for (int stage = 0; stage < MOST_STAGES; stage++, decay /= RATIO) {
      monitor.progress(STAGE, stage, MOST_STAGES);
      Recipe recipe = recipeFor.apply(decay);
      decays.add(recipe.predictorDecay());
      Average average = train(recipe);
      losses.add(heldOut.of(average.toScorer()));
      boolean gains = losses.get(stage) < losses.get(best) * (1 - LEAST_GAIN);
      if (stage == 0 || losses.get(stage) < losses.get(best)) {
        best = stage;
        weights = average.values();
      }
      if (!gains && stage + 1 >= LEAST_STAGES) {
        break;
      }
    }
    monitor.progress(STAGE, MOST_STAGES, MOST_STAGES);
    Curve path = Curve.of("held-out loss, predictor alone", "decay", decays, losses);
    return new Result(decays.get(best), weights, path);
  }

  private Average train(Recipe recipe) {
    Average average = new Average(predictor, SNAPSHOTS_PER_STAGE / 2);
    int steps = Math.max(LEAST_STEPS_PER_STAGE, batches.perEpoch());
    for (int left = steps - 1; left >= 0; left--) {
      step(batches.next(), recipe.predictorStep(++step, 1));
      if (left % (steps / SNAPSHOTS_PER_STAGE) == 0) {
        average.update();
      }
    }
    return average;
  }

  private void step(int[] rows, Adam adam) {
    List<Input> inputs = List.of(Input.of(training.rows().select(rows)));
    pass.forward(inputs, Dropout.NONE, 0, rows.length);
    FloatBlock deltas = pass.outputDeltas();
    float share = 1f / rows.length;
    float[] scratch = new float[training.labels()];
    for (int row = 0; row < rows.length; row++) {
      Logistic.againstZeros(pass.output(), deltas, row, share, scratch);
      for (int label : training.candidates().row(rows[row])) {
        deltas.data()[deltas.index(row, label)] -= share;
      }
    }
    List<Runnable> tasks = new ArrayList<>();
    pass.addUpdates(inputs, rows.length, adam, tasks);
    Parallel.forEach(threads, tasks.size(), task -> tasks.get(task).run());
  }
}
