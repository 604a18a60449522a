package org.latens.labels.internal.cluster;

import java.io.Serializable;

/**
 * How rows are dealt out. It follows from the data and never from the cluster, so a seed gives the
 * same model on any number of executors.
 *
 * @param shards how many blocks are trained on at once
 * @param blockRows the most rows that one task should hold, in a block or in the sample
 */
public record Layout(long rows, int shards, int blockRows) implements Serializable {
  private static final int MOST_BLOCK_ROWS = 50_000;
  private static final int LEAST_BLOCK_ROWS = 1000;

  /** Of features, and likewise of scores. */
  private static final double MOST_BLOCK_VALUES = 8e6;

  private static final int ROWS_PER_SHARD = 50_000;
  private static final int LEAST_ROWS_TO_SHARE = 2000;
  private static final int MOST_AUTOMATIC_SHARDS = 64;

  /** Chooses the number of shards if it is 0. */
  public static Layout of(long rows, double entriesPerRow, int labels, int shards) {
    double affordable = MOST_BLOCK_VALUES / Math.max(entriesPerRow, labels);
    long automatic =
        rows < LEAST_ROWS_TO_SHARE
            ? 1
            : Math.max(2, Math.min(MOST_AUTOMATIC_SHARDS, rows / ROWS_PER_SHARD));
    return new Layout(
        rows,
        (int) (shards == 0 ? automatic : Math.min(shards, rows)),
        (int) Math.max(LEAST_BLOCK_ROWS, Math.min(MOST_BLOCK_ROWS, affordable)));
  }

  /** The share of the rows that are in the sample. */
  double sampleShare() {
    return Math.min(1, (double) blockRows / rows);
  }

  public boolean samples(long key) {
    return Folds.draw(key) < sampleShare();
  }

  /** How many rounds it takes to train on every block once. */
  public int roundsPerEpoch() {
    return (fewestBlocks() + shards - 1) / shards;
  }

  public int blocks() {
    return shards * roundsPerEpoch();
  }

  public int fewestBlocks() {
    return Math.toIntExact((rows + blockRows - 1) / blockRows);
  }
}
