package org.latens.labels;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;

/** Tags in order of probability. It takes 12 bytes a tag, and makes each on request. */
final class RankedTags extends AbstractList<Cleaning.Tag> implements RandomAccess {
  private final Targets posterior;
  private final List<String> ids;
  private final List<String> labels;
  private final int[] rowOfTag;
  private final int[] firstTagOfRow;

  /** A probability's bits above its tag's number, since such floats sort as their bits do. */
  private final long[] order;

  record RankedTag(int row, String id, String label, double probability, Optional<Boolean> verdict)
      implements Cleaning.Tag {}

  RankedTags(Targets posterior, List<String> ids, List<String> labels, boolean highestFirst) {
    this.posterior = posterior;
    this.ids = ids;
    this.labels = labels;
    order = new long[Arrays.stream(posterior.tags().counts()).sum()];
    rowOfTag = new int[order.length];
    firstTagOfRow = new int[posterior.rows()];
    for (int row = 0, number = 0; row < posterior.rows(); row++) {
      firstTagOfRow[row] = number;
      for (float probability : posterior.values(row)) {
        rowOfTag[number] = row;
        long bits = Float.floatToIntBits(probability);
        order[number] = ((highestFirst ? Integer.MAX_VALUE - bits : bits) << 32) | number;
        number++;
      }
    }
    Arrays.sort(order);
  }

  @Override
  public int size() {
    return order.length;
  }

  @Override
  public Cleaning.Tag get(int index) {
    int number = (int) order[index];
    int row = rowOfTag[number];
    int tag = number - firstTagOfRow[row];
    byte verdict = posterior.tags().verdicts(row)[tag];
    return new RankedTag(
        row,
        ids.get(row),
        labels.get(posterior.tags().candidates(row)[tag]),
        posterior.values(row)[tag],
        verdict == Tags.UNCHECKED ? Optional.empty() : Optional.of(verdict == Tags.YES));
  }
}
