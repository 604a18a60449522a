package org.latens.labels.internal.methods.pard;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.Adam;
import org.latens.core.internal.math.TrainingLoop;
import org.latens.labels.internal.methods.Training;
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

  /** Each stage halves the penalty. */
  private static final TrainingLoop PATH =
      new TrainingLoop("PARD, choosing the penalty", 4, 14, 1, TrainingLoop.Gain.above(5e-4));

  private static final double FIRST_MULTIPLE = 32;
  private static final int LEAST_STEPS_PER_STAGE = 80;
  private static final int SNAPSHOTS_PER_STAGE = 8;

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
    TrainingLoop.Result<List<FloatBlock>> best =
        PATH.from(
            List.of(),
            stage -> {
              Recipe recipe = recipeFor.apply(Math.scalb(FIRST_MULTIPLE * usualDecay, -stage));
              Average average = train(recipe);
              return new TrainingLoop.Round<>(
                  recipe.predictorDecay(), heldOut.of(average.toScorer()), average::values);
            },
            monitor);
    return new Result(
        best.position(), best.state(), Curve.of("held-out loss, predictor alone", "decay", best));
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
