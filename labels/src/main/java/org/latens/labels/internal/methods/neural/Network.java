package org.latens.labels.internal.methods.neural;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.Weights;
import org.latens.labels.internal.model.LinearScorer;
import org.latens.labels.internal.model.Link;
import org.latens.labels.internal.model.NetworkScorer;
import org.latens.labels.internal.model.Scorer;

/**
 * The weights of a network in training: ReLU layers and then a linear one. Its input is one or more
 * sets of rows side by side, each with its own matrix in the first layer.
 */
public final class Network {
  private final List<Weights> inputs = new ArrayList<>();
  private final List<Weights> later = new ArrayList<>();
  private final List<Weights> biases = new ArrayList<>();

  /**
   * Weights start uniform within 1 / sqrt(fan-in), or at zero if there is only one layer.
   *
   * @param widths of the hidden layers and then the output
   */
  public Network(int[] inputWidths, int[] widths, Rng rng) {
    double bound = widths.length == 1 ? 0 : 1 / Math.sqrt(Arrays.stream(inputWidths).sum());
    for (int width : inputWidths) {
      inputs.add(new Weights(width, widths[0], false, bound, rng));
    }
    biases.add(new Weights(1, widths[0], true, bound, rng));
    for (int layer = 1; layer < widths.length; layer++) {
      bound = 1 / Math.sqrt(widths[layer - 1]);
      later.add(new Weights(widths[layer - 1], widths[layer], false, bound, rng));
      biases.add(new Weights(1, widths[layer], true, bound, rng));
    }
  }

  /** How many weights such a network has. Training keeps three floats for each. */
  public static double size(double inputWidth, int[] widths) {
    double size = 0;
    for (int layer = 0; layer < widths.length; layer++) {
      size += (1 + (layer == 0 ? inputWidth : widths[layer - 1])) * widths[layer];
    }
    return size;
  }

  public int layers() {
    return biases.size();
  }

  /** Every matrix and bias, in a fixed order. */
  public List<Weights> weights() {
    List<Weights> all = new ArrayList<>(inputs);
    all.addAll(later);
    all.addAll(biases);
    return all;
  }

  /** The live biases of the output layer. */
  public float[] outputBias() {
    return bias(layers() - 1).values().data();
  }

  /** Replaces the live weights, given in the order of {@link #weights()}. */
  public void load(List<FloatBlock> values) {
    List<Weights> all = weights();
    for (int which = 0; which < all.size(); which++) {
      float[] live = all.get(which).values().data();
      System.arraycopy(values.get(which).data(), 0, live, 0, live.length);
    }
  }

  /** A scorer with logistic outputs, over the {@link #weights()} of a network with one input. */
  public static Scorer scorer(List<FloatBlock> values) {
    int count = values.size() / 2;
    List<LinearScorer> layers = new ArrayList<>();
    for (int layer = 0; layer < count; layer++) {
      layers.add(new LinearScorer(values.get(layer), values.get(count + layer), Link.LOGISTIC));
    }
    return count == 1 ? layers.get(0) : new NetworkScorer(layers);
  }

  Weights input(int which) {
    return inputs.get(which);
  }

  /** The matrix of a layer after the first. */
  Weights matrix(int layer) {
    return later.get(layer - 1);
  }

  Weights bias(int layer) {
    return biases.get(layer);
  }
}
