package org.latens.core.internal.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The double kernels on the Vector API. */
final class VectorDoubleKernels implements DoubleKernels {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();

  // Twelve sums, two vectors of b and one of a fit the sixteen registers of AVX2. Compilers after
  // JDK 17 spill some all the same, and do better there with eight sums.
  private static final int TILE_ROWS = LANES == 4 && Runtime.version().feature() > 17 ? 4 : 6;
  private static final int TILE_COLUMNS = 2 * LANES;

  private static final PlainDoubleKernels PLAIN = new PlainDoubleKernels();

  private final Volume exponentials = new Volume();

  @Override
  public double dot(double[] x, int xFrom, double[] y, int yFrom, int length) {
    DoubleVector s0 = DoubleVector.zero(SPECIES);
    DoubleVector s1 = s0;
    DoubleVector s2 = s0;
    DoubleVector s3 = s0;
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
    double[] lanes = new double[LANES];
    s0.add(s1).add(s2.add(s3)).intoArray(lanes, 0);
    double sum = 0;
    for (double lane : lanes) {
      sum += lane;
    }
    for (; i < length; i++) {
      sum = Math.fma(x[xFrom + i], y[yFrom + i], sum);
    }
    return sum;
  }

  @Override
  public void axpy(double scale, double[] x, int xFrom, double[] y, int yFrom, int length) {
    DoubleVector factor = all(scale);
    int i = 0;
    for (int end = SPECIES.loopBound(length); i < end; i += LANES) {
      load(x, xFrom + i).fma(factor, load(y, yFrom + i)).intoArray(y, yFrom + i);
    }
    for (; i < length; i++) {
      y[yFrom + i] = Math.fma(scale, x[xFrom + i], y[yFrom + i]);
    }
  }

  /** Four lines at a time, so that y is read and written a quarter as often. */
  @Override
  public void combine(double[] scales, double[][] lines, int count, double[] y, int length) {
    int k = 0;
    for (; k < count - 3; k += 4) {
      combineFour(scales, lines, k, y, length);
    }
    for (; k < count; k++) {
      axpy(scales[k], lines[k], 0, y, 0, length);
    }
  }

  private static void combineFour(
      double[] scales, double[][] lines, int first, double[] y, int length) {
    double[] x0 = lines[first];
    double[] x1 = lines[first + 1];
    double[] x2 = lines[first + 2];
    double[] x3 = lines[first + 3];
    DoubleVector s0 = all(scales[first]);
    DoubleVector s1 = all(scales[first + 1]);
    DoubleVector s2 = all(scales[first + 2]);
    DoubleVector s3 = all(scales[first + 3]);
    int i = 0;
    for (int end = SPECIES.loopBound(length); i < end; i += LANES) {
      DoubleVector half = load(x1, i).fma(s1, load(x0, i).fma(s0, load(y, i)));
      load(x3, i).fma(s3, load(x2, i).fma(s2, half)).intoArray(y, i);
    }
    for (; i < length; i++) {
      double half = Math.fma(scales[first + 1], x1[i], Math.fma(scales[first], x0[i], y[i]));
      y[i] = Math.fma(scales[first + 3], x3[i], Math.fma(scales[first + 2], x2[i], half));
    }
  }

  /** The plain form's series, since lanewise(EXP) changes its answers once compiled. */
  @Override
  public void exp(double[] values, int length) {
    if (exponentials.repaysCompiling(length)) {
      vectorExp(values, length);
    } else {
      PLAIN.exp(values, length);
    }
  }

