package org.latens.labels.internal.methods.rivals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.Run;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Curve;
import org.latens.labels.internal.model.Fit;

/** Trains a linear model on mini-batches, and keeps the epoch that ranks held-out rows best. */
final class Descent {
  /** The derivative of a batch's summed loss with respect to its margins. */
  interface Loss {
    FloatBlock slopes(Batch batch, Rng rng);

    /** What held-out margins lose in merit, apart from their order, by missing their threshold. */
    default double misfit(FloatBlock margins, LabelSets labels, boolean areTrue) {
      return 0;
    }
  }

  /** Some training rows, their positions among all, the current weights, and the margins. */
  record Batch(Rows rows, int[] positions, FloatBlock weights, FloatBlock margins) {}

  /** Training stops after {@code patience} looks, one every {@code interval} epochs, in vain. */
  record Schedule(int batchSize, int mostEpochs, int interval, int patience) {}

  record Result(FloatBlock weights, int epochs, double merit, Optional<Curve> curve) {
    Fit describe(Fit fit) {
      return curve.map(fit::withCurve).orElse(fit).withChoice("epochs", epochs);
    }
  }

  /** A few rows are dealt out again until an epoch has this many steps. */
  private static final int LEAST_STEPS_PER_EPOCH = 10;

  private final Rows x;
  private final Schedule schedule;
  private final Loss loss;
  private final Optimiser optimiser;
  private final Run run;
  private final FloatBlock weights;
  private final FloatBlock gradient;

  /** The rows already end in their constant feature. */
  Descent(
      Rows x, int outputs, Schedule schedule, Loss loss, IntFunction<Optimiser> forSize, Run run) {
    this.x = x;
    this.schedule = schedule;
    this.loss = loss;
    this.run = run;
    weights = FloatBlock.zeros(x.columns(), Linear.width(outputs));
    gradient = FloatBlock.zeros(weights.rows(), weights.columns());
    optimiser = forSize.apply(weights.data().length);
  }

  Result trainFor(int epochs) {
    for (int epoch = 1; epoch <= epochs; epoch++) {
      runEpoch(epoch);
      run.monitor().progress("epochs", epoch, epochs);
    }
    return new Result(weights, epochs, Double.NaN, Optional.empty());
  }

  Result trainUntilWorse(Training.Split split) {
    Training.Labelled heldOut = split.heldOut();
    Rows rows = heldOut.rows().withConstant();
    List<Double> merits = new ArrayList<>();
    float[] kept = weights.data().clone();
    int best = 0;
    for (int epoch = 1; epoch <= schedule.mostEpochs(); epoch++) {
      runEpoch(epoch);
      if (epoch % schedule.interval() == 0) {
        FloatBlock margins = Linear.times(rows, weights, run.threads());
        merits.add(
            merit(margins, heldOut.labels())
                - loss.misfit(margins, heldOut.labels(), split.isTruth()));
        if (merits.get(merits.size() - 1) >= merits.get(best)) {
          best = merits.size() - 1;
          System.arraycopy(weights.data(), 0, kept, 0, kept.length);
        } else if (merits.size() - 1 - best >= schedule.patience()) {
          break;
        }
      }
      run.monitor().progress("epochs", epoch, schedule.mostEpochs());
    }
    run.monitor().progress("epochs", schedule.mostEpochs(), schedule.mostEpochs());
    Curve curve =
        new Curve(
            "held-out merit",
            "epoch",
            IntStream.rangeClosed(1, merits.size())
                .mapToDouble(look -> (double) look * schedule.interval())
                .toArray(),
            merits.stream().mapToDouble(Double::doubleValue).toArray());
    return new Result(
        FloatBlock.of(kept, weights.rows(), weights.columns()),
        (best + 1) * schedule.interval(),
        merits.get(best),
        Optional.of(curve));
  }

  private void runEpoch(int epoch) {
    Rng rng = Rng.of(run.seed(), "epoch", epoch);
    int batches = (x.count() + schedule.batchSize() - 1) / schedule.batchSize();
    for (int steps = 0; steps < LEAST_STEPS_PER_EPOCH; steps += batches) {
      int[] order = rng.permutation(x.count());
      for (long batch = 0; batch < batches; batch++) {
        int from = (int) (batch * order.length / batches);
        step(Arrays.copyOfRange(order, from, (int) ((batch + 1) * order.length / batches)), rng);
      }
    }
  }

  private void step(int[] positions, Rng rng) {
    Rows rows = x.select(positions);
    FloatBlock margins = Linear.times(rows, weights, run.threads());
    FloatBlock slopes = loss.slopes(new Batch(rows, positions, weights, margins), rng);
    Arrays.fill(gradient.data(), 0);
    rows.transposeMultiplyAdd(slopes, gradient, run.threads());
    optimiser.step(weights.data(), gradient.data(), 1f / positions.length);
  }

  /** Average precision minus ranking loss: one watches the top of a ranking, one its depth. */
  private static double merit(FloatBlock margins, LabelSets truth) {
    double sum = 0;
    int rows = 0;
    for (int row = 0; row < truth.rows(); row++) {
      int[] wanted = truth.row(row);
      rows += wanted.length > 0 ? 1 : 0;
      for (int label : wanted) {
        float own = margins.get(row, label);
        double above = 0;
        double wantedAbove = 0;
        for (int other = 0; other < truth.labels(); other++) {
          above += margins.get(row, other) < own ? 0 : 1;
        }
        for (int other : wanted) {
          wantedAbove += margins.get(row, other) < own ? 0 : 1;
        }
        double disorder = (above - wantedAbove) / Math.max(1, truth.labels() - wanted.length);
        sum += (wantedAbove / above - disorder) / wanted.length;
      }
    }
    return sum / Math.max(1, rows);
  }
}
