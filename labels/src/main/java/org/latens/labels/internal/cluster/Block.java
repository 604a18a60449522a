package org.latens.labels.internal.cluster;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.methods.Training;

/** The encoded rows of one partition, which a task holds in memory. There may be none. */
public final class Block {
  private final List<EncodedRow> rows;
  private final Encoding encoding;

  public Block(List<EncodedRow> rows, Encoding encoding) {
    this.rows = rows;
    this.encoding = encoding;
  }

  Encoding encoding() {
    return encoding;
  }

  int size() {
    return rows.size();
  }

  String id(int row) {
    return rows.get(row).id;
  }

  /** The positions of the rows that a fold holds out. */
  int[] positionsIn(Folds folds, int fold) {
    return IntStream.range(0, size()).filter(row -> folds.holds(fold, rows.get(row).key)).toArray();
  }

  /** The rows that a fold holds out. */
  Block in(Folds folds, int fold) {
    return new Block(rows.stream().filter(row -> folds.holds(fold, row.key)).toList(), encoding);
  }

  /** As {@link #in}, but all rows stand in if they are so few that the fold has none. */
  Block inOrAll(Folds folds, int fold) {
    Block heldOut = in(folds, fold);
    return heldOut.size() == 0 ? this : heldOut;
  }

  /** The rows that a fold leaves for training: all of them, for {@link Folds#NONE}. */
  Block outside(Folds folds, int fold) {
    return new Block(rows.stream().filter(row -> !folds.holds(fold, row.key)).toList(), encoding);
  }

  /** At most this many rows. They are a random sample, since rows are in the order of a hash. */
  Block first(int count) {
    return new Block(rows.subList(0, Math.min(count, size())), encoding);
  }

  Rows rows() {
    float[][] values = rows.stream().map(row -> row.values).toArray(float[][]::new);
    if (rows.isEmpty() || rows.get(0).indices == null) {
      return Rows.dense(encoding.columns(), values);
    }
    int[][] indices =
        rows.stream().map(row -> Objects.requireNonNull(row.indices)).toArray(int[][]::new);
    return Rows.sparse(encoding.columns(), indices, values);
  }

  Training training() {
    return encoding.training(rows(), rows.stream().map(row -> row.tags).toList());
  }
}
