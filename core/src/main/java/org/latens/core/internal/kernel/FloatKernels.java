package org.latens.core.internal.kernel;

/**
 * The inner loops on floats. All but {@link #dot} give the same bits at every vector width, since
 * each output is its own chain of fused multiply-adds.
 */
public interface FloatKernels {
  /** The fastest form that this JVM can run. */
  FloatKernels BEST =
      Simd.choose(FloatKernels.class, "VectorFloatKernels", new PlainFloatKernels());

  int TILE_ROWS = 4;

  /** The sum of x[xFrom + i] y[yFrom + i] over i below length. */
  float dot(float[] x, int xFrom, float[] y, int yFrom, int length);

  /** y[yFrom + i] += scale x[xFrom + i] for i below length. */
  void axpy(float scale, float[] x, int xFrom, float[] y, int yFrom, int length);

  /** Replaces the first values by their exponentials, which saturate and so stay finite. */
  void exp(float[] values, int length);

  /** The width of the tile to use when this many columns remain. It is at most 64. */
  int tileColumns(int remaining);

  /**
   * Adds a product to one tile of c, {@link #TILE_ROWS} by width: c[cFrom + i cStride + j] += the
   * sum over k, in order, of a(row + i, k) b[k width + j].
   */
  void tile(FloatBlock a, int row, float[] b, int width, float[] c, int cFrom, int cStride);
}
