package org.latens.labels.internal.data;

import java.util.Arrays;
import java.util.BitSet;
import org.latens.core.LabelSets;

/**
 * A number from 0 to 1 for each candidate tag, and 0 for every other label: what a member learns,
 * or the probability that the tag is true. The arrays are shared and never changed.
 */
public final class Targets {
  private final Tags tags;
  private final float[][] values;

  /** {@code values[row]} runs beside the row's candidates. */
  public Targets(Tags tags, float[][] values) {
    this.tags = tags;
    this.values = values;
  }

  /** 1 for every candidate, whatever its verdict. */
  public static Targets candidates(Tags tags) {
    float[][] ones = new float[tags.rows()][];
    for (int row = 0; row < ones.length; row++) {
      ones[row] = new float[tags.candidates(row).length];
      Arrays.fill(ones[row], 1);
    }
    return new Targets(tags, ones);
  }

  /**
   * These targets with 0 for a label that only one row and its copies have, as given or by these
   * targets. Its weights would be a picture of that row.
   */
  public Targets withoutLoneLabels(LabelSets given, Groups copies) {
    int[] holder = new int[labels()];
    Arrays.fill(holder, -1);
    BitSet lone = new BitSet();
    BitSet witnesses = copies.witnesses();
    for (int row = 0; row < rows(); row++) {
      int[] candidates = tags.candidates(row);
      for (int tag = 0; tag < candidates.length; tag++) {
        int label = candidates[tag];
        if (values[row][tag] <= 0.5 && !given.contains(row, label)) {
          continue;
        }
        if (holder[label] < 0) {
          holder[label] = row;
          lone.set(label);
        } else if (witnesses.get(row) || copies.of(row) != copies.of(holder[label])) {
          lone.clear(label);
        }
      }
    }
    if (lone.isEmpty()) {
      return this;
    }
    float[][] rest = new float[rows()][];
    for (int row = 0; row < rest.length; row++) {
      rest[row] = values[row].clone();
      for (int tag = 0; tag < rest[row].length; tag++) {
        rest[row][tag] *= lone.get(tags.candidates(row)[tag]) ? 0 : 1;
      }
    }
    return new Targets(tags, rest);
  }

  public Tags tags() {
    return tags;
  }

  public int rows() {
    return tags.rows();
  }

  public int labels() {
    return tags.labels();
  }

  public float[] values(int row) {
    return values[row];
  }

  /** Adds {@code scale} times a row's targets to {@code out[from + label]}. */
  public void addTo(int row, float scale, float[] out, int from) {
    int[] candidates = tags.candidates(row);
    for (int tag = 0; tag < candidates.length; tag++) {
      out[from + candidates[tag]] += scale * values[row][tag];
    }
  }

  /** A row's targets for all labels. */
  public float[] dense(int row) {
    float[] dense = new float[labels()];
    addTo(row, 1, dense, 0);
    return dense;
  }

  /** Each label's mean target, kept off 0 and 1. */
  public double[] means() {
    double[] sums = new double[labels()];
    for (int row = 0; row < values.length; row++) {
      for (int tag = 0; tag < values[row].length; tag++) {
        sums[tags.candidates(row)[tag]] += values[row][tag];
      }
    }
    return Arrays.stream(sums).map(sum -> (sum + 0.5) / (rows() + 1)).toArray();
  }

  /** The mean over all candidates, or 1 if there are none. */
  public double mean() {
    double sum = 0;
    long count = 0;
    for (float[] row : values) {
      for (float value : row) {
        sum += value;
        count++;
      }
    }
    return count == 0 ? 1 : sum / count;
  }

  public Targets selectRows(int[] rows) {
    return new Targets(
        tags.selectRows(rows),
        Arrays.stream(rows).mapToObj(row -> values[row]).toArray(float[][]::new));
  }
}
