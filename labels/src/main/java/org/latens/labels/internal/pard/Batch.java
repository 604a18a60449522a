package org.latens.labels.internal.pard;

import java.util.Arrays;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.Rows;
import org.latens.labels.internal.Training;
import org.latens.labels.internal.neural.Input;

/** The rows of one step, with a slot for each of their candidates. */
final class Batch {
  final Input features;

  /** s, as sparse rows. */
  final Rows candidates;

  /** The relaxed sample c of the true labels, which is 0 outside the candidates. */
  final Rows sample;

  /** Whether a candidate is known to be true. */
  final boolean[][] confirmed;

  /** The logistic noise logit(u) of each candidate's sample. */
  final float[][] noise;

  final long seed;

  Batch(Training training, int[] rows, long seed) {
    int[][] sets = new int[rows.length][];
    float[][] ones = new float[rows.length][];
    float[][] slots = new float[rows.length][];
    this.confirmed = new boolean[rows.length][];
    this.noise = new float[rows.length][];
    Rng rng = Rng.of(seed, "relaxed sample");
    for (int i = 0; i < rows.length; i++) {
      sets[i] = training.candidates().row(rows[i]);
      int size = sets[i].length;
      ones[i] = new float[size];
      Arrays.fill(ones[i], 1);
      slots[i] = new float[size];
      confirmed[i] = new boolean[size];
      noise[i] = new float[size];
      for (int k = 0; k < size; k++) {
        confirmed[i][k] = training.verified().yes().contains(rows[i], sets[i][k]);
        double uniform = rng.nextDouble();
        noise[i][k] = (float) StrictMath.log(uniform / (1 - uniform));
      }
    }
    this.features = Input.of(training.rows().select(rows));
    this.candidates = Rows.sparse(training.labels(), sets, ones);
    this.sample = Rows.sparse(training.labels(), sets, slots);
    this.seed = seed;
  }

  int rows() {
    return candidates.count();
  }
}
