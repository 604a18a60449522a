package org.latens.network.internal.data;

import java.io.Serializable;
import java.util.Arrays;
import org.latens.core.internal.kernel.Gram;

/**
 * The counts, means and centred sums of products of every pair of columns, over the rows that have
 * both. Merging uses the update of Chan, Golub and LeVeque, which large means do not disturb.
 */
public final class Moments implements Serializable {
  private static final long serialVersionUID = 1;

  /** A standard deviation this small, relative to the mean, is rounding error. */
  private static final double LEAST_RELATIVE_SPREAD = 1e-14;

  private static final int LEAST_PAIRS = 3;

  private long rows;

  // Entry [i][j] describes column i over the rows that also have column j.
  private final double[][] count;
  private final double[][] mean;
  private final double[][] squares;
  private final double[][] products;

  /** The moments of no rows. */
  public Moments(int columns) {
    count = new double[columns][columns];
    mean = new double[columns][columns];
    squares = new double[columns][columns];
    products = new double[columns][columns];
  }

  /** The bytes needed to accumulate the moments of this many columns. */
  public static double bytes(int columns) {
    return 19.0 * Double.BYTES * columns * columns;
  }

  /** The moments of one batch, given column by column with NaN for missing. */
  public static Moments of(double[][] columns, int threads) {
    int size = columns.length;
    double[] shift = new double[size];
    double[][] centred = new double[size][];
    boolean complete = true;
    for (int i = 0; i < size; i++) {
      double[] column = columns[i];
      shift[i] = Vectors.mean(column);
      centred[i] = new double[column.length];
      for (int row = 0; row < column.length; row++) {
        boolean missing = Double.isNaN(column[row]);
        centred[i][row] = missing ? 0 : column[row] - shift[i];
        complete &= !missing;
      }
    }
    Moments moments = new Moments(size);
    moments.rows = size == 0 ? 0 : columns[0].length;
    double[][] raw = Gram.of(centred, 1, threads);
    if (complete) {
      for (int i = 0; i < size; i++) {
        Arrays.fill(moments.count[i], (double) moments.rows);
        Arrays.fill(moments.mean[i], Vectors.mean(centred[i]));
        Arrays.fill(moments.squares[i], raw[i][i]);
      }
    } else {
      moments.sumOverPresentRows(columns, centred, threads);
    }
    moments.centre(raw, shift);
    return moments;
  }

  private void sumOverPresentRows(double[][] columns, double[][] centred, int threads) {
    int size = columns.length;
    double[][] stacked = new double[3 * size][];
    for (int i = 0; i < size; i++) {
      stacked[i] = Arrays.stream(columns[i]).map(x -> Double.isNaN(x) ? 0 : 1).toArray();
      stacked[size + i] = centred[i];
      stacked[2 * size + i] = Arrays.stream(centred[i]).map(x -> x * x).toArray();
    }
    double[][] sums = Gram.of(stacked, 1, threads);
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        count[i][j] = sums[i][j];
        mean[i][j] = sums[size + i][j] / Math.max(1, count[i][j]);
        squares[i][j] = sums[2 * size + i][j];
      }
    }
  }

  private void centre(double[][] raw, double[] shift) {
    for (int i = 0; i < count.length; i++) {
      for (int j = 0; j < count.length; j++) {
        products[i][j] = raw[i][j] - count[i][j] * (mean[i][j] * mean[j][i]);
        squares[i][j] -= count[i][j] * (mean[i][j] * mean[i][j]);
      }
    }
    for (int i = 0; i < count.length; i++) {
      for (int j = 0; j < count.length; j++) {
        mean[i][j] += shift[i];
      }
    }
  }

  /** Adds later rows to these and returns this. The same order of merges gives the same bits. */
  public Moments merge(Moments later) {
    rows += later.rows;
    for (int i = 0; i < count.length; i++) {
      for (int j = 0; j <= i; j++) {
        double total = count[i][j] + later.count[i][j];
        double share = later.count[i][j] / Math.max(1, total);
        double weight = count[i][j] * share;
        double stepI = later.mean[i][j] - mean[i][j];
        double stepJ = later.mean[j][i] - mean[j][i];
        products[i][j] += later.products[i][j] + weight * stepI * stepJ;
        products[j][i] = products[i][j];
        squares[i][j] += later.squares[i][j] + weight * stepI * stepI;
        mean[i][j] += share * stepI;
        if (j < i) {
          squares[j][i] += later.squares[j][i] + weight * stepJ * stepJ;
          mean[j][i] += share * stepJ;
        }
        count[i][j] = total;
        count[j][i] = total;
      }
    }
    return this;
  }

  public long rows() {
    return rows;
  }

  long count(int i, int j) {
    return (long) count[i][j];
  }

  boolean isConstant(int column) {
    return !varies(column, column);
  }

  boolean isFinite(int column) {
    return Double.isFinite(squares[column][column]);
  }

  /** Pairwise correlations; 0 where a pair has too few rows or does not vary in them. */
  double[][] correlations() {
    double[][] result = new double[count.length][count.length];
    for (int i = 0; i < count.length; i++) {
      for (int j = 0; j < i; j++) {
        if (count[i][j] >= LEAST_PAIRS && varies(i, j) && varies(j, i)) {
          double r = products[i][j] / (Math.sqrt(squares[i][j]) * Math.sqrt(squares[j][i]));
          result[i][j] = Math.max(-1, Math.min(1, r));
          result[j][i] = result[i][j];
        }
      }
      result[i][i] = 1;
    }
    return result;
  }

  private boolean varies(int i, int j) {
    double spread = Math.sqrt(squares[i][j] / count[i][j]);
    return spread > LEAST_RELATIVE_SPREAD * Math.abs(mean[i][j])
        && squares[i][j] > 1e-12 * squares[i][i];
  }
}
