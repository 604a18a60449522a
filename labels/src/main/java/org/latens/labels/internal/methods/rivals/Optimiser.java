package org.latens.labels.internal.methods.rivals;

/** A rule that moves weights against a gradient, with weight decay added to that gradient. */
interface Optimiser {
  /** Adding this and taking it away again flushes subnormal numbers, which are slow, to 0. */
  float FLUSH = 1e-20f;

  /** Takes one step along {@code scale} times the gradient. */
  void step(float[] weights, float[] gradient, float scale);

  /** Stochastic gradient descent with momentum 0.9, for this many weights. */
  static Optimiser momentum(int size, float rate, float decay) {
    float[] velocity = new float[size];
    return (weights, gradient, scale) -> {
      for (int i = 0; i < weights.length; i++) {
        velocity[i] = 0.9f * velocity[i] + scale * gradient[i] + decay * weights[i] + FLUSH - FLUSH;
        weights[i] -= rate * velocity[i];
      }
    };
  }

  /** Adam (Kingma and Ba, 2015) with its usual constants, for this many weights. */
  static Optimiser adam(int size, float rate, float decay) {
    float[] mean = new float[size];
    float[] square = new float[size];
    return new Optimiser() {
      private double meanBias = 1;
      private double squareBias = 1;

      @Override
      public void step(float[] weights, float[] gradient, float scale) {
        meanBias *= 0.9;
        squareBias *= 0.999;
        float length = (float) (rate * Math.sqrt(1 - squareBias) / (1 - meanBias));
        for (int i = 0; i < weights.length; i++) {
          float slope = scale * gradient[i] + decay * weights[i];
          mean[i] = 0.9f * mean[i] + 0.1f * slope + FLUSH - FLUSH;
          square[i] = 0.999f * square[i] + 0.001f * slope * slope + FLUSH;
          weights[i] -= length * mean[i] / ((float) Math.sqrt(square[i]) + 1e-8f);
        }
      }
    };
  }
}
