package org.latens.network.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.latens.network.internal.data.Autocorrelation.Gaps;

class AutocorrelationTest {
  private static final int[][] SUBJECTS = {
    {0}, {5, 3, 1}, IntStream.range(6, 40).toArray(), IntStream.range(40, 200).toArray()
  };

  @Test
  void gapsOverSeveralLagsAreThoseOfAllPairsOfPresentValues() {
    Random random = new Random(1);
    for (double missing : new double[] {0, 0.3, 0.8}) {
      double[] column = new double[200];
      Arrays.setAll(
          column, i -> random.nextDouble() < missing ? Double.NaN : random.nextGaussian());
      double[] halfSquares =
          Arrays.stream(SUBJECTS)
              .flatMapToDouble(
                  own ->
                      IntStream.rangeClosed(2, 8)
                          .boxed()
                          .flatMapToDouble(
                              lag ->
                                  IntStream.range(lag, own.length)
                                      .mapToDouble(i -> column[own[i]] - column[own[i - lag]])))
              .filter(Double::isFinite)
              .map(gap -> gap * gap / 2)
              .toArray();

      Gaps gaps = Autocorrelation.lagged(column, SUBJECTS).gaps(2, 8);

      assertThat(gaps.count()).isEqualTo(halfSquares.length);
      assertThat(gaps.halfMeanSquare())
          .isCloseTo(Arrays.stream(halfSquares).average().orElseThrow(), within(1e-12));
    }
  }

  @Test
  void aTraitOfEachSubjectHasNoGaps() {
    double[] column = new double[200];
    Arrays.setAll(column, i -> i % 7 == 6 ? Double.NaN : i < 6 ? 0.1 : i < 40 ? -0.7 : 1.3);

    assertThat(Autocorrelation.lagged(column, SUBJECTS).gaps(2, 8).halfMeanSquare()).isZero();
  }
}
