package org.latens.labels.internal.model;

import org.latens.core.internal.kernel.FloatKernels;

/** An increasing map from margins to scores between 0 and 1. */
public enum Link {
  /** 1 / (1 + exp(-m)). */
  LOGISTIC,

  /**
   * For least squares on 0/1 targets: m itself between {@link #EDGE} and 1 - EDGE, and beyond them
   * hyperbolas of the same slope. Clipping would instead tie the labels that fall outside.
   */
  SOFT_CLIP;

  public static final float EDGE = 0.02f;

  /** Replaces the first margins by their scores. */
  public void apply(float[] values, int length) {
    if (this == SOFT_CLIP) {
      for (int i = 0; i < length; i++) {
        values[i] = softClip(values[i]);
      }
      return;
    }
    for (int i = 0; i < length; i++) {
      values[i] = -values[i];
    }
    FloatKernels.BEST.exp(values, length);
    for (int i = 0; i < length; i++) {
      values[i] = 1 / (1 + values[i]);
    }
  }

  private static float softClip(float margin) {
    if (margin < EDGE) {
      return EDGE * EDGE / (2 * EDGE - margin);
    }
    return margin > 1 - EDGE ? 1 - EDGE * EDGE / (2 * EDGE - (1 - margin)) : margin;
  }
}
