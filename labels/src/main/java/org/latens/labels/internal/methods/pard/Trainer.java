package org.latens.labels.internal.methods.pard;

import java.util.stream.IntStream;
import org.latens.core.InputException;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.Adam;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.methods.neural.Average;
import org.latens.labels.internal.methods.neural.Batches;
import org.latens.labels.internal.model.Scorer;

/** Trains the three networks together, in place, under one recipe. */
public final class Trainer {
  private static final int STEPS_PER_SNAPSHOT = 8;
  private static final int SNAPSHOTS_AVERAGED = 6;
  private static final int MOST_SNAPSHOTS_PER_EPOCH = 16;

  private final Training training;
  private final Recipe recipe;
  private final Objective objective;
  private final Average average;
  private final Batches batches;
  private final long seed;
  private final int threads;
  private int step;

  public Trainer(Networks networks, Recipe recipe, Training training, long seed, int threads) {
    this.training = training;
    this.recipe = recipe;
    this.objective = new Objective(networks, recipe, Recipe.BATCH_ROWS);
    this.average = new Average(networks.predictor(), SNAPSHOTS_AVERAGED);
    this.batches = new Batches(training.count(), Recipe.BATCH_ROWS, seed);
    this.seed = seed;
    this.threads = threads;
  }

  /** Goes on from networks that have already taken this many steps. */
  void resumeAfter(int steps) {
    step = steps;
  }

  public int stepsPerEpoch() {
    return batches.perEpoch();
  }

  /** One pass over the rows. Returns their mean loss, each taken just before its step. */
  public double epoch() {
    int interval = Math.max(STEPS_PER_SNAPSHOT, stepsPerEpoch() / MOST_SNAPSHOTS_PER_EPOCH);
    double loss = 0;
    for (int left = stepsPerEpoch() - 1; left >= 0; left--) {
      loss += step();
      if (left % interval == 0) {
        average.update();
      }
    }
    if (!Double.isFinite(loss)) {
      throw new InputException(
          "PARD's loss overflowed; scale the features, or lower its rate, alpha or decay");
    }
    return loss / training.count();
  }

  /** One step on the next batch. Returns the sum of its rows' losses. */
  public double step() {
    step++;
    Batch batch = Batch.taggedFirst(training, batches.next(), Rng.derive(seed, "step", step));
    Adam forLarge = new Adam(step, Recipe.RATE, Recipe.DECAY);
    return objective
        .step(batch, forLarge, recipe.predictorStep(step, recipe.alpha()), threads)
        .loss(recipe);
  }

  /** The predictor, averaged over the latest steps of {@link #epoch}. */
  public Scorer predictor() {
    return average.toScorer();
  }

  /** q(y | x, s) for any rows: how probably each candidate is true, and 0 for the other labels. */
  public FloatBlock infer(Training rows) {
    FloatBlock all = FloatBlock.zeros(rows.count(), rows.labels());
    for (int from = 0; from < rows.count(); from += Recipe.BATCH_ROWS) {
      int[] some =
          IntStream.range(from, Math.min(rows.count(), from + Recipe.BATCH_ROWS)).toArray();
      float[] inferred = objective.infer(new Batch(rows, some, seed)).data();
      System.arraycopy(inferred, 0, all.data(), all.index(from, 0), inferred.length);
    }
    return all;
  }
}
