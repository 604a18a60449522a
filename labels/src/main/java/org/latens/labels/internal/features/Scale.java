package org.latens.labels.internal.features;

/** What each constant of the public {@code Scaling} of the same name asks of a {@link Scaler}. */
public enum Scale {
  STANDARD,
  MIN_MAX,
  UNIT_LENGTH,
  NONE
}
