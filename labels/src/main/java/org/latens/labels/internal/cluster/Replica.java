package org.latens.labels.internal.cluster;

import java.util.Arrays;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.methods.Rounds;

/** One model in training, as the driver keeps it between rounds. */
final class Replica {
  /** The fold that it does not train on. */
  final int fold;

  final float[][] state;

  /** The scorer's weights, averaged over rounds. */
  final float[][] average;

  /** That average at the best round so far. */
  float[][] best;

  Replica(Rounds rounds, int fold, long seed) {
    this.fold = fold;
    // The first weights settle what the data leaves open, such as which of two labels with the same
    // candidates ranks first. So the model of all rows starts from the seed itself, as on one
    // machine.
    this.state = rounds.start(fold == Folds.NONE ? seed : Rng.derive(seed, "replica", fold));
    this.average = copy(Arrays.copyOf(state, rounds.scorerArrays()));
    this.best = copy(average);
  }

  /** Later rounds weigh more, so the average forgets the start without a decay to tune. */
  void advance(Update update, int weightArrays, int round) {
    update.applyTo(state, weightArrays);
    float share = 3f / (round + 3);
    for (int k = 0; k < average.length; k++) {
      for (int i = 0; i < average[k].length; i++) {
        average[k][i] += share * (state[k][i] - average[k][i]);
      }
    }
  }

  void keepAsBest() {
    best = copy(average);
  }

  double bytes() {
    return Float.BYTES * Arrays.stream(state).mapToDouble(array -> array.length).sum();
  }

  private static float[][] copy(float[][] arrays) {
    return Arrays.stream(arrays).map(float[]::clone).toArray(float[][]::new);
  }
}
