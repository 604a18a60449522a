package org.latens.labels.internal.methods.pard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.latens.core.LabelSets;
import org.latens.core.internal.Rng;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.Optimiser;
import org.latens.core.internal.math.Weights;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Verified;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.methods.neural.Dropout;
import org.latens.labels.internal.methods.neural.Input;
import org.latens.labels.internal.methods.neural.Network;
import org.latens.labels.internal.methods.neural.Pass;

class ObjectiveTest {
  private static final List<String> LABELS = List.of("a", "b", "c");
  private static final int STATES = 1 << 3;
  private static final int[] ALL_ROWS = {0, 1, 2, 3};
  private static final float[][] X = {{1, 0, -0.5f}, {0, 2, 0}, {0.3f, 0, 0}, {-1, 0.7f, 0}};
  private static final int[][] CANDIDATES = {{0, 2}, {}, {0, 1, 2}, {1}};
  private static final Optimiser IGNORE = (weights, firstRow, rows, gradient) -> {};

  @ParameterizedTest
  @CsvSource({"false,0", "true,0", "false,5", "true,5"})
  void everyGradientMatchesFiniteDifferences(boolean sparse, int hiddenUnits) {
    Networks networks = tiny(hiddenUnits, 1);
    Recipe recipe = new Recipe(hiddenUnits, 1.7, 0.6, 1, 0);
    Objective objective = new Objective(networks, recipe, ALL_ROWS.length);
    Batch batch = Batch.taggedFirst(training(sparse, new int[][] {{}, {}, {1}, {}}), ALL_ROWS, 7);
    IdentityHashMap<Weights, float[]> found = new IdentityHashMap<>();
    networks.weights().forEach(w -> found.put(w, new float[w.values().data().length]));
    Optimiser recorder =
        (weights, firstRow, rows, gradient) -> {
          int width = weights.values().columns();
          float[] whole = Objects.requireNonNull(found.get(weights));
          System.arraycopy(gradient, 0, whole, firstRow * width, rows * width);
        };
    objective.step(batch, recorder, recorder, 1);

    float step = 1f / 1024;
    for (Weights weights : networks.weights()) {
      float[] values = weights.values().data();
      float[] gradient = Objects.requireNonNull(found.get(weights));
      double largest = 0;
      for (int i = 0; i < values.length; i++) {
        float kept = values[i];
        values[i] = kept + step;
        double above = objective.step(batch, IGNORE, IGNORE, 1).loss(recipe);
        values[i] = kept - step;
        double below = objective.step(batch, IGNORE, IGNORE, 1).loss(recipe);
        values[i] = kept;
        double slope = (above - below) / (2 * step) / ALL_ROWS.length;
        assertThat((double) gradient[i]).isCloseTo(slope, within(1e-3));
        largest = Math.max(largest, Math.abs(slope));
      }
      assertThat(largest).isGreaterThan(0.01);
    }
  }

  @Test
  void theClosedFormDivergenceMatchesEnumeration() {
    Networks networks = tiny(0, 2);
    for (int row : ALL_ROWS) {
      Exact exact = enumerate(networks, row);
      assertThat(terms(networks, row).divergence()).isCloseTo(exact.divergence(), within(1e-5));
    }
  }

  @Test
  void theBoundLiesBelowTheExactLogLikelihood() {
    for (int seed = 0; seed < 10; seed++) {
      Networks networks = tiny(0, seed);
      for (int row : ALL_ROWS) {
        Exact exact = enumerate(networks, row);
        double bound = exact.expectedLogLikelihood() - terms(networks, row).divergence();
        assertThat(bound).isLessThan(exact.logLikelihood());
        assertThat(exact.logLikelihood() - bound).isCloseTo(exact.gap(), within(1e-4));
      }
    }
  }

