package org.latens.labels.internal.data;

import org.latens.core.LabelSets;
import org.latens.core.Matrix;
import org.latens.core.internal.DenseMatrix;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;

/** Makes blocks of floats from other things, and the reverse. */
public final class Blocks {
  private Blocks() {}

  /** A block with the same values in each row. */
  public static FloatBlock repeat(float[] row, int rows) {
    FloatBlock block = FloatBlock.zeros(rows, row.length);
    for (int i = 0; i < rows; i++) {
      System.arraycopy(row, 0, block.data(), i * row.length, row.length);
    }
    return block;
  }

  /** 1 where a row has a label, and 0 elsewhere. */
  public static FloatBlock indicators(LabelSets sets) {
    return indicators(sets, sets.labels());
  }

  /** The same with spare columns of zeros, up to a width. */
  public static FloatBlock indicators(LabelSets sets, int width) {
    FloatBlock block = FloatBlock.zeros(sets.rows(), width);
    for (int row = 0; row < sets.rows(); row++) {
      for (int label : sets.row(row)) {
        block.set(row, label, 1);
      }
    }
    return block;
  }

  /** A copy that fills its own array, row by row. */
  public static FloatBlock copy(FloatBlock block) {
    FloatBlock copy = FloatBlock.zeros(block.rows(), block.columns());
    for (int row = 0; row < block.rows(); row++) {
      for (int column = 0; column < block.columns(); column++) {
        copy.set(row, column, block.get(row, column));
      }
    }
    return copy;
  }

  public static Matrix toMatrix(FloatBlock block) {
    double[][] values = new double[block.rows()][block.columns()];
    for (int row = 0; row < block.rows(); row++) {
      for (int column = 0; column < block.columns(); column++) {
        values[row][column] = block.get(row, column);
      }
    }
    return new DenseMatrix(values, block.columns());
  }

  /** The sums of the first rows of a block that is stored row by row. */
  public static float[] columnSums(FloatBlock block, int rows) {
    float[] sums = new float[block.columns()];
    for (int row = 0; row < rows; row++) {
      FloatKernels.BEST.axpy(1, block.data(), block.index(row, 0), sums, 0, sums.length);
    }
    return sums;
  }

  public static float[] floats(double[] values) {
    float[] floats = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      floats[i] = (float) values[i];
    }
    return floats;
  }
}
