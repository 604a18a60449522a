package org.latens.core.internal.kernel;

/** The inner loops of neural networks. Each gives the same bits at every vector width. */
public interface NeuralKernels {
  /** The fastest form that this JVM can run. */
  NeuralKernels BEST =
      Simd.choose(NeuralKernels.class, "VectorNeuralKernels", new PlainNeuralKernels());

  float BETA_1 = 0.9f;
  float BETA_2 = 0.999f;

  /**
   * The numbers of one step of Adam, with the bias corrections folded into the first two.
   *
   * @param decay the L2 penalty's factor: decay times the weight joins its gradient
   */
  record AdamStep(float rate, float epsilon, float decay) {}

  /**
   * Updates weights[from + i] and its two moments from gradient[i], for i below length. All three
   * are kept clear of the subnormal range, where arithmetic is slow.
   */
  void adam(
      AdamStep step,
      float[] gradient,
      float[] weights,
      float[] means,
      float[] squares,
      int from,
      int length);

  /** Sets the negative values in a range to zero. */
  void rectify(float[] values, int from, int length);

  /** In a range, multiplies each delta by scale where its output is above zero, else by zero. */
  void gate(float[] outputs, float[] deltas, int from, int length, float scale);

  /**
   * Adds a weighted sum of rows: out[outFrom + j] += the sum, for k from first to below last and in
   * that order, of factors[k] matrix[rows[k]][j]. The matrix is stored row by row.
   */
  void addRows(
      FloatBlock matrix,
      int[] rows,
      float[] factors,
      int first,
      int last,
      float[] out,
      int outFrom);
}