  @Test
  void roundedSamplesFollowTheInferredLabelsAndAreScoredByTheGenerativeNetwork() {
    Networks networks = tiny(0, 3);
    Training training = training(false, new int[4][0]);
    Objective objective = new Objective(networks, new Recipe(0, 1, 0, 1, 0), 1);
    int draws = 1000;
    int on = 0;
    for (int seed = 0; seed < draws; seed++) {
      Batch batch = new Batch(training, new int[] {3}, seed);
      double loss = objective.step(batch, IGNORE, IGNORE, 1).reconstruction();
      float[] sample = batch.sample.toBlock().data();
      on += sample[1] > 0.5 ? 1 : 0;
      double exact = probability(means(networks.generative(), X[3], sample), 0b010);
      assertThat(loss).isCloseTo(-Math.log(exact), within(1e-4));
    }
    double a = objective.infer(new Batch(training, new int[] {3}, 0)).get(0, 1);
    assertThat((double) on / draws).isCloseTo(a, within(0.05));
  }

  /** {@code gap} is the KL divergence from q to the exact posterior. */
  private record Exact(
      double divergence, double expectedLogLikelihood, double logLikelihood, double gap) {}

  private static Exact enumerate(Networks networks, int row) {
    int given = 0;
    for (int label : CANDIDATES[row]) {
      given |= 1 << label;
    }
    double[] a = means(networks.inference(), X[row], bits(given));
    for (int label = 0; label < a.length; label++) {
      a[label] *= given >> label & 1;
    }
    double[] b = means(networks.predictor(), X[row]);
    double divergence = 0;
    double expected = 0;
    double evidence = 0;
    double againstJoint = 0;
    for (int y = 0; y < STATES; y++) {
      double q = probability(a, y);
      double prior = probability(b, y);
      double likelihood = probability(means(networks.generative(), X[row], bits(y)), given);
      evidence += prior * likelihood;
      if (q > 0) {
        divergence += q * Math.log(q / prior);
        expected += q * Math.log(likelihood);
        againstJoint += q * Math.log(q / (prior * likelihood));
      }
    }
    return new Exact(divergence, expected, Math.log(evidence), againstJoint + Math.log(evidence));
  }

  private static Objective.Terms terms(Networks networks, int row) {
    Batch batch = new Batch(training(false, new int[4][0]), new int[] {row}, 0);
    return new Objective(networks, new Recipe(0, 1, 0, 1, 0), 1).step(batch, IGNORE, IGNORE, 1);
  }

  private static double[] means(Network network, float[]... inputs) {
    Pass pass = new Pass(network, 1);
    pass.forward(
        List.of(inputs).stream()
            .map(v -> Input.of(Rows.of(FloatBlock.of(v, 1, v.length))))
            .toList(),
        Dropout.NONE,
        0,
        1);
    double[] means = new double[LABELS.size()];
    for (int label = 0; label < means.length; label++) {
      means[label] = 1 / (1 + Math.exp(-pass.output().get(0, label)));
    }
    return means;
  }

  private static double probability(double[] means, int state) {
    double product = 1;
    for (int label = 0; label < means.length; label++) {
      product *= (state >> label & 1) == 1 ? means[label] : 1 - means[label];
    }
    return product;
  }

  private static float[] bits(int state) {
    return new float[] {state & 1, state >> 1 & 1, state >> 2 & 1};
  }

  private static Networks tiny(int hiddenUnits, long seed) {
    double[] rates = {0.5, 0.5, 0.5};
    Networks networks =
        Networks.of(3, rates, new int[] {5, 6, 4}, new int[] {4, 5}, hiddenUnits, seed);
    Rng rng = Rng.of(seed, "weights");
    for (Weights weights : networks.weights()) {
      float[] values = weights.values().data();
      for (int i = 0; i < values.length; i++) {
        values[i] = (float) (0.6 * rng.nextGaussian() + (weights.isBias() ? 0.3 : 0));
      }
    }
    return networks;
  }

  private static Training training(boolean sparse, int[][] confirmed) {
    Rows rows =
        sparse
            ? Rows.sparse(
                3,
                new int[][] {{0, 2}, {1}, {0}, {0, 1}},
                new float[][] {{1, -0.5f}, {2}, {0.3f}, {-1, 0.7f}})
            : Rows.dense(3, X);
    LabelSets candidates = LabelSets.ofIndices(LABELS, CANDIDATES);
    Verified verified =
        new Verified(LabelSets.ofIndices(LABELS, confirmed), Verified.none(candidates).no());
    return new Training(rows, 3, candidates, candidates, verified, Optional.empty());
  }
}
