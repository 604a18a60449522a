package org.latens.core.internal.kernel;

/**
 * The inner loops on doubles. All but {@link #dot} give the same bits at every vector width, since
 * each output is its own chain of fused multiply-adds.
 */
public interface DoubleKernels {
  /** The fastest form that this JVM can run. */
  DoubleKernels BEST =
      Simd.choose(DoubleKernels.class, "VectorDoubleKernels", new PlainDoubleKernels());

  /** The sum of x[xFrom + i] y[yFrom + i] over i below length. */
  double dot(double[] x, int xFrom, double[] y, int yFrom, int length);

  /** y[yFrom + i] += scale x[xFrom + i] for i below length. */
  void axpy(double scale, double[] x, int xFrom, double[] y, int yFrom, int length);

  /** y[i] += scales[k] lines[k][i] for each k below count in turn, and i below length. */
  void combine(double[] scales, double[][] lines, int count, double[] y, int length);

  /** Replaces the first values by their exponentials, which saturate and so stay finite. */
  void exp(double[] values, int length);

  int tileRows();

  int tileColumns();

  /**
   * Adds a product to one tile of c: c[cFrom + i cStride + j] += sum over k below depth of a[aFrom
   * + k tileRows + i] b[bFrom + k tileColumns + j], in the order of k.
   */
  void tile(
      double[] a, int aFrom, double[] b, int bFrom, int depth, double[] c, int cFrom, int cStride);
}
