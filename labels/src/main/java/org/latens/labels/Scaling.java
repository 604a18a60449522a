package org.latens.labels;

/** How numeric features are scaled before learning. Sparse data stays sparse under each. */
public enum Scaling {
  /**
   * Far outliers are clipped. A column that is mostly non-zero gets mean 0 and deviation 1; any
   * other keeps its zeros, and its other values get a mean square of 1. 0/1 columns are unchanged.
   */
  STANDARD,

  /**
   * Each column's training range becomes 0 to 1, as in the PARD study. A mostly zero column with
   * negative values is divided by its range but not shifted.
   */
  MIN_MAX,

  /** sign(x) log(1 + |x|), then each row gets length 1. It suits counts in a common unit. */
  UNIT_LENGTH,

  /** The values as they are. */
  NONE
}
