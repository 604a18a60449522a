package org.latens.labels.internal.methods.pard;

import org.latens.core.internal.kernel.FloatKernels;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.methods.Training;
import org.latens.labels.internal.model.Scorer;

/**
 * A predictor's log loss on held-out labels, after one slope and one intercept are fitted to its
 * logits. Without them, a predictor of true labels would be blamed for the false candidates that it
 * rightly leaves out.
 */
final class HeldOutLoss {
  private static final int NEWTON_STEPS = 4;
  private static final double LEAST_SCORE = 1e-7;

  /** Keeps the step finite when the logits are all equal or separate the labels. */
  private static final double DAMPING = 1;

  private final Rows rows;
  private final float[] targets;
  private final int threads;

  HeldOutLoss(Training.Labelled heldOut, int threads) {
    this.rows = heldOut.rows();
    this.targets = Blocks.indicators(heldOut.labels()).data();
    this.threads = threads;
  }

  /** The mean over all cells. */
  double of(Scorer predictor) {
    float[] logits = predictor.score(rows, threads).data();
    for (int i = 0; i < logits.length; i++) {
      double score = Math.max(LEAST_SCORE, Math.min(1 - LEAST_SCORE, logits[i]));
      logits[i] = (float) StrictMath.log(score / (1 - score));
    }
    Line line = new Line(1, 0);
    double loss = loss(logits, line);
    for (int step = 0; step < NEWTON_STEPS; step++) {
      Line change = newtonStep(logits, line);
      for (double length = 1; length > 0.1; length /= 2) {
        Line next = line.plus(length, change);
        double nextLoss = loss(logits, next);
        if (nextLoss <= loss) {
          line = next;
          loss = nextLoss;
          break;
        }
      }
    }
    return loss / logits.length;
  }

  private record Line(double slope, double intercept) {
    Line plus(double length, Line change) {
      return new Line(slope + length * change.slope, intercept + length * change.intercept);
    }

    float[] apply(float[] logits) {
      float[] mapped = new float[logits.length];
      for (int i = 0; i < logits.length; i++) {
        mapped[i] = (float) (slope * logits[i] + intercept);
      }
      return mapped;
    }
  }

  private double loss(float[] logits, Line line) {
    float[] mapped = line.apply(logits);
    double hits = 0;
    for (int i = 0; i < mapped.length; i++) {
      hits += targets[i] * mapped[i];
    }
    FloatKernels.BEST.exp(mapped, mapped.length);
    return Logistic.sumOfLog1p(mapped, mapped.length) - hits;
  }

  private Line newtonStep(float[] logits, Line line) {
    float[] odds = line.apply(logits);
    FloatKernels.BEST.exp(odds, odds.length);
    double bySlope = 0;
    double byIntercept = 0;
    double slopeSlope = DAMPING;
    double mixed = 0;
    double interceptIntercept = DAMPING;
    for (int i = 0; i < odds.length; i++) {
      double p = odds[i] / (1.0 + odds[i]);
      double curvature = p * (1 - p);
      bySlope += (targets[i] - p) * logits[i];
      byIntercept += targets[i] - p;
      slopeSlope += curvature * logits[i] * logits[i];
      mixed += curvature * logits[i];
      interceptIntercept += curvature;
    }
    double determinant = slopeSlope * interceptIntercept - mixed * mixed;
    return new Line(
        (interceptIntercept * bySlope - mixed * byIntercept) / determinant,
        (slopeSlope * byIntercept - mixed * bySlope) / determinant);
  }
}
