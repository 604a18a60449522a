package org.latens.core.internal.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The float kernels on the Vector API. */
final class VectorFloatKernels implements FloatKernels {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  /** The widest tile whose sums and operands fit the registers: 32 in AVX-512, and 16 in AVX2. */
  private static final int WIDE = LANES == 16 ? 4 * LANES : 3 * LANES;

  private static final PlainFloatKernels PLAIN = new PlainFloatKernels();

  private final Volume exponentials = new Volume();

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
    if (exponentials.repaysCompiling(length)) {
      vectorExp(values, length);
    } else {
      PLAIN.exp(values, length);
    }
  }

  private static void vectorExp(float[] values, int length) {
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
  public int tileColumns(int remaining) {
    // Two narrow tiles cover four vectors exactly, where a middle and a narrow one would spill
    // over.
    boolean twoNarrow = remaining > WIDE && remaining <= 4 * LANES;
    return remaining <= 2 * LANES || twoNarrow ? 2 * LANES : WIDE;
  }

  @Override
  public void tile(FloatBlock a, int row, float[] b, int width, float[] c, int cFrom, int cStride) {
    if (width == 2 * LANES) {
      narrowTile(a, row, b, c, cFrom, cStride);
    } else if (WIDE == 3 * LANES) {
      middleTile(a, row, b, c, cFrom, cStride);
    } else {
      wideTile(a, row, b, c, cFrom, cStride);
    }
  }

  /** Four rows by two vectors. */
  private static void narrowTile(
      FloatBlock a, int row, float[] b, float[] c, int cFrom, int cStride) {
    float[] left = a.data();
    int rowStep = a.rowStep();
    int depthStep = a.columnStep();
    int depth = a.columns();
    FloatVector c00 = load(c, cFrom);
    FloatVector c01 = load(c, cFrom + LANES);
    FloatVector c10 = load(c, cFrom + cStride);
    FloatVector c11 = load(c, cFrom + cStride + LANES);
    FloatVector c20 = load(c, cFrom + 2 * cStride);
    FloatVector c21 = load(c, cFrom + 2 * cStride + LANES);
    FloatVector c30 = load(c, cFrom + 3 * cStride);
    FloatVector c31 = load(c, cFrom + 3 * cStride + LANES);
    int at = a.index(row, 0);
    for (int k = 0; k < depth; k++, at += depthStep) {
      FloatVector b0 = load(b, k * 2 * LANES);
      FloatVector b1 = load(b, k * 2 * LANES + LANES);
      FloatVector a0 = all(left[at]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      FloatVector a1 = all(left[at + rowStep]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      FloatVector a2 = all(left[at + 2 * rowStep]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      FloatVector a3 = all(left[at + 3 * rowStep]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
    }
    c00.intoArray(c, cFrom);
    c01.intoArray(c, cFrom + LANES);
    c10.intoArray(c, cFrom + cStride);
    c11.intoArray(c, cFrom + cStride + LANES);
    c20.intoArray(c, cFrom + 2 * cStride);
    c21.intoArray(c, cFrom + 2 * cStride + LANES);
    c30.intoArray(c, cFrom + 3 * cStride);
    c31.intoArray(c, cFrom + 3 * cStride + LANES);
  }

  /** Four rows by three vectors. */
  private static void middleTile(
      FloatBlock a, int row, float[] b, float[] c, int cFrom, int cStride) {
    float[] left = a.data();
    int rowStep = a.rowStep();
    int depthStep = a.columnStep();
    int depth = a.columns();
    FloatVector c00 = load(c, cFrom);
    FloatVector c01 = load(c, cFrom + LANES);
    FloatVector c02 = load(c, cFrom + 2 * LANES);
    FloatVector c10 = load(c, cFrom + cStride);
    FloatVector c11 = load(c, cFrom + cStride + LANES);
    FloatVector c12 = load(c, cFrom + cStride + 2 * LANES);
    FloatVector c20 = load(c, cFrom + 2 * cStride);
    FloatVector c21 = load(c, cFrom + 2 * cStride + LANES);
    FloatVector c22 = load(c, cFrom + 2 * cStride + 2 * LANES);
    FloatVector c30 = load(c, cFrom + 3 * cStride);
    FloatVector c31 = load(c, cFrom + 3 * cStride + LANES);
    FloatVector c32 = load(c, cFrom + 3 * cStride + 2 * LANES);
    int at = a.index(row, 0);
    // Java 17 cannot lift the bounds checks on k * 3 * LANES out of the loop, but can those on j.
    for (int j = 0, end = depth * 3 * LANES; j < end; j += 3 * LANES, at += depthStep) {
      FloatVector b0 = load(b, j);
      FloatVector b1 = load(b, j + LANES);
      FloatVector b2 = load(b, j + 2 * LANES);
      FloatVector a0 = all(left[at]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      c02 = a0.fma(b2, c02);
      FloatVector a1 = all(left[at + rowStep]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      c12 = a1.fma(b2, c12);
      FloatVector a2 = all(left[at + 2 * rowStep]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      c22 = a2.fma(b2, c22);
      FloatVector a3 = all(left[at + 3 * rowStep]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      c32 = a3.fma(b2, c32);
    }
    c00.intoArray(c, cFrom);
    c01.intoArray(c, cFrom + LANES);
    c02.intoArray(c, cFrom + 2 * LANES);
    c10.intoArray(c, cFrom + cStride);
    c11.intoArray(c, cFrom + cStride + LANES);
    c12.intoArray(c, cFrom + cStride + 2 * LANES);
    c20.intoArray(c, cFrom + 2 * cStride);
    c21.intoArray(c, cFrom + 2 * cStride + LANES);
    c22.intoArray(c, cFrom + 2 * cStride + 2 * LANES);
    c30.intoArray(c, cFrom + 3 * cStride);
    c31.intoArray(c, cFrom + 3 * cStride + LANES);
    c32.intoArray(c, cFrom + 3 * cStride + 2 * LANES);
  }

  /** Four rows by four vectors. */
  private static void wideTile(
      FloatBlock a, int row, float[] b, float[] c, int cFrom, int cStride) {
    float[] left = a.data();
    int rowStep = a.rowStep();
    int depthStep = a.columnStep();
    int depth = a.columns();
    FloatVector c00 = load(c, cFrom);
    FloatVector c01 = load(c, cFrom + LANES);
    FloatVector c02 = load(c, cFrom + 2 * LANES);
    FloatVector c03 = load(c, cFrom + 3 * LANES);
    FloatVector c10 = load(c, cFrom + cStride);
    FloatVector c11 = load(c, cFrom + cStride + LANES);
    FloatVector c12 = load(c, cFrom + cStride + 2 * LANES);
    FloatVector c13 = load(c, cFrom + cStride + 3 * LANES);
    FloatVector c20 = load(c, cFrom + 2 * cStride);
    FloatVector c21 = load(c, cFrom + 2 * cStride + LANES);
    FloatVector c22 = load(c, cFrom + 2 * cStride + 2 * LANES);
    FloatVector c23 = load(c, cFrom + 2 * cStride + 3 * LANES);
    FloatVector c30 = load(c, cFrom + 3 * cStride);
    FloatVector c31 = load(c, cFrom + 3 * cStride + LANES);
    FloatVector c32 = load(c, cFrom + 3 * cStride + 2 * LANES);
    FloatVector c33 = load(c, cFrom + 3 * cStride + 3 * LANES);
    int at = a.index(row, 0);
    for (int k = 0; k < depth; k++, at += depthStep) {
      FloatVector b0 = load(b, k * 4 * LANES);
      FloatVector b1 = load(b, k * 4 * LANES + LANES);
      FloatVector b2 = load(b, k * 4 * LANES + 2 * LANES);
      FloatVector b3 = load(b, k * 4 * LANES + 3 * LANES);
      FloatVector a0 = all(left[at]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      c02 = a0.fma(b2, c02);
      c03 = a0.fma(b3, c03);
      FloatVector a1 = all(left[at + rowStep]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      c12 = a1.fma(b2, c12);
      c13 = a1.fma(b3, c13);
      FloatVector a2 = all(left[at + 2 * rowStep]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      c22 = a2.fma(b2, c22);
      c23 = a2.fma(b3, c23);
      FloatVector a3 = all(left[at + 3 * rowStep]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      c32 = a3.fma(b2, c32);
      c33 = a3.fma(b3, c33);
    }
    c00.intoArray(c, cFrom);
    c01.intoArray(c, cFrom + LANES);
    c02.intoArray(c, cFrom + 2 * LANES);
    c03.intoArray(c, cFrom + 3 * LANES);
    c10.intoArray(c, cFrom + cStride);
    c11.intoArray(c, cFrom + cStride + LANES);
    c12.intoArray(c, cFrom + cStride + 2 * LANES);
    c13.intoArray(c, cFrom + cStride + 3 * LANES);
    c20.intoArray(c, cFrom + 2 * cStride);
    c21.intoArray(c, cFrom + 2 * cStride + LANES);
    c22.intoArray(c, cFrom + 2 * cStride + 2 * LANES);
    c23.intoArray(c, cFrom + 2 * cStride + 3 * LANES);
    c30.intoArray(c, cFrom + 3 * cStride);
    c31.intoArray(c, cFrom + 3 * cStride + LANES);
    c32.intoArray(c, cFrom + 3 * cStride + 2 * LANES);
    c33.intoArray(c, cFrom + 3 * cStride + 3 * LANES);
  }

  private static FloatVector load(float[] values, int from) {
    return FloatVector.fromArray(SPECIES, values, from);
  }

  private static FloatVector all(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }
}
