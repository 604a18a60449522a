package org.latens.labels.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;

class ThresholdsTest {
  @Test
  void oneLabelsCutHasTheBestF1EvenAmongTies() {
    for (int seed = 0; seed < 20; seed++) {
      Rng rng = Rng.of(seed, "cuts");
      FloatBlock scores = FloatBlock.zeros(40, 1);
      FloatBlock truth = FloatBlock.zeros(40, 1);
      for (int row = 0; row < 40; row++) {
        scores.set(row, 0, (1 + rng.nextInt(8)) / 8f);
        truth.set(row, 0, rng.nextDouble() < scores.get(row, 0) ? 1 : 0);
      }
      double best =
          IntStream.rangeClosed(1, 8)
              .mapToDouble(k -> f1(scores, truth, k / 8.0))
              .max()
              .orElseThrow();
      assertThat(f1(scores, truth, Thresholds.tune(scores, truth)[0]))
          .isCloseTo(best, within(1e-12));
    }
  }

  @Test
  void aLabelWithoutPositivesTakesTheSharedCut() {
    FloatBlock scores = FloatBlock.of(new float[] {0.75f, 0.125f, 0.25f, 0.125f}, 2, 2);
    FloatBlock truth = FloatBlock.of(new float[] {0, 0, 1, 0}, 2, 2);
    assertThat(Thresholds.tune(scores, truth)[1]).isEqualTo(0.1875);
  }

  private static double f1(FloatBlock scores, FloatBlock truth, double cut) {
    double hits = 0;
    double sizes = 0;
    for (int row = 0; row < scores.rows(); row++) {
      int on = scores.get(row, 0) >= cut ? 1 : 0;
      hits += on * truth.get(row, 0);
      sizes += on + truth.get(row, 0);
    }
    return 2 * hits / sizes;
  }
}
