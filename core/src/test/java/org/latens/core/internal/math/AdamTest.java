package org.latens.core.internal.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.latens.core.internal.Rng;

class AdamTest {
  private static final int WIDTH = 19;

  @Test
  void followsThePublishedRule() {
    Rng rng = Rng.of(1, "adam");
    Weights weights = new Weights(1, WIDTH, false, 1, rng);
    double[] expected = new double[WIDTH];
    Arrays.setAll(expected, i -> weights.values().get(0, i));
    double[] m = new double[WIDTH];
    double[] v = new double[WIDTH];
    for (int step = 1; step <= 30; step++) {
      float[] gradient = new float[WIDTH];
      for (int i = 0; i < WIDTH; i++) {
        gradient[i] = (float) rng.nextGaussian();
        double g = gradient[i] + 0.3 * expected[i];
        m[i] = 0.9 * m[i] + 0.1 * g;
        v[i] = 0.999 * v[i] + 0.001 * g * g;
        double spread = Math.sqrt(v[i] / (1 - Math.pow(0.999, step)));
        expected[i] -= 0.01 * m[i] / (1 - Math.pow(0.9, step)) / (spread + 1e-8);
      }
      new Adam(step, 0.01, 0.3).update(weights, 0, 1, gradient);
    }
    for (int i = 0; i < WIDTH; i++) {
      assertThat((double) weights.values().get(0, i)).isCloseTo(expected[i], within(1e-5));
    }
  }

  /** A pull of 1 at every fourth step balances a penalty of w / 2 at every step where w = 1/2. */
  @Test
  void aRarelyTouchedRowPaysTheWholePenaltyAndOthersStayPut() {
    Weights weights = new Weights(2, 1, false, 1, Rng.of(1, "adam"));
    float untouched = weights.values().get(0, 0);
    for (int step = 4; step <= 8000; step += 4) {
      new Adam(step, 0.01, 0.5).update(weights, 1, 1, new float[] {-1});
    }
    assertThat(weights.values().get(1, 0)).isCloseTo(0.5f, within(1e-3f));
    assertThat(weights.values().get(0, 0)).isEqualTo(untouched);
  }

  @Test
  void nothingDecaysIntoTheSubnormalRange() {
    Weights weights = new Weights(1, WIDTH, false, 0.01, Rng.of(1, "adam"));
    int subnormal = 0;
    for (int step = 1; step <= 3000; step++) {
      new Adam(step, 1e-3, 1e-4).update(weights, 0, 1, new float[WIDTH]);
      for (float[] values :
          new float[][] {weights.values().data(), weights.means, weights.squares}) {
        for (float value : values) {
          subnormal += value != 0 && Math.abs(value) < Float.MIN_NORMAL ? 1 : 0;
        }
      }
    }
    assertThat(subnormal).isZero();
    assertThat(weights.values().data()).containsExactly(new float[WIDTH], within(1e-9f));
  }
}
