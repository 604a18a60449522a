package org.latens.labels.internal.model;

import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatProducts;
import org.latens.core.internal.kernel.NeuralKernels;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.store.Part;

/** Linear layers with a ReLU between each two. Only the last layer's link is applied. */
public record NetworkScorer(List<LinearScorer> layers) implements Scorer {
  public static final String KIND = "relu-network";

  public NetworkScorer {
    layers = List.copyOf(layers);
  }

  public static NetworkScorer read(Part part) {
    part.require(KIND, 1);
    return new NetworkScorer(
        part.parts("layers").stream().map(Scorers::read).map(LinearScorer.class::cast).toList());
  }

  public LinearScorer last() {
    return layers.get(layers.size() - 1);
  }

  @Override
  public int labels() {
    return last().labels();
  }

  @Override
  public FloatBlock score(Rows rows, int threads) {
    FloatBlock values = layers.get(0).margins(rows, threads);
    for (LinearScorer layer : layers.subList(1, layers.size())) {
      NeuralKernels.BEST.rectify(values.data(), 0, values.data().length);
      FloatBlock next = Blocks.repeat(layer.bias().data(), rows.count());
      FloatProducts.multiplyAdd(values, layer.weights(), next, threads);
      values = next;
    }
    last().link().apply(values.data(), values.data().length);
    return values;
  }

  @Override
  public Part toPart() {
    return Part.of(KIND, 1).withParts("layers", layers.stream().map(Scorer::toPart).toList());
  }
}
