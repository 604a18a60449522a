package org.latens.network.internal.posterior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DispersionTest {
  private static final double[] COUNTS = {0, 0, 3, 1, 250, 12, 0, 41, 7, Double.NaN};
  private static final double[] MEANS = {0.5, 4, 1e-3, 2, 90, 30, 9, 20, 8, 5};

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.01, 3, 100})
  void maximisesTheLikelihoodFromAnyStart(double start) {
    double best =
        IntStream.range(-5000, 4600)
            .mapToObj(k -> Math.exp(k / 1000.0))
            .max(Comparator.comparingDouble(DispersionTest::logLikelihood))
            .orElseThrow();
    assertThat(Dispersion.estimate(COUNTS, MEANS, 0, start)).isCloseTo(best, withinPercentage(1));
  }

  @Test
  void isZeroForCountsThatVaryLessThanPoisson() {
    double[] counts = {4, 5, 6, 5};
    assertThat(Dispersion.estimate(counts, new double[] {5, 5, 5, 5}, 1, 2)).isZero();
  }

  @Test
  void growsWithTheCoefficientsThatWereFitted() {
    assertThat(Dispersion.estimate(COUNTS, MEANS, 3, 0))
        .isGreaterThan(1.2 * Dispersion.estimate(COUNTS, MEANS, 0, 0));
  }

  private static double logLikelihood(double dispersion) {
    double size = 1 / dispersion;
    return IntStream.range(0, COUNTS.length - 1)
        .mapToDouble(
            i ->
                LogGamma.value(COUNTS[i] + size)
                    - LogGamma.value(size)
                    + size * Math.log(size / (size + MEANS[i]))
                    + COUNTS[i] * Math.log(MEANS[i] / (size + MEANS[i])))
        .sum();
  }
}
