package org.latens.labels.internal.methods.auto;

import java.io.Serializable;
import java.util.Arrays;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.methods.neural.Batches;
import org.latens.labels.internal.model.Link;

/**
 * Trains a {@link DropoutNetwork} in place on cross-entropy, with dropout on features and hidden
 * units. Each layer's step is its gradient over that gradient's recent size, so there are no
 * moments to keep for each weight, and a sparse batch touches only its own features. A new trainer
 * can take over a network at any time, as in rounds of training and averaging.
 */
public final class DropoutTrainer {
  private static final FloatKernels KERNELS = FloatKernels.BEST;
  private static final double UNIT_DROPOUT = 0.5;
  private static final float HIDDEN_STEP = 2;
  private static final float OUTPUT_STEP = 0.07f;
  private static final float BIAS_STEP = 0.02f;
  private static final double SIZE_MEMORY = 0.95;

  /** Dropout masks are windows into this many random bits, which is far quicker than drawing. */
  private static final int MASK_POOL = 1 << 13;

  private final DropoutNetwork network;
  private final int batchSize;
  private final float rowLength;
  private final Rng rng;
  private final float[] unitMasks;
  private final float[] featureMasks;
  private final FloatBlock units;
  private final FloatBlock gates;
  private final FloatBlock errors;
  private final FloatBlock unitErrors;
  private final FloatBlock outputGradient;
  private final TouchedRows hiddenGradient;
  private final double[] meanSquares = new double[4];
  private double memoryWeight;

  /**
   * The settings that follow from the data.
   *
   * @param rowLength the root mean square length of the rows
   */
  public record Recipe(int batchSize, double rowLength, double featureDropout)
      implements Serializable {
    /** For {@code totalRows} rows, of which these are all or a sample. */
    public static Recipe of(Rows rows, long totalRows) {
      long batchSize = 8 * Math.round(Math.sqrt((double) totalRows) / 8);
      // Among few features, none can stand in for one that is dropped.
      double redundancy = rows.columns() / (rows.columns() + 200.0);
      return new Recipe(
          (int) Math.max(16, Math.min(256, batchSize)),
          Math.sqrt(rows.meanSquaredLength()),
          0.35 * redundancy);
    }
  }

  public DropoutTrainer(DropoutNetwork network, Recipe recipe, long seed) {
    this.network = network;
    this.batchSize = recipe.batchSize();
    this.rowLength = (float) recipe.rowLength();
    this.rng = Rng.of(seed, "dropout");
    int width = network.hidden().columns();
    unitMasks = masks(width, UNIT_DROPOUT);
    featureMasks = masks(network.hidden().rows(), recipe.featureDropout());
    units = FloatBlock.zeros(batchSize, width);
    gates = FloatBlock.zeros(batchSize, width);
    unitErrors = FloatBlock.zeros(batchSize, width);
    errors = FloatBlock.zeros(batchSize, network.labels());
    outputGradient = FloatBlock.zeros(width, network.labels());
    hiddenGradient = new TouchedRows(network.hidden().rows(), width);
  }

  /** Takes one step for each batch of the given rows, in the given order. */
  public void train(Rows rows, Targets targets, int[] order) {
    for (int[] some : Batches.deal(order, batchSize)) {
      Rows inputs = withDropout(rows, some);
      forward(inputs);
      for (int i = 0; i < some.length; i++) {
        targets.addTo(some[i], -1, errors.data(), errors.index(i, 0));
      }
      backward(inputs);
      update(some.length);
    }
  }

