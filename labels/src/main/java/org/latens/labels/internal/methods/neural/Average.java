package org.latens.labels.internal.methods.neural;

import java.util.List;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.Weights;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.model.Scorer;

/** A moving average of a network's weights, which removes much of the noise of its last steps. */
public final class Average {
  private final Network network;
  private final List<FloatBlock> values;
  private final float memory;
  private int snapshots;

  /** The average is over about the last {@code memory} snapshots. */
  public Average(Network network, int memory) {
    this.network = network;
    this.values = network.weights().stream().map(w -> Blocks.copy(w.values())).toList();
    this.memory = memory;
  }

  /** Takes a snapshot of the live weights. */
  public void update() {
    float share = 1 / Math.min(++snapshots, memory);
    List<Weights> live = network.weights();
    for (int which = 0; which < values.size(); which++) {
      float[] average = values.get(which).data();
      float[] now = live.get(which).values().data();
      for (int i = 0; i < average.length; i++) {
        average[i] += share * (now[i] - average[i]);
      }
    }
  }

  /** A copy of the average, in the order of {@link Network#weights()}. */
  public List<FloatBlock> values() {
    return values.stream().map(Blocks::copy).toList();
  }

  public Scorer toScorer() {
    return Network.scorer(values());
  }
}
