package org.latens.labels.internal.noise;

import java.util.Arrays;
import java.util.List;
import org.latens.labels.internal.data.Tags;
import org.latens.labels.internal.data.Targets;

/**
 * Who gave which tags.
 *
 * @param byRow each row's ratings
 */
public record Votes(List<String> annotators, List<List<Rating>> byRow) {
  /** One annotator's tags for one row. The labels ascend. */
  public static final class Rating {
    private final int annotator;
    private final int[] labels;

    public Rating(int annotator, int[] labels) {
      this.annotator = annotator;
      this.labels = labels;
    }

    public int annotator() {
      return annotator;
    }

    public boolean has(int label) {
      return Arrays.binarySearch(labels, label) >= 0;
    }
  }

  /** For each tag, the share of its row's ratings that gave it. */
  Targets shares(Tags tags) {
    float[][] shares = new float[tags.rows()][];
    for (int row = 0; row < shares.length; row++) {
      int[] labels = tags.candidates(row);
      shares[row] = new float[labels.length];
      for (Rating rating : byRow.get(row)) {
        for (int tag = 0; tag < labels.length; tag++) {
          shares[row][tag] += rating.has(labels[tag]) ? 1f / byRow.get(row).size() : 0;
        }
      }
    }
    return new Targets(tags, shares);
  }
}
