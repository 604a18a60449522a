package org.latens.io.internal;

import java.util.List;

/** The tags that one annotator gave one row. */
public record Rating(String id, String annotator, List<String> tags) {
  /** The same rating of the row with another id. */
  public Rating of(String row) {
    return new Rating(row, annotator, tags);
  }
}
