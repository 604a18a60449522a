package org.latens.labels.internal.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Rows;

class ScalerTest {
  @Test
  void standardScalingGivesMeanZeroAndDeviationOne() {
    FloatBlock scaled = scale(gaussian(500), Scale.STANDARD);
    DoubleSummaryStatistics squares =
        IntStream.range(0, 500)
            .mapToDouble(row -> Math.pow(scaled.get(row, 0), 2))
            .summaryStatistics();
    assertThat(IntStream.range(0, 500).mapToDouble(row -> scaled.get(row, 0)).sum())
        .isCloseTo(0, within(0.05));
    assertThat(squares.getAverage()).isCloseTo(1, within(1e-4));
  }

  @Test
  void anOutlierHardlyMovesTheOtherValues() {
    FloatBlock values = gaussian(500);
    FloatBlock before = scale(values, Scale.STANDARD);
    values.set(7, 0, 1e20f);
    FloatBlock after = scale(values, Scale.STANDARD);
    assertThat(after.get(7, 0)).isBetween(5f, 12f);
    assertThat(after.get(0, 0) - after.get(1, 0))
        .isCloseTo(
            before.get(0, 0) - before.get(1, 0),
            within(0.15f * Math.abs(before.get(0, 0) - before.get(1, 0))));
  }

  @Test
  void minMaxUsesTheTrainingRange() {
    Scaler scaler = Scaler.fit(Rows.dense(2, new float[][] {{-2, 5}, {6, 5}}), 2, Scale.MIN_MAX);
    assertThat(scaler.apply(Rows.dense(2, new float[][] {{0, 5}, {10, 9}})).toBlock().data())
        .containsExactly(0.25f, 0, 1.5f, 0);
  }

  @Test
  void unitLengthTakesSignedLogarithms() {
    float[] values = {(float) Math.expm1(3), (float) -Math.expm1(4), 0, 0};
    assertThat(scale(FloatBlock.of(values, 2, 2), Scale.UNIT_LENGTH).data())
        .containsExactly(new float[] {0.6f, -0.8f, 0, 0}, within(1e-6f));
  }

  @ParameterizedTest
  @EnumSource(Scale.class)
  void sparseRowsStaySparseAndMatchDenseOnes(Scale scaling) {
    Rows sparse =
        Rows.sparse(
            50,
            new int[][] {{3, 9}, {3}, {3, 20}, {1, 9}, {3}},
            new float[][] {{5, -2}, {6}, {-9, 1}, {4, 3}, {7}});
    Rows scaled = Scaler.fit(sparse, 50, scaling).apply(sparse);
    assertThat(scaled.entries()).isLessThanOrEqualTo(sparse.entries() + 1);
    assertThat(scaled.toBlock().data())
        .containsExactly(scale(sparse.toBlock(), scaling).data(), within(0f));
  }

  private static FloatBlock scale(FloatBlock values, Scale scaling) {
    Rows rows = Rows.of(values);
    return Scaler.fit(rows, rows.columns(), scaling).apply(rows).toBlock();
  }

  private static FloatBlock gaussian(int rows) {
    Rng rng = Rng.of(1, "values");
    FloatBlock values = FloatBlock.zeros(rows, 1);
    for (int row = 0; row < rows; row++) {
      values.set(row, 0, (float) (1000 + 3 * rng.nextGaussian()));
    }
    return values;
  }
}
