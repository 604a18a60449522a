package org.latens.labels.internal.methods.auto;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.latens.core.Run;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.TrainingLoop;
import org.latens.labels.internal.data.Holdout;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.model.Curve;
import org.latens.labels.internal.model.MeanScorer;
import org.latens.labels.internal.model.Scorer;

/**
 * One dropout network for each fold, with weights averaged over training. All stop together, at the
 * round with the least held-out loss, and their mean scores new rows.
 */
final class NetworkMember {
  static final String NAME = "network";

  private static final int STEPS_PER_ROUND = 64;
  private static final int MOST_ROWS_PER_ROUND = 150_000;
  private static final int MOST_ROUNDS = 40;
  private static final int PATIENCE = 3;

  /** More held-out rows than this in each fold would not change the round at which all stop. */
  private static final int MOST_WATCHED_ROWS = 15_000;

  /** A round counts as progress if it adds this share to all that has been gained so far. */
  private static final double LEAST_GAIN = 0.002;

  private final Rows rows;
  private final Targets targets;
  private final Holdout holdout;
  private final DropoutTrainer.Recipe recipe;
  private final List<FoldNetwork> folds;

  private final class FoldNetwork {
    final int[] training;
    final int[] watched;
    final Rng rng;
    final DropoutNetwork current;
    final DropoutNetwork average;
    final DropoutNetwork best;
    final DropoutTrainer trainer;
    int position;

    FoldNetwork(int fold, int units, long seed) {
      training = holdout.training(fold);
      int[] heldOut = holdout.heldOut(fold);
      watched = new int[Math.min(heldOut.length, MOST_WATCHED_ROWS)];
      Arrays.setAll(watched, i -> heldOut[(int) ((long) i * heldOut.length / watched.length)]);
      rng = Rng.of(seed, "order");
      double[] baseRates = targets.selectRows(training).means();
      current = DropoutNetwork.initial(rows.columns(), units, baseRates, recipe.rowLength(), seed);
      average = current.copy();
      best = current.copy();
      trainer = new DropoutTrainer(current, recipe, seed);
    }

    void train(int rowCount, int round) {
      for (int left = rowCount; left > 0; ) {
        if (position == 0) {
          rng.shuffle(training);
        }
        int count = Math.min(left, training.length - position);
        trainer.train(rows, targets, Arrays.copyOfRange(training, position, position + count));
        position = (position + count) % training.length;
        left -= count;
      }
      // Later rounds weigh more, so the average forgets the start without a decay to tune.
      average.moveTowards(current, 3f / (round + 3));
    }

    double heldOutLoss() {
      FloatBlock scores = average.scorer().score(rows.select(watched), 1);
      double loss = 0;
      for (int i = 0; i < watched.length; i++) {
        targets.addTo(watched[i], -1, scores.data(), scores.index(i, 0));
      }
      for (float error : scores.data()) {
        loss += error * error;
      }
      return loss;
    }
  }

  NetworkMember(Rows rows, Targets targets, Holdout holdout, int units, Run run) {
    this.rows = rows;
    this.targets = targets;
    this.holdout = holdout;
    this.recipe = DropoutTrainer.Recipe.of(rows, rows.count());
    this.folds =
        Parallel.map(
            run.threads(),
            holdout.folds(),
            fold -> new FoldNetwork(fold, units, Rng.derive(run.seed(), NAME, fold)));
  }

  /** Trains for exactly {@code epochs} if they are given. */
  Member fit(OptionalInt epochs, Run run) {
    int perEpoch = folds.get(0).training.length;
    int perRound = epochs.isPresent() ? perEpoch : rowsPerRound(perEpoch);

    double start = heldOutLoss(run);
    TrainingLoop.Gain gain =
        (loss, least) -> epochs.isPresent() || least - loss > LEAST_GAIN * (start - least);
    TrainingLoop.Result<List<Scorer>> best =
        new TrainingLoop("training networks", 0, epochs.orElse(MOST_ROUNDS), PATIENCE, gain)
            .run(
                new TrainingLoop.Round<>(0, start, this::keep),
                round -> {
                  Parallel.forEach(
                      run.threads(),
                      folds.size(),
                      fold -> {
                        FoldNetwork network = folds.get(fold);
                        network.train(
                            epochs.isPresent() ? network.training.length : perRound, round);
                      });
                  return new TrainingLoop.Round<>(
                      (round + 1) * ((double) perRound / perEpoch), heldOutLoss(run), this::keep);
                },
                run.monitor());
    List<Scorer> networks = best.state();
    List<FloatBlock> scores =
        Parallel.map(
            run.threads(),
            folds.size(),
            fold -> networks.get(fold).score(rows.select(holdout.heldOut(fold)), 1));
    return new Member(
        NAME,
        MeanScorer.of(networks),
        holdout.gather(scores),
        Map.of("epochs", best.position()),
        List.of(Curve.of("network's held-out squared error", "epoch", best)));
  }

  /** Overwrites the kept weights, so that only one copy of them is ever held. */
  private List<Scorer> keep() {
    folds.forEach(fold -> fold.best.moveTowards(fold.average, 1));
    return folds.stream().map(fold -> fold.best.scorer()).toList();
  }

  private int rowsPerRound(int perEpoch) {
    int wanted = Math.max(perEpoch, Math.min(STEPS_PER_ROUND * recipe.batchSize(), 8 * perEpoch));
    return Math.min(wanted, MOST_ROWS_PER_ROUND);
  }

  private double heldOutLoss(Run run) {
    double sum = 0;
    for (double loss : Parallel.map(run.threads(), folds.size(), k -> folds.get(k).heldOutLoss())) {
      sum += loss;
    }
    return sum / folds.stream().mapToInt(fold -> fold.watched.length).sum() / targets.labels();
  }
}
