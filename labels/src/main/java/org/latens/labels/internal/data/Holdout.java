package org.latens.labels.internal.data;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;

/** Disjoint folds of rows, each to be scored by a model that is trained on all the other rows. */
public final class Holdout {
  private static final int FOLDS = 5;

  /** Beyond this many rows, fewer models and a share of the rows give evidence enough. */
  private static final int MANY_ROWS = 50_000;

  private static final int FOLDS_OF_MANY_ROWS = 2;
  private static final int MOST_SAMPLED_ROWS = 30_000;

  private final int rowCount;
  private final int[][] folds;
  private final int[] rows;

  private Holdout(Groups groups, int heldOutCount, int foldCount, long seed) {
    rowCount = groups.rows();
    folds =
        groups
            .splittable()
            .deal(heldOutCount, Math.min(foldCount, heldOutCount), Rng.of(seed, "holdout"));
    rows = Arrays.stream(folds).flatMapToInt(Arrays::stream).sorted().toArray();
  }

  /** Holds out every row once, together with the rest of its group. */
  public static Holdout everyRow(Groups groups, long seed) {
    int rows = groups.rows();
    return new Holdout(groups, rows, rows > MANY_ROWS ? 2 * FOLDS_OF_MANY_ROWS : FOLDS, seed);
  }

  /** Holds out enough rows to choose and calibrate a model: all of them, unless there are many. */
  public static Holdout enoughRows(Groups groups, long seed) {
    int rows = groups.rows();
    return rows > MANY_ROWS
        ? new Holdout(groups, Math.min(MOST_SAMPLED_ROWS, rows / 5), FOLDS_OF_MANY_ROWS, seed)
        : everyRow(groups, seed);
  }

  public int folds() {
    return folds.length;
  }

  /** The rows of all folds, in ascending order, to read only. */
  public int[] rows() {
    return rows;
  }

  /** One fold's rows, in ascending order, to read only. */
  public int[] heldOut(int fold) {
    return folds[fold];
  }

  /** The rows outside a fold. A single row has none to spare, and stands in for them. */
  public int[] training(int fold) {
    return IntStream.range(0, rowCount)
        .filter(row -> rowCount == 1 || Arrays.binarySearch(folds[fold], row) < 0)
        .toArray();
  }

  /** Puts the folds' scores in the order of {@link #rows()}. */
  public float[][] gather(List<FloatBlock> scoresByFold) {
    float[][] scores = new float[rows.length][];
    for (int fold = 0; fold < folds.length; fold++) {
      FloatBlock block = scoresByFold.get(fold);
      for (int i = 0; i < folds[fold].length; i++) {
        scores[Arrays.binarySearch(rows, folds[fold][i])] = row(block, i);
      }
    }
    return scores;
  }

  /** A copy of one row of a block that is stored row by row. */
  public static float[] row(FloatBlock block, int row) {
    return Arrays.copyOfRange(block.data(), block.index(row, 0), block.index(row, block.columns()));
  }
}
