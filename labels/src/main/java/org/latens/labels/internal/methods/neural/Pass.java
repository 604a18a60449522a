package org.latens.labels.internal.methods.neural;

import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.core.internal.kernel.NeuralKernels;
import org.latens.core.internal.math.Optimiser;
import org.latens.labels.internal.data.Blocks;

/**
 * The buffers for taking batches through a network. A step has two phases, and threads may share
 * each without changing a bit: {@link #forward} and {@link #backward} work on separate ranges of
 * rows, and the tasks of {@link #addUpdates} on separate weights.
 */
public final class Pass {
  private final Network network;
  private final FloatBlock[] outputs;
  private final FloatBlock[] deltas;

  /** For batches of up to {@code capacity} rows. */
  public Pass(Network network, int capacity) {
    this.network = network;
    this.outputs = new FloatBlock[network.layers()];
    this.deltas = new FloatBlock[network.layers()];
    for (int layer = 0; layer < outputs.length; layer++) {
      int width = network.bias(layer).values().columns();
      outputs[layer] = FloatBlock.zeros(capacity, width);
      deltas[layer] = FloatBlock.zeros(capacity, width);
    }
  }

  /** The last layer's margins, which {@link #forward} fills. */
  public FloatBlock output() {
    return outputs[outputs.length - 1];
  }

  /** Where the caller puts the loss's derivatives by those margins, before {@link #backward}. */
  public FloatBlock outputDeltas() {
    return deltas[deltas.length - 1];
  }

  public void forward(List<Input> inputs, Dropout dropout, int from, int count) {
    startWithBias(0, from, count);
    for (int which = 0; which < inputs.size(); which++) {
      inputs.get(which).multiplyAdd(network.input(which).values(), outputs[0], from, count);
    }
    for (int layer = 1; layer < outputs.length; layer++) {
      FloatBlock below = outputs[layer - 1];
      NeuralKernels.BEST.rectify(below.data(), below.index(from, 0), count * below.columns());
      dropout.apply(below, layer, from, count);
      startWithBias(layer, from, count);
      new DenseInput(below, true)
          .multiplyAdd(network.matrix(layer).values(), outputs[layer], from, count);
    }
  }

  /** Carries the output's deltas back to the first layer. */
  public void backward(Dropout dropout, int from, int count) {
    for (int layer = outputs.length - 1; layer > 0; layer--) {
      FloatBlock below = deltas[layer - 1];
      FloatBlock errors = deltas[layer].rowRange(from, count);
      ActiveUnits sources = active(layer, from, count);
      ActiveUnits targets = active(layer - 1, from, count);
      FloatBlock weights = sources.columnsOf(targets.rowsOf(network.matrix(layer).values()));
      FloatBlock product = FloatBlock.zeros(count, targets.count());
      FloatProducts.multiplyAdd(sources.columnsOf(errors), weights.transposed(), product, 1);
      for (int row = 0; row < count; row++) {
        targets.spread(product, row, below.data(), below.index(from + row, 0));
      }
      NeuralKernels.BEST.gate(
          outputs[layer - 1].data(),
          below.data(),
          below.index(from, 0),
          count * below.columns(),
          dropout.scale());
    }
  }

  /** The loss's derivative by one entry of an input, after {@link #backward}. */
  public float inputDelta(int which, int row, int column) {
    FloatBlock weights = network.input(which).values();
    return FloatKernels.BEST.dot(
        weights.data(),
        weights.index(column, 0),
        deltas[0].data(),
        deltas[0].index(row, 0),
        weights.columns());
  }

  /** Adds tasks that give the optimiser the gradient, summed over the batch's rows. */
  public void addUpdates(List<Input> inputs, int rows, Optimiser optimiser, List<Runnable> tasks) {
    for (int layer = 1; layer < outputs.length; layer++) {
      new DenseInput(outputs[layer - 1].rowRange(0, rows), true)
          .addUpdates(
              network.matrix(layer),
              deltas[layer].rowRange(0, rows),
              active(layer, 0, rows),
              optimiser,
              tasks);
    }
    for (int which = 0; which < inputs.size(); which++) {
      inputs
          .get(which)
          .addUpdates(
              network.input(which),
              deltas[0].rowRange(0, rows),
              active(0, 0, rows),
              optimiser,
              tasks);
    }
    tasks.add(() -> updateBiases(rows, optimiser));
  }

  /** The last layer is linear, so none of its units is silent. */
  private ActiveUnits active(int layer, int from, int count) {
    return layer == outputs.length - 1
        ? ActiveUnits.all(outputs[layer].columns())
        : ActiveUnits.of(outputs[layer].rowRange(from, count));
  }

  private void updateBiases(int rows, Optimiser optimiser) {
    for (int layer = 0; layer < outputs.length; layer++) {
      optimiser.update(network.bias(layer), 0, 1, Blocks.columnSums(deltas[layer], rows));
    }
  }

  private void startWithBias(int layer, int from, int count) {
    float[] bias = network.bias(layer).values().data();
    for (int row = from; row < from + count; row++) {
      System.arraycopy(bias, 0, outputs[layer].data(), row * bias.length, bias.length);
    }
  }
}
