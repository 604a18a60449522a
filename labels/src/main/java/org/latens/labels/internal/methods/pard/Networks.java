package org.latens.labels.internal.methods.pard;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.internal.Rng;
import org.latens.core.internal.math.Weights;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.methods.neural.Network;

/**
 * PARD's three networks, for features x, candidates s and true labels y.
 *
 * @param inference q(y | x, s)
 * @param generative p(s | x, y)
 * @param predictor p(y | x), the only one that a model keeps
 */
public record Networks(Network inference, Network generative, Network predictor) {
  private static final int[] INFERENCE_WIDTHS = {256, 512, 256};
  private static final int[] GENERATIVE_WIDTHS = {256, 512};

  /**
   * At the paper's sizes.
   *
   * @param rates for each label, the share of rows that have it as a candidate, above 0 and below 1
   */
  public static Networks of(int features, double[] rates, int hiddenUnits, long seed) {
    return of(features, rates, INFERENCE_WIDTHS, GENERATIVE_WIDTHS, hiddenUnits, seed);
  }

  /** At the paper's sizes, for these rows. */
  public static Networks of(Training training, int hiddenUnits, long seed) {
    return of(training.rows().columns(), rates(training), hiddenUnits, seed);
  }

  static double[] rates(Training training) {
    return Arrays.stream(training.candidates().counts())
        .mapToDouble(count -> (count + 0.5) / (training.count() + 1))
        .toArray();
  }

  static Networks of(
      int features, double[] rates, int[] inference, int[] generative, int hiddenUnits, long seed) {
    int labels = rates.length;
    int[] both = {features, labels};
    return new Networks(
        new Network(both, ending(inference, labels), Rng.of(seed, "inference")),
        withRates(new Network(both, ending(generative, labels), Rng.of(seed, "generative")), rates),
        newPredictor(features, rates, hiddenUnits, seed));
  }

  static Network newPredictor(int features, double[] rates, int hiddenUnits, long seed) {
    int[] widths = predictorWidths(hiddenUnits, rates.length);
    return withRates(new Network(new int[] {features}, widths, Rng.of(seed, "predictor")), rates);
  }

  /** The memory that training takes, apart from the rows. */
  public static double bytes(int features, int labels, int hiddenUnits) {
    double both = (double) features + labels;
    double large =
        Network.size(both, ending(INFERENCE_WIDTHS, labels))
            + Network.size(both, ending(GENERATIVE_WIDTHS, labels));
    // Values and two moments; the predictor also has its average and copies of that.
    return Float.BYTES
        * (3 * large + 7 * Network.size(features, predictorWidths(hiddenUnits, labels)));
  }

  /** Every matrix and bias, in a fixed order. */
  public List<Weights> weights() {
    return Stream.of(inference, generative, predictor).flatMap(n -> n.weights().stream()).toList();
  }

  /** Starting at the base rates saves the many steps that a rare label's bias would need. */
  private static Network withRates(Network network, double[] rates) {
    for (int label = 0; label < rates.length; label++) {
      network.outputBias()[label] = (float) StrictMath.log(rates[label] / (1 - rates[label]));
    }
    return network;
  }

  private static int[] predictorWidths(int hiddenUnits, int labels) {
    return hiddenUnits == 0 ? new int[] {labels} : new int[] {hiddenUnits, labels};
  }

  private static int[] ending(int[] hidden, int labels) {
    return IntStream.concat(IntStream.of(hidden), IntStream.of(labels)).toArray();
  }
}
