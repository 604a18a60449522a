package org.latens.core.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.latens.core.internal.Rng;

class NeuralKernelsTest {
  private static final int LONGEST = 300;

  @Test
  void everyLengthGivesThePlainBits() {
    for (int length = 0; length <= LONGEST; length++) {
      assertThat(results(NeuralKernels.BEST, length))
          .as("length " + length)
          .isEqualTo(results(new PlainNeuralKernels(), length));
    }
  }

  private static float[][] results(NeuralKernels kernels, int length) {
    Rng rng = Rng.of(length, "neural kernels");
    float[][] arrays = new float[7][3 * length + 5];
    for (float[] array : arrays) {
      for (int i = 0; i < array.length; i++) {
        array[i] = (float) rng.nextGaussian();
      }
    }
    kernels.rectify(arrays[0], 2, length);
    kernels.gate(arrays[1], arrays[2], 1, length, 2);
    NeuralKernels.AdamStep step = new NeuralKernels.AdamStep(0.1f, 1e-8f, 0.3f);
    kernels.adam(step, arrays[1], arrays[3], arrays[4], arrays[0], 2, length);
    FloatBlock matrix = new FloatBlock(arrays[5], 1, 3, length, length + 1, 1);
    kernels.addRows(matrix, new int[] {1, 2, 0, 2}, arrays[1], 1, 4, arrays[6], 3);
    return arrays;
  }
}
