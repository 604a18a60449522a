package org.latens.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.internal.Rng;

class FloatKernelsTest {
  private static final FloatKernels PLAIN = new PlainFloatKernels();
  private final Rng rng = Rng.of(1, "kernels");

  @BeforeAll
  static void reachTheVectorExponential() {
    for (long seen = 0; seen <= Volume.BREAK_EVEN; seen += 10_000) {
      FloatKernels.BEST.exp(new float[10_000], 10_000);
    }
  }

  @Test
  void theVectorFormIsChosenUnlessSomethingPreventsIt() {
    assertThat(FloatKernels.BEST instanceof PlainFloatKernels)
        .isEqualTo(Simd.obstacle().isPresent());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 7, 8, 9, 15, 17, 31, 33, 63, 65, 127, 1001})
  void loopsMatchThePlainOnes(int length) {
    float[] x = random(length + 3);
    float[] y = random(length + 5);
    assertThat((double) FloatKernels.BEST.dot(x, 3, y, 1, length))
        .isCloseTo(PLAIN.dot(x, 3, y, 1, length), within(10 * 2e-7 * (1 + length)));
    float[] expected = y.clone();
    PLAIN.axpy(x[0], x, 3, expected, 1, length);
    FloatKernels.BEST.axpy(x[0], x, 3, y, 1, length);
    assertThat(y).isEqualTo(expected);
    PLAIN.exp(expected, length);
    FloatKernels.BEST.exp(y, length);
    assertThat(y).isEqualTo(expected);
  }

  @Test
  void expIsAccurateAndSaturates() {
    float[] values = new float[4001];
    for (int i = 0; i < values.length; i++) {
      values[i] = (i - 2000) * 80f / 2000;
    }
    float[] results = values.clone();
    FloatKernels.BEST.exp(results, results.length);
    for (int i = 0; i < values.length; i++) {
      assertThat(results[i] / StrictMath.exp(values[i])).isCloseTo(1, within(2e-7));
    }
    float[] extremes = {Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY};
    FloatKernels.BEST.exp(extremes, 2);
    assertThat((double) extremes[0]).isBetween(0.0, 1e-37);
    assertThat((double) extremes[1]).isFinite().isGreaterThan(1e37);
  }

  @ParameterizedTest
  @CsvSource({"1,1,1", "5,0,3", "7,13,17", "6,256,16", "199,257,35", "13,300,531", "230,70,140"})
  void productsMatchTheDefinitionInEveryLayout(int rows, int depth, int columns) {
    for (int layout = 0; layout < 4; layout++) {
      FloatBlock a = block(rows, depth, layout % 2 == 1);
      FloatBlock b = block(depth, columns, layout >= 2);
      FloatBlock best = FloatBlock.zeros(rows, columns);
      FloatProducts.multiply(a, b, best, 2);
      FloatBlock plain = FloatBlock.zeros(rows, columns);
      new FloatProducts(PLAIN).accumulate(a, b, plain);
      assertThat(best.data()).isEqualTo(plain.data());
      double worst = 0;
      for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++) {
          double sum = 0;
          for (int k = 0; k < depth; k++) {
            sum += (double) a.get(i, k) * b.get(k, j);
          }
          worst = Math.max(worst, Math.abs(sum - best.get(i, j)));
        }
      }
      assertThat(worst).isLessThan(10 * 2e-7 * (1 + depth));
    }
  }

  private FloatBlock block(int rows, int columns, boolean transposed) {
    float[] data = random(rows * columns);
    return transposed
        ? FloatBlock.of(data, columns, rows).transposed()
        : FloatBlock.of(data, rows, columns);
  }

  private float[] random(int length) {
    float[] values = new float[length];
    for (int i = 0; i < length; i++) {
      values[i] = (float) rng.nextGaussian();
    }
    return values;
  }
}
