package org.latens.labels.internal.methods.pard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.Optimiser;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.methods.neural.Dropout;
import org.latens.labels.internal.methods.neural.Input;
import org.latens.labels.internal.methods.neural.Pass;

/**
 * PARD's loss on a batch, and its gradient. For a row, with logits z from the inference network, g
 * from the generative network and f from the predictor:
 *
 * <pre>
 *   a = s sigmoid(z),   b = sigmoid(f),   c = s sigmoid((z + logit u) / tau)
 *   loss = CE(s, sigmoid(g(x, c))) + alpha KL(a || b) + anchor CE(s, a)
 * </pre>
 *
 * The first two terms, at alpha 1, are minus the bound on log p(s | x). They alone would let y mean
 * anything, or nothing; the factor s and the anchor tie y to the candidates.
 */
final class Objective {
  /** Each term's sum over some rows, before its weight. */
  record Terms(double reconstruction, double divergence, double anchor) {
    static final Terms ZERO = new Terms(0, 0, 0);

    Terms plus(Terms other) {
      return new Terms(
          reconstruction + other.reconstruction,
          divergence + other.divergence,
          anchor + other.anchor);
    }

    double loss(Recipe recipe) {
      return reconstruction + recipe.alpha() * divergence + recipe.anchor() * anchor;
    }
  }

  /** The logit of a candidate that is known to be true: its a and c are 1 to a float's digits. */
  private static final float CERTAIN = 60;

  private static final int LEAST_ROWS_TO_SHARE = 16;

  private final Recipe recipe;
  private final Pass inference;
  private final Pass generative;
  private final Pass predictor;

  Objective(Networks networks, Recipe recipe, int capacity) {
    this.recipe = recipe;
    this.inference = new Pass(networks.inference(), capacity);
    this.generative = new Pass(networks.generative(), capacity);
    this.predictor = new Pass(networks.predictor(), capacity);
  }

  /**
   * Hands the gradient of the batch's mean loss to the optimisers, and returns the loss's terms.
   */
  Terms step(Batch batch, Optimiser forLarge, Optimiser forPredictor, int threads) {
    Step step = new Step(batch);
    int rows = batch.rows();
    int shards = Math.max(1, Math.min(threads, rows / LEAST_ROWS_TO_SHARE));
    Parallel.forEach(
        threads,
        shards,
        shard -> step.differentiate(cut(batch, shard, shards), cut(batch, shard + 1, shards)));
    List<Runnable> tasks = new ArrayList<>();
    inference.addUpdates(step.withCandidates, batch.tagged, forLarge, tasks);
    generative.addUpdates(step.withSample, rows, forLarge, tasks);
    predictor.addUpdates(step.alone, rows, forPredictor, tasks);
    Parallel.forEach(threads, tasks.size(), task -> tasks.get(task).run());
    return step.total();
  }

  /** Where a shard begins, so that all cost the same: a row that needs inference counts double. */
  private static int cut(Batch batch, int shard, int shards) {
    int cost = (batch.rows() + batch.tagged) * shard / shards;
    return cost <= 2 * batch.tagged ? cost / 2 : cost - batch.tagged;
  }

  /** a for each row of the batch, rows by labels. */
  FloatBlock infer(Batch batch) {
    Step step = new Step(batch);
    inference.forward(step.withCandidates, Dropout.NONE, 0, batch.tagged);
    FloatBlock inferred = FloatBlock.zeros(batch.rows(), batch.candidates.columns());
    for (int row = 0; row < batch.rows(); row++) {
      int[] labels = batch.candidates.indices(row);
      for (int k = 0; k < labels.length; k++) {
        inferred.set(row, labels[k], (float) Odds.sigmoid(step.logit(row, k)));
      }
    }
    return inferred;
  }

  private final class Step {
    private final Batch batch;
    private final List<Input> withCandidates;
    private final List<Input> withSample;
    private final List<Input> alone;
    private final Dropout dropout;
    private final float share;
    private final double[] reconstruction;
    private final double[] divergence;
    private final double[] anchor;

