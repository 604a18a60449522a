package org.latens.core.internal.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The float kernels on the Vector API. */
final class VectorFloatKernels implements FloatKernels {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  // Twelve sums, two vectors of b and one of a fit the sixteen registers of AVX2.
  private static final int TILE_ROWS = 6;
  private static final int TILE_COLUMNS = 2 * LANES;

  @Override
  public float dot(float[] x, int xFrom, float[] y, int yFrom, int length) {
    FloatVector s0 = FloatVector.zero(SPECIES);
    FloatVector s1 = s0;
    FloatVector s2 = s0;
    FloatVector s3 = s0;
    int i = 0;
    for (; i <= length - 4 * LANES; i += 4 * LANES) {
      s0 = load(x, xFrom + i).fma(load(y, yFrom + i), s0);
      s1 = load(x, xFrom + i + LANES).fma(load(y, yFrom + i + LANES), s1);
      s2 = load(x, xFrom + i + 2 * LANES).fma(load(y, yFrom + i + 2 * LANES), s2);
      s3 = load(x, xFrom + i + 3 * LANES).fma(load(y, yFrom + i + 3 * LANES), s3);
    }
    for (; i <= length - LANES; i += LANES) {
      s0 = load(x, xFrom + i).fma(load(y, yFrom + i), s0);
    }
    // reduceLanes may change its order once compiled, so the lanes are added by hand.
    float[] lanes = new float[LANES];
    s0.add(s1).add(s2.add(s3)).intoArray(lanes, 0);
    float sum = 0;
    for (float lane : lanes) {
      sum += lane;
    }
    for (; i < length; i++) {
      sum = Math.fma(x[xFrom + i], y[yFrom + i], sum);
    }
    return sum;
  }

  @Override
  public void axpy(float scale, float[] x, int xFrom, float[] y, int yFrom, int length) {
    FloatVector factor = all(scale);
    int i = 0;
    for (int end = SPECIES.loopBound(length); i < end; i += LANES) {
      load(x, xFrom + i).fma(factor, load(y, yFrom + i)).intoArray(y, yFrom + i);
    }
    for (; i < length; i++) {
      y[yFrom + i] = Math.fma(scale, x[xFrom + i], y[yFrom + i]);
    }
  }

  /** The plain form's series, since lanewise(EXP) changes its answers once compiled. */
  @Override
  public void exp(float[] values, int length) {
    int i = 0;
    for (int end = SPECIES.loopBound(length); i < end; i += LANES) {
      FloatVector x =
          load(values, i).min(PlainFloatKernels.EXP_LIMIT).max(-PlainFloatKernels.EXP_LIMIT);
      FloatVector rounded = x.fma(all(PlainFloatKernels.LOG2_E), all(PlainFloatKernels.ROUNDER));
      FloatVector n = rounded.sub(PlainFloatKernels.ROUNDER);
      FloatVector r =
          n.fma(all(-PlainFloatKernels.LN2_LOW), n.fma(all(-PlainFloatKernels.LN2_HIGH), x));
      FloatVector sum = all(1f / 5040);
      sum = sum.fma(r, all(1f / 720));
      sum = sum.fma(r, all(1f / 120));
      sum = sum.fma(r, all(1f / 24));
      sum = sum.fma(r, all(1f / 6));
      sum = sum.fma(r, all(1f / 2));
      sum = sum.fma(r, all(1));
      sum = sum.fma(r, all(1));
      sum.mul(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23).reinterpretAsFloats())
          .intoArray(values, i);
    }
    for (; i < length; i++) {
      values[i] = PlainFloatKernels.exp(values[i]);
    }
  }

  @Override
  public int tileRows() {
    return TILE_ROWS;
  }

  @Override
  public int tileColumns() {
    return TILE_COLUMNS;
  }

  @Override
  public void tile(
      float[] a, int aFrom, float[] b, int bFrom, int depth, float[] c, int cFrom, int cStride) {
    FloatVector c00 = load(c, cFrom);
    FloatVector c01 = load(c, cFrom + LANES);
    FloatVector c10 = load(c, cFrom + cStride);
    FloatVector c11 = load(c, cFrom + cStride + LANES);
    FloatVector c20 = load(c, cFrom + 2 * cStride);
    FloatVector c21 = load(c, cFrom + 2 * cStride + LANES);
    FloatVector c30 = load(c, cFrom + 3 * cStride);
    FloatVector c31 = load(c, cFrom + 3 * cStride + LANES);
    FloatVector c40 = load(c, cFrom + 4 * cStride);
    FloatVector c41 = load(c, cFrom + 4 * cStride + LANES);
    FloatVector c50 = load(c, cFrom + 5 * cStride);
    FloatVector c51 = load(c, cFrom + 5 * cStride + LANES);
    for (int k = 0; k < depth; k++) {
      FloatVector b0 = load(b, bFrom + k * TILE_COLUMNS);
      FloatVector b1 = load(b, bFrom + k * TILE_COLUMNS + LANES);
      FloatVector a0 = all(a[aFrom + k * TILE_ROWS]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      FloatVector a1 = all(a[aFrom + k * TILE_ROWS + 1]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      FloatVector a2 = all(a[aFrom + k * TILE_ROWS + 2]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      FloatVector a3 = all(a[aFrom + k * TILE_ROWS + 3]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      FloatVector a4 = all(a[aFrom + k * TILE_ROWS + 4]);
      c40 = a4.fma(b0, c40);
      c41 = a4.fma(b1, c41);
      FloatVector a5 = all(a[aFrom + k * TILE_ROWS + 5]);
      c50 = a5.fma(b0, c50);
      c51 = a5.fma(b1, c51);
    }
    c00.intoArray(c, cFrom);
    c01.intoArray(c, cFrom + LANES);
    c10.intoArray(c, cFrom + cStride);
    c11.intoArray(c, cFrom + cStride + LANES);
    c20.intoArray(c, cFrom + 2 * cStride);
    c21.intoArray(c, cFrom + 2 * cStride + LANES);
    c30.intoArray(c, cFrom + 3 * cStride);
    c31.intoArray(c, cFrom + 3 * cStride + LANES);
    c40.intoArray(c, cFrom + 4 * cStride);
    c41.intoArray(c, cFrom + 4 * cStride + LANES);
    c50.intoArray(c, cFrom + 5 * cStride);
    c51.intoArray(c, cFrom + 5 * cStride + LANES);
  }

  private static FloatVector load(float[] values, int from) {
    return FloatVector.fromArray(SPECIES, values, from);
  }

  private static FloatVector all(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }
}