  private static void vectorExp(double[] values, int length) {
    int i = 0;
    for (int end = SPECIES.loopBound(length); i < end; i += LANES) {
      DoubleVector x =
          load(values, i).min(PlainDoubleKernels.EXP_LIMIT).max(-PlainDoubleKernels.EXP_LIMIT);
      DoubleVector rounded = x.fma(all(PlainDoubleKernels.LOG2_E), all(PlainDoubleKernels.ROUNDER));
      DoubleVector n = rounded.sub(PlainDoubleKernels.ROUNDER);
      DoubleVector r =
          n.fma(all(-PlainDoubleKernels.LN2_LOW), n.fma(all(-PlainDoubleKernels.LN2_HIGH), x));
      DoubleVector sum = all(1.0 / 479001600);
      sum = sum.fma(r, all(1.0 / 39916800));
      sum = sum.fma(r, all(1.0 / 3628800));
      sum = sum.fma(r, all(1.0 / 362880));
      sum = sum.fma(r, all(1.0 / 40320));
      sum = sum.fma(r, all(1.0 / 5040));
      sum = sum.fma(r, all(1.0 / 720));
      sum = sum.fma(r, all(1.0 / 120));
      sum = sum.fma(r, all(1.0 / 24));
      sum = sum.fma(r, all(1.0 / 6));
      sum = sum.fma(r, all(1.0 / 2));
      sum = sum.fma(r, all(1));
      sum = sum.fma(r, all(1));
      sum.mul(
              rounded
                  .reinterpretAsLongs()
                  .lanewise(VectorOperators.LSHL, 52)
                  .reinterpretAsDoubles())
          .intoArray(values, i);
    }
    for (; i < length; i++) {
      values[i] = PlainDoubleKernels.exp(values[i]);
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
      double[] a, int aFrom, double[] b, int bFrom, int depth, double[] c, int cFrom, int cStride) {
    DoubleVector c00 = load(c, cFrom);
    DoubleVector c01 = load(c, cFrom + LANES);
    DoubleVector c10 = load(c, cFrom + cStride);
    DoubleVector c11 = load(c, cFrom + cStride + LANES);
    DoubleVector c20 = load(c, cFrom + 2 * cStride);
    DoubleVector c21 = load(c, cFrom + 2 * cStride + LANES);
    DoubleVector c30 = load(c, cFrom + 3 * cStride);
    DoubleVector c31 = load(c, cFrom + 3 * cStride + LANES);
    DoubleVector c40 = TILE_ROWS == 6 ? load(c, cFrom + 4 * cStride) : c00;
    DoubleVector c41 = TILE_ROWS == 6 ? load(c, cFrom + 4 * cStride + LANES) : c00;
    DoubleVector c50 = TILE_ROWS == 6 ? load(c, cFrom + 5 * cStride) : c00;
    DoubleVector c51 = TILE_ROWS == 6 ? load(c, cFrom + 5 * cStride + LANES) : c00;
    for (int k = 0; k < depth; k++) {
      DoubleVector b0 = load(b, bFrom + k * TILE_COLUMNS);
      DoubleVector b1 = load(b, bFrom + k * TILE_COLUMNS + LANES);
      DoubleVector a0 = all(a[aFrom + k * TILE_ROWS]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      DoubleVector a1 = all(a[aFrom + k * TILE_ROWS + 1]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      DoubleVector a2 = all(a[aFrom + k * TILE_ROWS + 2]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      DoubleVector a3 = all(a[aFrom + k * TILE_ROWS + 3]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      if (TILE_ROWS == 6) {
        DoubleVector a4 = all(a[aFrom + k * TILE_ROWS + 4]);
        c40 = a4.fma(b0, c40);
        c41 = a4.fma(b1, c41);
        DoubleVector a5 = all(a[aFrom + k * TILE_ROWS + 5]);
        c50 = a5.fma(b0, c50);
        c51 = a5.fma(b1, c51);
      }
    }
    c00.intoArray(c, cFrom);
    c01.intoArray(c, cFrom + LANES);
    c10.intoArray(c, cFrom + cStride);
    c11.intoArray(c, cFrom + cStride + LANES);
    c20.intoArray(c, cFrom + 2 * cStride);
    c21.intoArray(c, cFrom + 2 * cStride + LANES);
    c30.intoArray(c, cFrom + 3 * cStride);
    c31.intoArray(c, cFrom + 3 * cStride + LANES);
    if (TILE_ROWS == 6) {
      c40.intoArray(c, cFrom + 4 * cStride);
      c41.intoArray(c, cFrom + 4 * cStride + LANES);
      c50.intoArray(c, cFrom + 5 * cStride);
      c51.intoArray(c, cFrom + 5 * cStride + LANES);
    }
  }

  private static DoubleVector load(double[] values, int from) {
    return DoubleVector.fromArray(SPECIES, values, from);
  }

  private static DoubleVector all(double value) {
    return DoubleVector.broadcast(SPECIES, value);
  }
}