    Step(Batch batch) {
      this.batch = batch;
      this.withCandidates = List.of(batch.taggedFeatures, Input.of(batch.candidates));
      this.withSample = List.of(batch.features, Input.of(batch.sample));
      this.alone = List.of(batch.features);
      this.dropout = new Dropout(Recipe.HIDDEN_DROPOUT, batch.seed);
      this.share = 1f / batch.rows();
      this.reconstruction = new double[batch.rows()];
      this.divergence = new double[batch.rows()];
      this.anchor = new double[batch.rows()];
    }

    void differentiate(int from, int to) {
      int count = to - from;
      int tagged = Math.max(0, Math.min(to, batch.tagged) - from);
      float[] scratch = new float[batch.candidates.columns()];
      inference.forward(withCandidates, Dropout.NONE, from, tagged);
      for (int row = from; row < to; row++) {
        drawSample(row);
      }
      generative.forward(withSample, Dropout.NONE, from, count);
      for (int row = from; row < to; row++) {
        reconstruct(row, scratch);
      }
      generative.backward(Dropout.NONE, from, count);
      predictor.forward(alone, dropout, from, count);
      for (int row = from; row < to; row++) {
        diverge(row, scratch);
      }
      predictor.backward(dropout, from, count);
      inference.backward(Dropout.NONE, from, tagged);
    }

    Terms total() {
      return new Terms(
          Arrays.stream(reconstruction).sum(),
          Arrays.stream(divergence).sum(),
          Arrays.stream(anchor).sum());
    }

    /** z for a row's k-th candidate. */
    float logit(int row, int k) {
      return batch.confirmed[row][k]
          ? CERTAIN
          : inference.output().get(row, batch.candidates.indices(row)[k]);
    }

    private void drawSample(int row) {
      float[] sample = batch.sample.values(row);
      for (int k = 0; k < sample.length; k++) {
        double logit = (logit(row, k) + batch.noise[row][k]) / Recipe.TEMPERATURE;
        sample[k] = (float) Odds.sigmoid(logit);
      }
    }

    private void reconstruct(int row, float[] scratch) {
      FloatBlock logits = generative.output();
      FloatBlock deltas = generative.outputDeltas();
      reconstruction[row] = Logistic.againstZeros(logits, deltas, row, share, scratch);
      for (int label : batch.candidates.indices(row)) {
        reconstruction[row] -= logits.get(row, label);
        deltas.data()[deltas.index(row, label)] -= share;
      }
    }

    /** KL = softplus(f) + a (z - f) - softplus(z), of which only the first is left where s is 0. */
    private void diverge(int row, float[] scratch) {
      FloatBlock byF = predictor.outputDeltas();
      FloatBlock byZ = inference.outputDeltas();
      float weight = (float) recipe.alpha() * share;
      divergence[row] = Logistic.againstZeros(predictor.output(), byF, row, weight, scratch);
      Arrays.fill(byZ.data(), byZ.index(row, 0), byZ.index(row + 1, 0), 0);
      int[] labels = batch.candidates.indices(row);
      for (int k = 0; k < labels.length; k++) {
        int label = labels[k];
        double z = logit(row, k);
        double gap = z - predictor.output().get(row, label);
        double a = Odds.sigmoid(z);
        double c = batch.sample.values(row)[k];
        double softplus = Odds.softplus(z);
        divergence[row] += a * gap - softplus;
        anchor[row] += softplus - z;
        byF.data()[byF.index(row, label)] -= (float) (weight * a);
        double direct = share * (1 - a) * (recipe.alpha() * a * gap - recipe.anchor());
        double sampled = generative.inputDelta(1, row, label) * c * (1 - c) / Recipe.TEMPERATURE;
        byZ.set(row, label, (float) (direct + sampled));
      }
    }
  }
}
