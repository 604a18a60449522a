package org.latens.core.internal.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CholeskyTest {
  /** The matrix r^|i - j| has determinant (1 - r^2)^(size - 1). */
  @ParameterizedTest
  @ValueSource(ints = {1, 5, 48, 49, 131})
  void solvesAndGivesTheDeterminant(int size) {
    double[][] matrix = new double[size][size];
    double[] x = IntStream.range(0, size).mapToDouble(Math::cos).toArray();
    double[] b = new double[size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        matrix[i][j] = Math.pow(0.9, Math.abs(i - j));
        b[i] += matrix[i][j] * x[j];
      }
    }
    Cholesky factor = Cholesky.of(matrix, IntStream.range(0, size).toArray(), 0);
    assertThat(factor.solve(b)).containsExactly(x, within(1e-11));
    assertThat(factor.logDeterminant()).isCloseTo((size - 1) * Math.log(0.19), within(1e-10));
    assertThat(factor.firstDependent()).isEqualTo(-1);
    double[][] inverse = Cholesky.of(matrix).inverse();
    for (int i = 0; i < size; i++) {
      double neighbours = Math.min(i, 1) + Math.min(size - 1 - i, 1);
      double expected = 1 + neighbours * 0.81 / 0.19;
      assertThat(inverse[i][i]).isCloseTo(expected, within(1e-10));
      assertThat(factor.inverseDiagonal()[i]).isCloseTo(expected, within(1e-10));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 60})
  void raisesThePivotOfADependentColumn(int size) {
    double[][] matrix = new double[size][size];
    IntStream.range(0, size).forEach(i -> matrix[i][i] = 4);
    matrix[size - 1][0] = 4;
    Cholesky factor = Cholesky.of(matrix);
    assertThat(factor.firstDependent()).isEqualTo(size - 1);
    assertThat(factor.get(size - 1, size - 1)).isCloseTo(2e-6, within(1e-12));
    assertThat(Cholesky.of(matrix, 1).firstDependent()).isEqualTo(-1);
  }

  @Test
  void setsADependentColumnAside() {
    double[][] matrix = {{4, 0}, {0, 1}};
    Cholesky factor = Cholesky.of(matrix, new int[] {0, 0, 1}, 1e-12);
    double[] b = {4, 4, 3};
    assertThat(factor.firstDependent()).isEqualTo(1);
    assertThat(Arrays.stream(factor.solve(b)).boxed()).containsExactly(1.0, 0.0, 3.0);
  }
}
