package org.latens.core.internal.kernel;

import static org.latens.core.internal.kernel.PlainNeuralKernels.FLOOR;
import static org.latens.core.internal.kernel.PlainNeuralKernels.FLUSH;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The neural kernels on the Vector API. */
final class VectorNeuralKernels implements NeuralKernels {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final PlainNeuralKernels PLAIN = new PlainNeuralKernels();

  @Override
  public void adam(
      AdamStep step,
      float[] gradient,
      float[] weights,
      float[] means,
      float[] squares,
      int from,
      int length) {
    FloatVector rate = all(step.rate());
    FloatVector epsilon = all(step.epsilon());
    FloatVector decay = all(step.decay());
    FloatVector flush = all(FLUSH);
    FloatVector floor = all(FLOOR);
    FloatVector keepMean = all(BETA_1);
    FloatVector takeMean = all(1 - BETA_1);
    FloatVector keepSquare = all(BETA_2);
    FloatVector takeSquare = all(1 - BETA_2);
    int i = 0;
    for (int end = SPECIES.loopBound(length); i < end; i += LANES) {
      FloatVector weight = load(weights, from + i);
      FloatVector slope = weight.mul(decay).add(load(gradient, i));
      FloatVector mean =
          load(means, from + i).mul(keepMean).add(slope.mul(takeMean)).add(flush).sub(flush);
      FloatVector square =
          load(squares, from + i).mul(keepSquare).add(floor).add(slope.mul(slope).mul(takeSquare));
      FloatVector change = mean.mul(rate).div(square.sqrt().add(epsilon));
      mean.intoArray(means, from + i);
      square.intoArray(squares, from + i);
      weight.sub(change).add(flush).sub(flush).intoArray(weights, from + i);
    }
    PlainNeuralKernels.adam(step, gradient, i, weights, means, squares, from, length);
  }

  @Override
  public void rectify(float[] values, int from, int length) {
    FloatVector zero = FloatVector.zero(SPECIES);
    int i = 0;
    for (int end = SPECIES.loopBound(length); i < end; i += LANES) {
      load(values, from + i).max(zero).intoArray(values, from + i);
    }
    PLAIN.rectify(values, from + i, length - i);
  }

  @Override
  public void gate(float[] outputs, float[] deltas, int from, int length, float scale) {
    FloatVector zero = FloatVector.zero(SPECIES);
    FloatVector factor = all(scale);
    int i = 0;
    for (int end = SPECIES.loopBound(length); i < end; i += LANES) {
      zero.blend(
              load(deltas, from + i).mul(factor),
              load(outputs, from + i).compare(VectorOperators.GT, zero))
          .intoArray(deltas, from + i);
    }
    PLAIN.gate(outputs, deltas, from + i, length - i, scale);
  }

  @Override
  public void addRows(
      FloatBlock matrix,
      int[] rows,
      float[] factors,
      int first,
      int last,
      float[] out,
      int outFrom) {
    int columns = matrix.columns();
    int j = 0;
    for (; j <= columns - 4 * LANES; j += 4 * LANES) {
      addFourVectors(matrix, j, rows, factors, first, last, out, outFrom + j);
    }
    for (; j <= columns - LANES; j += LANES) {
      addOneVector(matrix, j, rows, factors, first, last, out, outFrom + j);
    }
    float[] data = matrix.data();
    for (int k = first; k < last && j < columns; k++) {
      int start = matrix.index(rows[k], 0);
      for (int column = j; column < columns; column++) {
        out[outFrom + column] = Math.fma(factors[k], data[start + column], out[outFrom + column]);
      }
    }
  }

  private static void addFourVectors(
      FloatBlock matrix,
      int column,
      int[] rows,
      float[] factors,
      int first,
      int last,
      float[] out,
      int at) {
    float[] data = matrix.data();
    int offset = matrix.offset() + column;
    int stride = matrix.rowStep();
    FloatVector s0 = load(out, at);
    FloatVector s1 = load(out, at + LANES);
    FloatVector s2 = load(out, at + 2 * LANES);
    FloatVector s3 = load(out, at + 3 * LANES);
    for (int k = first; k < last; k++) {
      FloatVector factor = all(factors[k]);
      int start = offset + rows[k] * stride;
      s0 = load(data, start).fma(factor, s0);
      s1 = load(data, start + LANES).fma(factor, s1);
      s2 = load(data, start + 2 * LANES).fma(factor, s2);
      s3 = load(data, start + 3 * LANES).fma(factor, s3);
    }
    s0.intoArray(out, at);
    s1.intoArray(out, at + LANES);
    s2.intoArray(out, at + 2 * LANES);
    s3.intoArray(out, at + 3 * LANES);
  }

  private static void addOneVector(
      FloatBlock matrix,
      int column,
      int[] rows,
      float[] factors,
      int first,
      int last,
      float[] out,
      int at) {
    float[] data = matrix.data();
    int offset = matrix.offset() + column;
    int stride = matrix.rowStep();
    FloatVector sum = load(out, at);
    for (int k = first; k < last; k++) {
      sum = load(data, offset + rows[k] * stride).fma(all(factors[k]), sum);
    }
    sum.intoArray(out, at);
  }

  private static FloatVector load(float[] values, int from) {
    return FloatVector.fromArray(SPECIES, values, from);
  }

  private static FloatVector all(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }
}
