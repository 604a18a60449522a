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
    if (columns < LANES) {
      PLAIN.addRows(matrix, rows, factors, first, last, out, outFrom);
      return;
    }
    float[] data = matrix.data();
    int offset = matrix.offset();
    int stride = matrix.rowStep();
    int done = 0;
    for (; columns - done == 8 * LANES || columns - done >= 9 * LANES; done += 8 * LANES) {
      addEightVectors(
          matrix.columnRange(done, 8 * LANES), rows, factors, first, last, out, outFrom + done);
    }
    for (int from = done, to; from < columns; from = to) {
      // Up to four vectors at a time. Where fewer columns remain the vectors overlap, and find the
      // same sums twice; so a stretch must never leave less than one vector for the next.
      int remaining = columns - from;
      to = remaining <= 4 * LANES ? columns : from + Math.min(4 * LANES, remaining - LANES);
      int second = Math.min(from + LANES, to - LANES);
      int third = Math.min(from + 2 * LANES, to - LANES);
      int fourth = to - LANES;
      FloatVector s0 = load(out, outFrom + from);
      FloatVector s1 = load(out, outFrom + second);
      FloatVector s2 = load(out, outFrom + third);
      FloatVector s3 = load(out, outFrom + fourth);
      for (int k = first; k < last; k++) {
        FloatVector factor = all(factors[k]);
        int start = offset + rows[k] * stride;
        s0 = load(data, start + from).fma(factor, s0);
        s1 = load(data, start + second).fma(factor, s1);
        s2 = load(data, start + third).fma(factor, s2);
        s3 = load(data, start + fourth).fma(factor, s3);
      }
      s0.intoArray(out, outFrom + from);
      s1.intoArray(out, outFrom + second);
      s2.intoArray(out, outFrom + third);
      s3.intoArray(out, outFrom + fourth);
    }
  }

  /** Eight sums side by side keep two multiply-add units busy, where four wait on each other. */
  private static void addEightVectors(
      FloatBlock matrix, int[] rows, float[] factors, int first, int last, float[] out, int at) {
    float[] data = matrix.data();
    FloatVector s0 = load(out, at);
    FloatVector s1 = load(out, at + LANES);
    FloatVector s2 = load(out, at + 2 * LANES);
    FloatVector s3 = load(out, at + 3 * LANES);
    FloatVector s4 = load(out, at + 4 * LANES);
    FloatVector s5 = load(out, at + 5 * LANES);
    FloatVector s6 = load(out, at + 6 * LANES);
    FloatVector s7 = load(out, at + 7 * LANES);
    for (int k = first; k < last; k++) {
      FloatVector factor = all(factors[k]);
      int start = matrix.offset() + rows[k] * matrix.rowStep();
      s0 = load(data, start).fma(factor, s0);
      s1 = load(data, start + LANES).fma(factor, s1);
      s2 = load(data, start + 2 * LANES).fma(factor, s2);
      s3 = load(data, start + 3 * LANES).fma(factor, s3);
      s4 = load(data, start + 4 * LANES).fma(factor, s4);
      s5 = load(data, start + 5 * LANES).fma(factor, s5);
      s6 = load(data, start + 6 * LANES).fma(factor, s6);
      s7 = load(data, start + 7 * LANES).fma(factor, s7);
    }
    s0.intoArray(out, at);
    s1.intoArray(out, at + LANES);
    s2.intoArray(out, at + 2 * LANES);
    s3.intoArray(out, at + 3 * LANES);
    s4.intoArray(out, at + 4 * LANES);
    s5.intoArray(out, at + 5 * LANES);
    s6.intoArray(out, at + 6 * LANES);
    s7.intoArray(out, at + 7 * LANES);
  }

  private static FloatVector load(float[] values, int from) {
    return FloatVector.fromArray(SPECIES, values, from);
  }

  private static FloatVector all(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }
}
