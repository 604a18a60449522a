package org.latens.labels.internal.blend;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.DoubleBlock;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.kernel.DoubleProducts;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.math.Cholesky;
import org.latens.labels.internal.data.Tags;

/**
 * Ridge regression of one number per label on another, across labels and without intercept. The
 * penalty is chosen by cross-validation, and each row is predicted by weights that did not see it.
 * Only the most frequent labels are inputs, which keeps the cost linear in the number of labels.
 */
public final class LabelRegression {
  private static final int FOLDS = 5;
  private static final int MOST_INPUTS = 256;
  private static final int CHUNK = 256;

  /** In rows, for inputs of unit variance. The last one stands for no regression at all. */
  private static final double[] PENALTIES = {3, 30, 200, 1000, 5000, 30_000, 1e12};

  private final int[] inputs;
  private final int[] inputOfLabel;
  private final List<float[][]> weightsWithoutFold;

  /** X'X and X'Y, with one row for each input. */
  private static final class Moments {
    final DoubleBlock gram;
    final DoubleBlock cross;

    Moments(int inputs, int labels) {
      gram = DoubleBlock.zeros(inputs, inputs);
      cross = DoubleBlock.zeros(inputs, labels);
    }

    void add(double sign, Moments other) {
      DoubleKernels.BEST.axpy(sign, other.gram.data(), 0, gram.data(), 0, gram.data().length);
      DoubleKernels.BEST.axpy(sign, other.cross.data(), 0, cross.data(), 0, cross.data().length);
    }
  }

  /**
   * Fits y on x, which give a row's numbers for all labels.
   *
   * @param excludeSelf whether a label is predicted from the other labels alone
   */
  public LabelRegression(
      Tags tags, IntFunction<float[]> x, IntFunction<float[]> y, boolean excludeSelf, int threads) {
    inputs = mostFrequent(tags.counts(), MOST_INPUTS);
    inputOfLabel = new int[tags.labels()];
    Arrays.fill(inputOfLabel, -1);
    for (int input = 0; input < inputs.length; input++) {
      inputOfLabel[inputs[input]] = input;
    }
    List<Moments> folds = Parallel.map(threads, FOLDS, fold -> moments(fold, tags.rows(), x, y));
    Moments all = new Moments(inputs.length, tags.labels());
    folds.forEach(fold -> all.add(1, fold));
    double[] variances = variances(all, tags.rows());
    double leastError = Double.POSITIVE_INFINITY;
    List<DoubleBlock> best = List.of();
    // Once two lighter penalties in a row have done no better, the folds need try no more.
    for (int step = PENALTIES.length - 1, worse = 0; step >= 0 && worse < 2; step--) {
      double penalty = PENALTIES[step];
      List<DoubleBlock> weights =
          Parallel.map(
              threads, FOLDS, fold -> solve(all, folds.get(fold), variances, penalty, excludeSelf));
      double error = 0;
      for (int fold = 0; fold < FOLDS; fold++) {
        error += error(weights.get(fold), folds.get(fold));
      }
      worse++;
      if (best.isEmpty() || error < leastError) {
        worse = 0;
        leastError = error;
        best = weights;
      }
    }
    weightsWithoutFold = best.stream().map(LabelRegression::toFloats).toList();
  }

  /** The positions of the largest counts, in ascending order. */
  public static int[] mostFrequent(int[] counts, int limit) {
    return IntStream.range(0, counts.length)
        .boxed()
        .sorted(Comparator.comparingInt(label -> -counts[label]))
        .limit(limit)
        .mapToInt(Integer::intValue)
        .sorted()
        .toArray();
  }

  /** The labels that are inputs. */
  public int[] inputs() {
    return inputs.clone();
  }

  /** The folds' mean weights, inputs by labels, for new rows. */
  FloatBlock weights() {
    int labels = inputOfLabel.length;
    FloatBlock mean = FloatBlock.zeros(inputs.length, labels);
    for (float[][] weights : weightsWithoutFold) {
      for (int input = 0; input < inputs.length; input++) {
        FloatKernels.BEST.axpy(1f / FOLDS, weights[input], 0, mean.data(), input * labels, labels);
      }
    }
    return mean;
  }

