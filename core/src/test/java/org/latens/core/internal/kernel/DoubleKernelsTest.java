package org.latens.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.latens.core.internal.Rng;

class DoubleKernelsTest {
  private static final DoubleKernels PLAIN = new PlainDoubleKernels();
  private final Rng rng = Rng.of(1, "kernels");

  @BeforeAll
  static void reachTheVectorExponential() {
    for (long seen = 0; seen <= Volume.BREAK_EVEN; seen += 10_000) {
      DoubleKernels.BEST.exp(new double[10_000], 10_000);
    }
  }

  @Test
  void theVectorFormIsChosenUnlessSomethingPreventsIt() {
    assertThat(DoubleKernels.BEST instanceof PlainDoubleKernels)
        .isEqualTo(Simd.obstacle().isPresent());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 7, 8, 9, 15, 17, 31, 33, 63, 65, 127, 1001})
  void loopsMatchThePlainOnes(int length) {
    double[] x = random(length + 3);
    double[] y = random(length + 5);
    assertThat((double) DoubleKernels.BEST.dot(x, 3, y, 1, length))
        .isCloseTo(PLAIN.dot(x, 3, y, 1, length), within(10 * 5e-16 * (1 + length)));
    double[] expected = y.clone();
    PLAIN.axpy(x[0], x, 3, expected, 1, length);
    DoubleKernels.BEST.axpy(x[0], x, 3, y, 1, length);
    assertThat(y).isEqualTo(expected);
    double[][] lines = {x, random(length), x, random(length), random(length), x};
    double[] scales = random(lines.length);
    PLAIN.combine(scales, lines, lines.length, expected, length);
    DoubleKernels.BEST.combine(scales, lines, lines.length, y, length);
    assertThat(y).isEqualTo(expected);
    PLAIN.exp(expected, length);
    DoubleKernels.BEST.exp(y, length);
    assertThat(y).isEqualTo(expected);
  }

  @Test
  void expIsAccurateAndSaturates() {
    double[] values = new double[4001];
    for (int i = 0; i < values.length; i++) {
      values[i] = (i - 2000) * 700.0 / 2000;
    }
    double[] results = values.clone();
    DoubleKernels.BEST.exp(results, results.length);
    for (int i = 0; i < values.length; i++) {
      assertThat(results[i] / StrictMath.exp(values[i])).isCloseTo(1, within(5e-16));
    }
    double[] extremes = {Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY};
    DoubleKernels.BEST.exp(extremes, 2);
    assertThat((double) extremes[0]).isBetween(0.0, 1e-37);
    assertThat((double) extremes[1]).isFinite().isGreaterThan(1e37);
  }

  @ParameterizedTest
  @CsvSource({"1,1,1", "5,0,3", "7,13,17", "6,256,16", "199,257,35", "13,300,531", "230,70,140"})
  void productsMatchTheDefinitionInEveryLayout(int rows, int depth, int columns) {
    for (int layout = 0; layout < 4; layout++) {
      DoubleBlock a = block(rows, depth, layout % 2 == 1);
      DoubleBlock b = block(depth, columns, layout >= 2);
      DoubleBlock best = DoubleBlock.zeros(rows, columns);
      DoubleProducts.multiply(a, b, best, 2);
      DoubleBlock plain = DoubleBlock.zeros(rows, columns);
      new DoubleProducts(PLAIN).accumulate(a, b, plain);
      assertThat(best.data()).isEqualTo(plain.data());
      double worst = 0;
      for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++) {
          double sum = 0;
          for (int k = 0; k < depth; k++) {
            sum += a.get(i, k) * b.get(k, j);
          }
          worst = Math.max(worst, Math.abs(sum - best.get(i, j)));
        }
      }
      assertThat(worst).isLessThan(10 * 5e-16 * (1 + depth));
    }
  }

  private DoubleBlock block(int rows, int columns, boolean transposed) {
    double[] data = random(rows * columns);
    return transposed
        ? DoubleBlock.of(data, columns, rows).transposed()
        : DoubleBlock.of(data, rows, columns);
  }

  private double[] random(int length) {
    double[] values = new double[length];
    for (int i = 0; i < length; i++) {
      values[i] = rng.nextGaussian();
    }
    return values;
  }
}
