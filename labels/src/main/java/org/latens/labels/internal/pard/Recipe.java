package org.latens.labels.internal.pard;

import org.latens.core.internal.Arguments;
import org.latens.labels.internal.Rows;
import org.latens.labels.internal.Settings;

/**
 * One configuration of PARD.
 *
 * @param hiddenUnits in the predictor; 0 makes it linear
 * @param alpha the weight of the KL term
 * @param anchor the weight of the cross-entropy of the inferred labels against the candidates
 * @param predictorRate Adam's rate for the predictor
 * @param predictorDecay the predictor's L2 penalty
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

  /**
   * A linear predictor's rate times the length of a typical row: about one step's change in a
   * logit.
   */
  private static final double LOGIT_STEP = 0.03;

  private static final double HIDDEN_RATE = 2e-3;
  private static final double LARGEST_WEIGHT = 1e6;

  public Recipe {
    Arguments.between("alpha", Arguments.positive("alpha", alpha), 0, LARGEST_WEIGHT);
    Arguments.between("anchor", anchor, 0, LARGEST_WEIGHT);
    Arguments.positive("rate", predictorRate);
  }

  /**
   * What the user fixed, and for the rest values that need no search.
   *
   * @param meanSquaredLength of a scaled row
   */
  public static Recipe of(Settings settings, double meanSquaredLength, long rows) {
    int hidden = settings.hiddenUnits().orElse(0);
    double length = Math.sqrt(meanSquaredLength);
    return new Recipe(
        hidden,
        settings.parameter("alpha").orElse(1),
        settings.parameter("anchor").orElse(1),
        settings.parameter("rate").orElse(hidden == 0 ? LOGIT_STEP / length : HIDDEN_RATE),
        // The linear penalty is a Gaussian prior under which a logit has variance 1.
        settings.parameter("decay").orElse(hidden == 0 ? meanSquaredLength / rows : DECAY));
  }

  /** It is 1 for rows that are all zero. */
  public static double meanSquaredLength(Rows rows) {
    double sum = 0;
    for (int row = 0; row < rows.count(); row++) {
      for (float value : rows.values(row)) {
        sum += (double) value * value;
      }
    }
    return sum > 0 ? sum / rows.count() : 1;
  }

  Recipe withAlpha(double value) {
    return new Recipe(hiddenUnits, value, anchor, predictorRate, predictorDecay);
  }

  Recipe withDecay(double value) {
    return new Recipe(hiddenUnits, alpha, anchor, predictorRate, value);
  }
}
