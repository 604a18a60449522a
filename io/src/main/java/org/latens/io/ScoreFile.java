package org.latens.io;

import java.util.List;
import org.latens.core.Features;
import org.latens.core.Matrix;

/** A score for each row and label, as {@code labels predict} writes them. Immutable. */
public final class ScoreFile {
  private final Features columns;

  ScoreFile(Features columns) {
    this.columns = columns;
  }

  /** The file's ids, or row numbers from 1 if it has none. */
  public List<String> ids() {
    return columns.ids();
  }

  public List<String> labels() {
    return columns.numericNames();
  }

  /** Rows by labels, with no missing value. */
  public Matrix scores() {
    return columns.numeric();
  }

  Features columns() {
    return columns;
  }
}
