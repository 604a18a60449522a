package org.latens.labels.study;

import java.util.Arrays;
import org.latens.core.internal.Names;

/** How metrics treat ties, rows with no or all labels, and labels that never occur. */
public enum Convention {
  /**
   * That of the PARD study, with tied labels put in the worst order. Coverage is (mean deepest rank
   * - 1) / labels. Average precision leaves out empty rows, ranking loss empty and full rows, and
   * the F1 means whatever is 0 / 0.
   */
  PAPER("paper"),
  /**
   * That of scikit-learn. Coverage is the mean deepest rank. Empty and full rows count as perfectly
   * ranked, and an F1 of 0 / 0 counts as 0.
   */
  SKLEARN("sklearn");

  private final String key;

  Convention(String key) {
    this.key = key;
  }

  /** The convention with this {@link #key()}. */
  public static Convention named(String key) {
    return values()[
        Names.require("convention", key, Arrays.stream(values()).map(Convention::key).toList())];
  }

  /** The name in files and options. */
  public String key() {
    return key;
  }
}
