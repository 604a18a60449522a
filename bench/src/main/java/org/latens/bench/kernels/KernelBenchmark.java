package org.latens.bench.kernels;

import java.util.concurrent.TimeUnit;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.DoubleBlock;
import org.latens.core.internal.kernel.DoubleProducts;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The products and the exponential, at the sizes that the learners use. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class KernelBenchmark {
  private final Rng rng = Rng.of(1, "kernel benchmark");
  private final FloatBlock batch = FloatBlock.of(floats(128 * 256), 128, 256);
  private final FloatBlock weights = FloatBlock.of(floats(256 * 512), 256, 512);
  private final FloatBlock outputs = FloatBlock.zeros(128, 512);
  private final DoubleBlock table = DoubleBlock.of(doubles(1000 * 500), 1000, 500);
  private final DoubleBlock products = DoubleBlock.zeros(500, 500);
  private final float[] logits = floats(4096);
  private final float[] exponentials = new float[4096];

  /** Takes JMH's options; "-jvmArgsAppend -Dlatens.kernels=plain" times the fallback. */
  public static void main(String[] arguments) throws Exception {
    org.openjdk.jmh.Main.main(arguments);
  }

  @Benchmark
  public FloatBlock floatProduct128x256x512() {
    FloatProducts.multiply(batch, weights, outputs, 1);
    return outputs;
  }

  @Benchmark
  public DoubleBlock doubleProduct500x1000x500() {
    DoubleProducts.multiply(table.transposed(), table, products, 1);
    return products;
  }

  @Benchmark
  public float[] exp4096() {
    System.arraycopy(logits, 0, exponentials, 0, logits.length);
    FloatKernels.BEST.exp(exponentials, exponentials.length);
    return exponentials;
  }

  private float[] floats(int length) {
    float[] values = new float[length];
    for (int i = 0; i < length; i++) {
      values[i] = (float) rng.nextGaussian();
    }
    return values;
  }

  private double[] doubles(int length) {
    double[] values = new double[length];
    for (int i = 0; i < length; i++) {
      values[i] = rng.nextGaussian();
    }
    return values;
  }
}