  /** Adds to {@code out} the prediction for a training row whose inputs are {@code x}. */
  public void addHeldOut(int row, float[] x, float[] out) {
    for (int label : inputs) {
      addEffect(row, label, x[label], out);
    }
  }

  /** Adds to {@code out} what a change in one label's input does to a row's prediction. */
  public void addEffect(int row, int label, float change, float[] out) {
    if (inputOfLabel[label] >= 0) {
      float[] weights = weightsWithoutFold.get(row % FOLDS)[inputOfLabel[label]];
      FloatKernels.BEST.axpy(change, weights, 0, out, 0, weights.length);
    }
  }

  private Moments moments(int fold, int rows, IntFunction<float[]> x, IntFunction<float[]> y) {
    int labels = inputOfLabel.length;
    Moments moments = new Moments(inputs.length, labels);
    DoubleBlock xs = DoubleBlock.zeros(CHUNK, inputs.length);
    DoubleBlock ys = DoubleBlock.zeros(CHUNK, labels);
    for (int row = fold; row < rows; ) {
      int size = 0;
      for (; size < CHUNK && row < rows; size++, row += FOLDS) {
        float[] rowX = x.apply(row);
        float[] rowY = y.apply(row);
        for (int input = 0; input < inputs.length; input++) {
          xs.set(size, input, rowX[inputs[input]]);
        }
        for (int label = 0; label < labels; label++) {
          ys.set(size, label, rowY[label]);
        }
      }
      DoubleBlock filled = xs.rowRange(0, size);
      DoubleProducts.multiplyAdd(filled.transposed(), filled, moments.gram, 1);
      DoubleProducts.multiplyAdd(filled.transposed(), ys.rowRange(0, size), moments.cross, 1);
    }
    return moments;
  }

  /** Each input's variance, drawn towards their mean so that none is blown up. */
  private double[] variances(Moments all, int rows) {
    double[] own = new double[inputs.length];
    Arrays.setAll(own, input -> all.gram.get(input, input) / Math.max(rows, 1));
    double mean = Arrays.stream(own).average().orElse(0);
    return Arrays.stream(own).map(variance -> (variance + mean) / 2 + 1e-9).toArray();
  }

  private DoubleBlock solve(
      Moments all, Moments heldOut, double[] variances, double penalty, boolean excludeSelf) {
    int size = inputs.length;
    Moments training = new Moments(size, inputOfLabel.length);
    training.add(1, all);
    training.add(-1, heldOut);
    double[][] gram = new double[size][];
    for (int i = 0; i < size; i++) {
      gram[i] = Arrays.copyOfRange(training.gram.data(), i * size, (i + 1) * size);
      gram[i][i] += penalty * variances[i];
    }
    double[][] inverse = Cholesky.of(gram, 0).inverse();
    DoubleBlock precision = DoubleBlock.zeros(size, size);
    for (int i = 0; i < size; i++) {
      System.arraycopy(inverse[i], 0, precision.data(), i * size, size);
    }
    DoubleBlock weights = DoubleBlock.zeros(size, inputOfLabel.length);
    DoubleProducts.multiply(precision, training.cross, weights, 1);
    // The Lagrange correction that holds a label's weight on itself at zero.
    for (int self = 0; excludeSelf && self < size; self++) {
      int label = inputs[self];
      double multiplier = weights.get(self, label) / inverse[self][self];
      for (int i = 0; i < size; i++) {
        weights.set(
            i, label, i == self ? 0 : weights.get(i, label) - multiplier * inverse[self][i]);
      }
    }
    return weights;
  }

  /** |Y - X W|^2 - |Y|^2. */
  private static double error(DoubleBlock weights, Moments heldOut) {
    DoubleBlock product = DoubleBlock.zeros(weights.rows(), weights.columns());
    DoubleProducts.multiply(heldOut.gram, weights, product, 1);
    double error = 0;
    for (int i = 0; i < product.data().length; i++) {
      error += weights.data()[i] * (product.data()[i] - 2 * heldOut.cross.data()[i]);
    }
    return error;
  }

  private static float[][] toFloats(DoubleBlock weights) {
    float[][] floats = new float[weights.rows()][weights.columns()];
    for (int i = 0; i < floats.length; i++) {
      for (int j = 0; j < floats[i].length; j++) {
        floats[i][j] = (float) weights.get(i, j);
      }
    }
    return floats;
  }
}
