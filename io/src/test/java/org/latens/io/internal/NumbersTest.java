package org.latens.io.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumbersTest {
  private static void check(String text) {
    if (Double.compare(Numbers.parse(text, '.'), Double.parseDouble(text)) != 0) {
      assertThat(Numbers.parse(text, '.')).as(text).isEqualTo(Double.valueOf(text));
    }
  }

  @Test
  void givesTheSameBitsAsTheJdk() {
    Random random = new Random(1);
    for (int trial = 0; trial < 100_000; trial++) {
      check(Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20)));
      check(
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(60), random.nextInt(50) - 25)
              .toString());
      // Exactly between two doubles.
      check(((1L << 52) + (random.nextLong() >>> 12)) + ".5");
    }
    List.of(
            "-0",
            "+.5",
            "5.",
            "1E400",
            "4.9e-324",
            "9007199254740993",
            "123456789012345678901234567890",
            "0.000000000000000000000000001")
        .forEach(NumbersTest::check);
  }

  @Test
  void takesNothingElse() {
    for (String text :
        List.of(
            "", "-", ".", "e5", "1e", "1e+", "1.2.3", "1,5", "0x10", "1d", "1f", "NaN", "1 2",
            "--1")) {
      assertThat(Numbers.parse(text, '.')).as(text).isNaN();
    }
    assertThat(Numbers.parse("-1,5e1", ',')).isEqualTo(-15);
  }
}
