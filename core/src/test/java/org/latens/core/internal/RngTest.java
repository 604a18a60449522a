package org.latens.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RngTest {
  @Test
  void itsStreamIsSplitMix64AsTheJdkHasIt() {
    Rng ours = Rng.of(7, "fold", 3);
    SplittableRandom theirs = new SplittableRandom(Rng.derive(7, "fold", 3));
    for (int draw = 0; draw < 100; draw++) {
      assertThat(ours.nextLong()).isEqualTo(theirs.nextLong());
    }
  }

  @Test
  void drawsHaveTheRightMoments() {
    Rng rng = Rng.of(1, "moments");
    int draws = 100_000;
    double squares = 0;
    int[] counts = new int[5];
    for (int draw = 0; draw < draws; draw++) {
      squares += Math.pow(rng.nextGaussian(), 2);
      counts[rng.nextInt(5)]++;
    }
    assertThat(squares / draws).isCloseTo(1, within(0.02));
    for (int count : counts) {
      assertThat(count).isCloseTo(draws / 5, within(500));
    }
  }
}
