package org.latens.labels.internal.methods.pard;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.methods.neural.Input;

/** The rows of one step, with a slot for each of their candidates. */
final class Batch {
  final Input features;

  /** The rows from this one on have no candidate, and so need no inference. */
  final int tagged;

  /** The features of the rows before it. */
  final Input taggedFeatures;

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
    int last = rows.length;
    while (last > 0 && sets[last - 1].length == 0) {
      last--;
    }
    this.tagged = last;
    this.taggedFeatures =
        last == rows.length
            ? features
            : Input.of(training.rows().select(Arrays.copyOf(rows, last)));
    this.candidates = Rows.sparse(training.labels(), sets, ones);
    this.sample = Rows.sparse(training.labels(), sets, slots);
    this.seed = seed;
  }

  /** A batch for training, in which the rows without a candidate come last. */
  static Batch taggedFirst(Training training, int[] rows, long seed) {
    IntPredicate empty = row -> training.candidates().size(row) == 0;
    IntStream ordered =
        IntStream.concat(
            Arrays.stream(rows).filter(empty.negate()), Arrays.stream(rows).filter(empty));
    return new Batch(training, ordered.toArray(), seed);
  }

  int rows() {
    return candidates.count();
  }
}
