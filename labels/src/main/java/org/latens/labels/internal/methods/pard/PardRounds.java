package org.latens.labels.internal.methods.pard;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.latens.core.Run;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.math.Weights;
import org.latens.labels.internal.methods.Rounds;
import org.latens.labels.internal.methods.Settings;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.methods.neural.Network;
import org.latens.labels.internal.model.Fit;
import org.latens.labels.internal.model.Scorer;
import org.latens.labels.internal.model.Thresholds;

/** PARD under one recipe, for a cluster. A state ends with the number of steps taken. */
public final class PardRounds implements Rounds {
  private static final long serialVersionUID = 1;

  private final int features;
  private final double[] rates;
  private final int hiddenUnits;
  private final TreeMap<String, Double> parameters;
  private final double meanSquaredLength;
  private final long rows;
  private final int scorerArrays;
  private final int weightArrays;

  /**
   * Whatever the settings leave open is chosen by PARD's own search on a sample, unless they fix
   * the epochs.
   *
   * @param rates for each label, the share of all {@code rows} that have it as a candidate
   */
  public PardRounds(Training sample, double[] rates, long rows, Settings settings, Run run) {
    Settings chosen =
        settings.epochs().isPresent() ? settings : search(sample, rows, settings, run);
    this.features = sample.rows().columns();
    this.rates = rates.clone();
    this.hiddenUnits = chosen.hiddenUnits().orElse(0);
    this.parameters = new TreeMap<>(chosen.parameters());
    this.meanSquaredLength = sample.rows().meanSquaredLength();
    this.rows = rows;
    Networks networks = networks(0);
    this.scorerArrays = networks.predictor().weights().size();
    this.weightArrays = networks.weights().size();
  }

  private static Settings search(Training sample, long rows, Settings settings, Run run) {
    Map<String, Object> choices = new Pard().fit(sample, settings, run).choices();
    int hidden = (int) choice(choices, "hidden_units");
    // A linear predictor's penalty stands for a prior, so each row's part falls as rows are added.
    double decay = choice(choices, "decay") * (hidden == 0 ? (double) sample.count() / rows : 1);
    return settings
        .withHiddenUnits(hidden)
        .withParameter("alpha", choice(choices, "alpha"))
        .withParameter("anchor", choice(choices, "anchor"))
        .withParameter("rate", choice(choices, "rate"))
        .withParameter("decay", settings.parameter("decay").orElse(decay));
  }

  private static double choice(Map<String, Object> choices, String name) {
    return ((Number) Objects.requireNonNull(choices.get(name))).doubleValue();
  }

  /** A fit that records the recipe. */
  public Fit describe(Scorer predictor) {
    Fit fit = Fit.of(predictor);
    for (var choice : Pard.describe(predictor, recipe(), List.of()).choices().entrySet()) {
      fit = fit.withChoice(choice.getKey(), choice.getValue());
    }
    return fit;
  }

  /** Cuts for a predictor, against the labels that a state infers for some rows. */
  public double[] thresholds(float[][] state, Scorer predictor, Training some) {
    Trainer trainer = new Trainer(load(state), recipe(), some, 0, 1);
    return Thresholds.tune(predictor.score(some.rows(), 1), trainer.infer(some));
  }

  @Override
  public float[][] start(long seed) {
    return state(networks(seed), 0);
  }

  @Override
  public int scorerArrays() {
    return scorerArrays;
  }

  @Override
  public int weightArrays() {
    return weightArrays;
  }

  @Override
  public int batchRows() {
    return Recipe.BATCH_ROWS;
  }

  @Override
  public float[][] train(float[][] state, Training some, int passes, long seed) {
    Networks networks = load(state);
    Trainer trainer = new Trainer(networks, recipe(), some, seed, 1);
    trainer.resumeAfter(steps(state));
    for (int pass = 0; pass < passes; pass++) {
      trainer.epoch();
    }
    return state(networks, steps(state) + passes * trainer.stepsPerEpoch());
  }

  @Override
  public Scorer scorer(float[][] state) {
    // The matrices come first, and each is as wide as its bias is long.
    int layers = scorerArrays / 2;
    List<FloatBlock> blocks = new ArrayList<>();
    for (int k = 0; k < scorerArrays; k++) {
      int columns = state[layers + k % layers].length;
      blocks.add(FloatBlock.of(state[k], state[k].length / columns, columns));
    }
    return Network.scorer(blocks);
  }

  @Override
  public double loss(Scorer scorer, Training heldOut) {
    return new HeldOutLoss(new Training.Labelled(heldOut.rows(), heldOut.candidates()), 1)
        .of(scorer);
  }

  private Recipe recipe() {
    Settings settings = Settings.of("pard").withHiddenUnits(hiddenUnits);
    for (Map.Entry<String, Double> parameter : parameters.entrySet()) {
      settings = settings.withParameter(parameter.getKey(), parameter.getValue());
    }
    return Recipe.of(settings, meanSquaredLength, rows);
  }

  private Networks networks(long seed) {
    return Networks.of(features, rates, hiddenUnits, seed);
  }

  private Networks load(float[][] state) {
    Networks networks = networks(0);
    List<Weights> all = inOrder(networks);
    for (int k = 0; k < all.size(); k++) {
      System.arraycopy(state[k], 0, all.get(k).values().data(), 0, state[k].length);
      all.get(k).loadState(steps(state), state, all.size() + Weights.STATE_ARRAYS * k);
    }
    return networks;
  }

  private static float[][] state(Networks networks, int steps) {
    List<float[]> arrays = new ArrayList<>();
    inOrder(networks).forEach(weights -> arrays.add(weights.values().data()));
    inOrder(networks).forEach(weights -> arrays.addAll(weights.state(steps)));
    arrays.add(new float[] {steps});
    return arrays.toArray(float[][]::new);
  }

  private static int steps(float[][] state) {
    return Math.round(state[state.length - 1][0]);
  }

  private static List<Weights> inOrder(Networks networks) {
    return Stream.of(networks.predictor(), networks.inference(), networks.generative())
        .flatMap(network -> network.weights().stream())
        .toList();
  }
}
