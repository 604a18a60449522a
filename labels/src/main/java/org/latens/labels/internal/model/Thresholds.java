package org.latens.labels.internal.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Blocks;

/** Cuts that turn scores into tags. */
public final class Thresholds {
  /** A label with this many held-out positives lies halfway between its own cut and the shared. */
  private static final double PRIOR_POSITIVES = 20;

  private Thresholds() {}

  /** As {@link #tune(FloatBlock, FloatBlock)}, with certain labels. */
  public static double[] tune(FloatBlock scores, LabelSets labels) {
    return tune(scores, Blocks.indicators(labels));
  }

  /**
   * Each label's cut with the best F1 on held-out rows, drawn towards the best cut for all labels
   * together, since a few positives place it poorly.
   *
   * @param truth the probability that each cell is true
   */
  public static double[] tune(FloatBlock scores, FloatBlock truth) {
    double shared = best(scores, truth).cut();
    double[] cuts = new double[scores.columns()];
    for (int label = 0; label < cuts.length; label++) {
      Best own = best(scores.columnRange(label, 1), truth.columnRange(label, 1));
      double trust = own.positives() / (own.positives() + PRIOR_POSITIVES);
      cuts[label] = trust * own.cut() + (1 - trust) * shared;
    }
    return cuts;
  }

  /** For each row, the labels whose scores reach their cuts. */
  public static LabelSets apply(Matrix scores, double[] cuts, List<String> labels) {
    Arguments.sameCount("columns of scores", scores.columns(), cuts.length);
    int[][] sets = new int[scores.rows()][];
    Arrays.setAll(
        sets,
        row ->
            IntStream.range(0, cuts.length).filter(k -> scores.get(row, k) >= cuts[k]).toArray());
    return LabelSets.ofIndices(labels, sets);
  }

  private record Best(double cut, double positives) {}

  private static Best best(FloatBlock scores, FloatBlock truth) {
    // Floats from 0 to 1 sort as their bits do, so one long carries a score and its truth.
    long[] cells = new long[scores.rows() * scores.columns()];
    double positives = 0;
    for (int row = 0, cell = 0; row < scores.rows(); row++) {
      for (int label = 0; label < scores.columns(); label++) {
        positives += truth.get(row, label);
        cells[cell++] = bits(scores.get(row, label)) << 32 | bits(truth.get(row, label));
      }
    }
    Arrays.sort(cells);
    double hits = 0;
    double bestF1 = 0;
    double cut = 0.5;
    for (int cell = cells.length - 1; cell >= 0; cell--) {
      hits += Float.intBitsToFloat((int) cells[cell]);
      double score = Float.intBitsToFloat((int) (cells[cell] >> 32));
      double next = cell == 0 ? 0 : Float.intBitsToFloat((int) (cells[cell - 1] >> 32));
      double f1 = 2 * hits / (positives + cells.length - cell);
      if (next < score && f1 > bestF1) {
        bestF1 = f1;
        cut = (score + next) / 2;
      }
    }
    return new Best(cut, positives);
  }

  private static long bits(float value) {
    return Float.floatToIntBits(Math.max(0f, value));
  }
}
