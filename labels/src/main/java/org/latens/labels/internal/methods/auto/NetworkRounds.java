package org.latens.labels.internal.methods.auto;

import java.util.stream.IntStream;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.methods.Rounds;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Scorer;

/** The network member, for a cluster. It learns the candidates, and its state is its weights. */
public final class NetworkRounds implements Rounds {
  private static final long serialVersionUID = 1;
  private static final int ARRAYS = 4;

  private final int features;
  private final int units;
  private final double[] rates;
  private final DropoutTrainer.Recipe recipe;

  /**
   * Takes its recipe from a sample.
   *
   * @param rates for each label, the share of all {@code rows} that have it as a candidate
   */
  public NetworkRounds(Rows sample, double[] rates, long rows, Settings settings) {
    this.features = sample.columns();
    this.units = settings.hiddenUnits().orElse(Auto.DEFAULT_UNITS);
    this.rates = rates.clone();
    this.recipe = DropoutTrainer.Recipe.of(sample, rows);
  }

  @Override
  public float[][] start(long seed) {
    return state(DropoutNetwork.initial(features, units, rates, recipe.rowLength(), seed));
  }

  @Override
  public int scorerArrays() {
    return ARRAYS;
  }

  @Override
  public int weightArrays() {
    return ARRAYS;
  }

  @Override
  public int batchRows() {
    return recipe.batchSize();
  }

  @Override
  public float[][] train(float[][] state, Training rows, int passes, long seed) {
    DropoutNetwork network = network(state).copy();
    DropoutTrainer trainer = new DropoutTrainer(network, recipe, seed);
    Targets targets = Targets.candidates(rows.tags());
    for (int pass = 0; pass < passes; pass++) {
      trainer.train(rows.rows(), targets, Rng.of(seed, "order", pass).permutation(rows.count()));
    }
    return state(network);
  }

  @Override
  public Scorer scorer(float[][] state) {
    return network(state).scorer();
  }

  @Override
  public double loss(Scorer scorer, Training heldOut) {
    float[] scores = scorer.score(heldOut.rows(), 1).data();
    float[] targets = Blocks.indicators(heldOut.given()).data();
    return IntStream.range(0, scores.length)
            .mapToDouble(cell -> scores[cell] - targets[cell])
            .map(error -> error * error)
            .sum()
        / scores.length;
  }

  private DropoutNetwork network(float[][] state) {
    return new DropoutNetwork(
        FloatBlock.of(state[0], features, units),
        FloatBlock.of(state[1], 1, units),
        FloatBlock.of(state[2], units, rates.length),
        FloatBlock.of(state[3], 1, rates.length));
  }

  private static float[][] state(DropoutNetwork network) {
    return network.blocks().stream().map(FloatBlock::data).toArray(float[][]::new);
  }
}