  private Rows withDropout(Rows rows, int[] some) {
    int[][] indices = new int[some.length][];
    float[][] values = new float[some.length][];
    for (int i = 0; i < some.length; i++) {
      indices[i] = rows.indices(some[i]);
      float[] kept = rows.values(some[i]).clone();
      int window = rng.nextInt(MASK_POOL);
      for (int k = 0; k < kept.length; k++) {
        kept[k] *= featureMasks[window + k];
      }
      values[i] = kept;
      if (rows.isSparse()) {
        int size = 0;
        int[] at = new int[kept.length];
        for (int k = 0; k < kept.length; k++) {
          at[size] = indices[i][k];
          kept[size] = kept[k];
          size += kept[k] != 0 ? 1 : 0;
        }
        indices[i] = Arrays.copyOf(at, size);
        values[i] = Arrays.copyOf(kept, size);
      }
    }
    return rows.isSparse()
        ? Rows.sparse(rows.columns(), indices, values)
        : Rows.dense(rows.columns(), values);
  }

  /** Leaves the predicted probabilities in {@code errors}. */
  private void forward(Rows inputs) {
    int count = inputs.count();
    int width = units.columns();
    int labels = errors.columns();
    float[] active = units.data();
    float[] gate = gates.data();
    for (int i = 0; i < count; i++) {
      System.arraycopy(network.hiddenBias().data(), 0, active, i * width, width);
      System.arraycopy(network.outputBias().data(), 0, errors.data(), i * labels, labels);
      System.arraycopy(unitMasks, rng.nextInt(MASK_POOL), gate, i * width, width);
    }
    inputs.multiplyAdd(network.hidden(), units.rowRange(0, count), 1);
    for (int i = 0; i < count * width; i++) {
      // A step function without a branch, so that the loop is vectorised.
      float size = Math.abs(active[i]);
      gate[i] *= (active[i] + size) / (size + size + 1e-30f);
      active[i] *= gate[i];
    }
    FloatProducts.multiplyAdd(
        units.rowRange(0, count), network.output(), errors.rowRange(0, count), 1);
    Link.LOGISTIC.apply(errors.data(), count * labels);
  }

  private void backward(Rows inputs) {
    int count = inputs.count();
    FloatBlock batchErrors = errors.rowRange(0, count);
    FloatBlock back = unitErrors.rowRange(0, count);
    FloatProducts.multiply(units.rowRange(0, count).transposed(), batchErrors, outputGradient, 1);
    FloatProducts.multiply(batchErrors, network.output().transposed(), back, 1);
    float[] values = back.data();
    float[] gate = gates.data();
    for (int i = 0; i < count * back.columns(); i++) {
      values[i] *= gate[i];
    }
    hiddenGradient.set(inputs, back);
  }

  private void update(int count) {
    memoryWeight = SIZE_MEMORY * memoryWeight + 1;
    float step = HIDDEN_STEP / rowLength / recentSize(0, hiddenGradient.squaredLength());
    hiddenGradient.addTo(-step, network.hidden());
    descend(1, BIAS_STEP, Blocks.columnSums(unitErrors, count), network.hiddenBias());
    descend(2, OUTPUT_STEP, outputGradient.data(), network.output());
    descend(3, BIAS_STEP, Blocks.columnSums(errors, count), network.outputBias());
  }

  private void descend(int layer, float step, float[] gradient, FloatBlock weights) {
    float size = recentSize(layer, KERNELS.dot(gradient, 0, gradient, 0, gradient.length));
    KERNELS.axpy(-step / size, gradient, 0, weights.data(), 0, gradient.length);
  }

  private float recentSize(int layer, double squaredLength) {
    meanSquares[layer] += (squaredLength - meanSquares[layer]) / memoryWeight;
    return (float) (Math.sqrt(meanSquares[layer]) + 1e-12);
  }

  /** Zeros at the given rate, and elsewhere the factor that keeps the mean at exactly 1. */
  private float[] masks(int window, double rate) {
    int[] order = rng.permutation(MASK_POOL);
    float[] masks = new float[MASK_POOL + window];
    for (int i = 0; i < masks.length; i++) {
      masks[i] = order[i % MASK_POOL] < rate * MASK_POOL ? 0 : (float) (1 / (1 - rate));
    }
    return masks;
  }
}
