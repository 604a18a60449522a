package org.latens.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.internal.Rng;

class GramTest {
  @ParameterizedTest
  @CsvSource({"0,3", "1,1", "3,0", "7,13", "17,193", "289,5", "600,9"})
  void matchesTheDefinitionAtAwkwardSizes(int count, int length) {
    Rng rng = Rng.of(1, "gram");
    double[][] lines = new double[count][length];
    for (double[] line : lines) {
      Arrays.setAll(line, k -> rng.nextGaussian());
    }
    double[][] full = Gram.of(lines, 0.5, 2);
    float[][] compact = Gram.compact(lines, 0.5, 1);
    int wrong = 0;
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < count; j++) {
        double sum = 0;
        for (int k = 0; k < length; k++) {
          sum += lines[i][k] * lines[j][k];
        }
        boolean right =
            Math.abs(full[i][j] - sum / 2) < 1e-12
                && full[i][j] == full[j][i]
                && compact[i][j] == (float) full[i][j];
        wrong += right ? 0 : 1;
      }
    }
    assertThat(wrong).isZero();
  }
}
