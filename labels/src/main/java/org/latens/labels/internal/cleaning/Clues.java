package org.latens.labels.internal.cleaning;

import java.util.Arrays;

/**
 * What speaks for each label of a row, in log odds above the label's base rate: the row's features
 * alone, and the features with the row's other candidates. Neither has seen the tag itself.
 */
final class Clues {
  /** From the features alone. */
  static final int FEATURES = 0;

  /** What the other candidates add to that. */
  static final int COMPANY = 1;

  /** The part of their sum that lies below the base rate, which lets the link bend. */
  static final int BELOW = 2;

  static final int KINDS = 3;

  private final Targets candidates;
  boolean ctx = Knob.of("ctx", 1) == 0;
  private final float[][] estimates;
  private final double[] baseRates;
  private final double[] baseLogits;
  private final LabelRegression company;

  /** Takes held-out estimates of the probability that each label is a candidate. */
  Clues(Tags tags, float[][] estimates, int threads) {
    this.candidates = Targets.candidates(tags);
    this.estimates = estimates;
    this.baseRates = tags.frequencies();
    this.baseLogits = Arrays.stream(baseRates).map(Odds::logit).toArray();
    this.company = new LabelRegression(tags, this::surprise, this::surprise, true, threads);
  }

  Tags tags() {
    return candidates.tags();
  }

  double baseRate(int label) {
    return baseRates[label];
  }

  double baseLogit(int label) {
    return baseLogits[label];
  }

  /** The clues for all labels, by kind, as if the row lacked candidate {@code hidden} (or -1). */
  float[][] ofAllLabels(int row, int hidden) {
    float[] inCompany = inCompany(row, hidden);
    float[][] clues = new float[KINDS][baseRates.length];
    for (int label = 0; label < baseRates.length; label++) {
      write(row, label, inCompany[label], clues, label);
    }
    return clues;
  }

  /** The clues for a row's candidates, by kind. */
  float[][] ofCandidates(int row) {
    int[] labels = tags().candidates(row);
    float[][] clues = new float[KINDS][labels.length];
    if (labels.length > 0) {
      for (int tag = 0; tag < labels.length; tag++) {
        float[] inCompany = inCompany(row, labels[tag]);
        write(row, labels[tag], inCompany[labels[tag]], clues, tag);
      }
    }
    return clues;
  }

  private void write(int row, int label, float inCompany, float[][] clues, int position) {
    double alone = Odds.softLogit(estimates[row][label], baseRates[label]) - baseLogits[label];
    double together = Odds.softLogit(inCompany, baseRates[label]) - baseLogits[label];
    if (ctx) together = alone;
    clues[FEATURES][position] = (float) alone;
    clues[COMPANY][position] = (float) (together - alone);
    clues[BELOW][position] = (float) -Odds.ramp(-together, 0.25);
  }

  double cen = Knob.of("cen", 1), gam = Knob.of("gam", 1);

  private float[] inCompany(int row, int hidden) {
    float[] estimate = new float[baseRates.length];
    company.addHeldOut(row, surprise(row), estimate);
    if (hidden >= 0) {
      company.addEffect(row, hidden, -1, estimate);
    }
    double sum = 0, w = 0;
    for (int k = 0; k < estimate.length; k++) {
      if (k != hidden && java.util.Arrays.binarySearch(tags().candidates(row), k) >= 0) continue;
      sum += estimate[k];
      w += baseRates[k];
    }
    for (int k = 0; k < estimate.length; k++)
      estimate[k] =
          (float) (estimates[row][k] + gam * (estimate[k] - cen * baseRates[k] * sum / (w + 1e-9)));
    return estimate;
  }

  /** The candidates less their estimates. */
  private float[] surprise(int row) {
    float[] surprise = candidates.dense(row);
    for (int label = 0; label < surprise.length; label++) {
      surprise[label] -= estimates[row][label];
    }
    return surprise;
  }
}
