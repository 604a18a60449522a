package org.latens.core;

import org.latens.core.internal.Arguments;

/** Rows with candidate tags, some of which may be false. It never holds the true labels. */
public final class TaggedData {
  private final Features features;
  private final LabelSets candidates;

  private TaggedData(Features features, LabelSets candidates) {
    Arguments.sameCount("rows of candidates", candidates.rows(), features.rows());
    this.features = features;
    this.candidates = candidates;
  }

  public static TaggedData of(Features features, LabelSets candidates) {
    return new TaggedData(features, candidates);
  }

  public Features features() {
    return features;
  }

  public LabelSets candidates() {
    return candidates;
  }

  public int rows() {
    return features.rows();
  }

  /** The given rows, in the given order. */
  public TaggedData selectRows(int[] rows) {
    return new TaggedData(features.selectRows(rows), candidates.selectRows(rows));
  }
}
