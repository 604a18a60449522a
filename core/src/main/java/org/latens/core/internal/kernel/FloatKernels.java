package org.latens.core.internal.kernel;

/**
 * The inner loops on floats. All but {@link #dot} give the same bits at every vector width, since
 * each output is its own chain of fused multiply-adds.
 */
public interface FloatKernels {
  /** The fastest form that this JVM can run. */
  FloatKernels BEST =
      Simd.choose(FloatKernels.class, "VectorFloatKernels", new PlainFloatKernels());

  /** The sum of x[xFrom + i] y[yFrom + i] over i below length. */
  float dot(float[] x, int xFrom, float[] y, int yFrom, int length);

  /** y[yFrom + i] += scale x[xFrom + i] for i below length. */
  void axpy(float scale, float[] x, int xFrom, float[] y, int yFrom, int length);

  /** Replaces the first values by their exponentials, which saturate and so stay finite. */
  void exp(float[] values, int length);

  int tileRows();

  int tileColumns();

  /**
   * Adds a product to one tile of c: c[cFrom + i cStride + j] += sum over k below depth of a[aFrom
   * + k tileRows + i] b[bFrom + k tileColumns + j], in the order of k.
   */
  void tile(
      float[] a, int aFrom, float[] b, int bFrom, int depth, float[] c, int cFrom, int cStride);
}
