package org.latens.core;

import java.util.Optional;
import org.latens.core.internal.Arguments;

/** Rows with candidate tags, some of which may be false. It never holds the true labels. */
public final class TaggedData {
  private final Features features;
  private final LabelSets candidates;
  private final Optional<Column.Text> groups;

  private TaggedData(Features features, LabelSets candidates, Optional<Column.Text> groups) {
    Arguments.sameCount("rows of candidates", candidates.rows(), features.rows());
    this.features = features;
    this.candidates = candidates;
    this.groups = groups;
  }

  public static TaggedData of(Features features, LabelSets candidates) {
    return new TaggedData(features, candidates, Optional.empty());
  }

  /**
   * Rows with the same value, such as those of one patient or document, are held out together. A
   * row without a value stands alone.
   */
  public TaggedData withGroups(Column.Text column) {
    Arguments.sameCount("rows of groups", column.rows(), rows());
    return new TaggedData(features, candidates, Optional.of(column));
  }

  /** The same rows and groups with other candidates. */
  public TaggedData withCandidates(LabelSets other) {
    return new TaggedData(features, other, groups);
  }

  /** The same candidates and groups with other features. */
  public TaggedData withFeatures(Features other) {
    return new TaggedData(other, candidates, groups);
  }

  public Optional<Column.Text> groups() {
    return groups;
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
    return new TaggedData(
        features.selectRows(rows),
        candidates.selectRows(rows),
        groups.map(column -> column.selectRows(rows)));
  }
}
