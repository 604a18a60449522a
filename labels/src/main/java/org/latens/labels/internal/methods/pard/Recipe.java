package org.latens.labels.internal.methods.pard;

import org.latens.core.internal.Arguments;
import org.latens.core.internal.math.Adam;
import org.latens.labels.internal.methods.Settings;

/**
 * One configuration of PARD.
 *
 * @param hiddenUnits in the predictor; 0 makes it linear
 * @param alpha the weight of the KL term
 * @param anchor the weight of the cross-entropy of the inferred labels against the candidates
 * @param predictorRate Adam's rate for the predictor
 * @param predictorDecay the predictor's L2 penalty, relative to the KL term
 */
public record Recipe(
    int hiddenUnits, double alpha, double anchor, double predictorRate, double predictorDecay) {
  public static final int BATCH_ROWS = 128;

  /** Adam's rate for the inference and generative networks. */
  public static final double RATE = 1e-3;

  /** Their L2 penalty. */
  public static final double DECAY = 1e-4;

  /** Of the relaxed sample. */
  static final double TEMPERATURE = 2.0 / 3;

  static final double HIDDEN_DROPOUT = 0.5;

  /** The most that a linear predictor's rate times the length of a typical row may be. */
  private static final double LOGIT_STEP = 0.15;

  /** Its rate as a share of the size that the penalty allows a weight. */
  private static final double WEIGHT_STEP = 0.02;

  /** Its biases move fast, so that a change in the labels' level does not leak into its weights. */
  private static final double BIAS_RATE = 0.03;

  private static final double HIDDEN_RATE = 2e-3;

  /** Of both the KL term and the anchor. */
  private static final double USUAL_WEIGHT = 10;

  /** The usual linear penalty is a Gaussian prior under which a logit has this variance. */
  private static final double LOGIT_VARIANCE = 4;

  private static final double LARGEST_WEIGHT = 1e6;

  public Recipe {
    Arguments.between("alpha", Arguments.positive("alpha", alpha), 0, LARGEST_WEIGHT);
    Arguments.between("anchor", anchor, 0, LARGEST_WEIGHT);
    Arguments.positive("rate", predictorRate);
    Arguments.nonNegative("decay", predictorDecay);
  }

  /**
   * What the user fixed, and for the rest values that need no search.
   *
   * @param meanSquaredLength of a scaled row
   */
  public static Recipe of(Settings settings, double meanSquaredLength, long rows) {
    int hidden = settings.hiddenUnits().orElse(0);
    double decay =
        settings
            .parameter("decay")
            .orElse(hidden == 0 ? meanSquaredLength / (LOGIT_VARIANCE * rows) : DECAY);
    double linearRate =
        Math.min(LOGIT_STEP / Math.sqrt(meanSquaredLength), WEIGHT_STEP / Math.sqrt(rows * decay));
    return new Recipe(
        hidden,
        settings.parameter("alpha").orElse(USUAL_WEIGHT),
        settings.parameter("anchor").orElse(USUAL_WEIGHT),
        settings.parameter("rate").orElse(hidden == 0 ? linearRate : HIDDEN_RATE),
        decay);
  }

  Recipe withAlpha(double value) {
    return new Recipe(hiddenUnits, value, anchor, predictorRate, predictorDecay);
  }

  /** The step for a loss in which the predictor's own term has this weight. */
  Adam predictorStep(int step, double weight) {
    return new Adam(
        step, predictorRate, hiddenUnits == 0 ? BIAS_RATE : predictorRate, weight * predictorDecay);
  }
}
