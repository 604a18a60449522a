package org.latens.encoder.internal;

import java.io.IOException;

/** A step from one sentence vector to the next. */
interface Layer {
  float[] apply(float[] vector) throws IOException;

  /** Scales a vector to length 1. */
  static float[] normalise(float[] vector) {
    double squares = 0;
    for (float value : vector) {
      squares += (double) value * value;
    }
    double length = Math.max(Math.sqrt(squares), 1e-12);
    float[] unit = new float[vector.length];
    for (int i = 0; i < unit.length; i++) {
      unit[i] = (float) (vector[i] / length);
    }
    return unit;
  }
}
