package org.latens.labels.internal.blend;

import java.util.Arrays;
import java.util.List;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Prior;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.model.Blend;

/** The logistic regression at the end of a {@link Blend}: shared slopes and a bias per label. */
final class LinkFit {
  private static final int PARTS = 8;
  private static final int ITERATIONS = 40;
  private static final double TOLERANCE = 0.05;

  private final Blend.Estimates estimates;
  private final List<float[][]> terms;
  private final Targets targets;
  private final int threads;
  private final int termCount;
  private final int labels;

  /** Each term's value at the base rate. Measuring from there decouples slopes from biases. */
  private final double[][] origins;

  private final double[] baseLogits;

  LinkFit(Blend.Estimates estimates, List<float[][]> terms, Targets targets, int threads) {
    this.estimates = estimates;
    this.terms = terms;
    this.targets = targets;
    this.threads = threads;
    termCount = estimates.gains().length + 2;
    labels = estimates.baseRates().length;
    baseLogits = Arrays.stream(estimates.baseRates()).map(Odds::logit).toArray();
    origins = new double[termCount][];
    Arrays.setAll(origins, term -> term < termCount - 1 ? baseLogits : estimates.baseRates());
  }

  Blend fit() {
    double[] information =
        Arrays.stream(estimates.baseRates()).map(p -> p * (1 - p) * terms.size()).toArray();
    double total = Arrays.stream(information).sum();
    Prior prior = new Prior();
    for (int term = 0; term < termCount - 1; term++) {
      prior.add(1.0 / (termCount - 1), 0.3, total);
    }
    prior.add(0, 1, total / 30);
    prior.add(0, 1, total);
    prior.add(0, 0.3, information);
    double[] point = prior.mode(this::loss, ITERATIONS, TOLERANCE);
    return new Blend(estimates, Arrays.copyOf(point, termCount), bias(point));
  }

  /** The parameters are the slopes, a shared offset, and an offset for each label. */
  private double[] bias(double[] point) {
    double[] bias = new double[labels];
    for (int label = 0; label < labels; label++) {
      bias[label] = baseLogits[label] + point[termCount] + point[termCount + 1 + label];
      for (int term = 0; term < termCount; term++) {
        bias[label] -= point[term] * origins[term][label];
      }
    }
    return bias;
  }

  private double loss(double[] point, double[] gradient) {
    double[] bias = bias(point);
    double[][] gradients = new double[PARTS][point.length];
    List<Double> losses =
        Parallel.map(threads, PARTS, part -> partLoss(part, point, bias, gradients[part]));
    Arrays.fill(gradient, 0);
    double loss = 0;
    for (int part = 0; part < PARTS; part++) {
      loss += losses.get(part);
      DoubleKernels.BEST.axpy(1, gradients[part], 0, gradient, 0, gradient.length);
    }
    for (int label = 0; label < labels; label++) {
      double byBias = gradient[termCount + 1 + label];
      gradient[termCount] += byBias;
      for (int term = 0; term < termCount; term++) {
        gradient[term] -= byBias * origins[term][label];
      }
    }
    return loss;
  }

  private double partLoss(int part, double[] slopes, double[] bias, double[] gradient) {
    double loss = 0;
    double[] errors = new double[labels];
    for (int row = part; row < terms.size(); row += PARTS) {
      float[][] values = terms.get(row);
      System.arraycopy(bias, 0, errors, 0, labels);
      for (int term = 0; term < termCount; term++) {
        for (int label = 0; label < labels; label++) {
          errors[label] += slopes[term] * values[term][label];
        }
      }
      loss += crossEntropy(row, errors);
      DoubleKernels.BEST.axpy(1, errors, 0, gradient, termCount + 1, labels);
      for (int term = 0; term < termCount; term++) {
        double sum = 0;
        for (int label = 0; label < labels; label++) {
          sum += errors[label] * values[term][label];
        }
        gradient[term] += sum;
      }
    }
    return loss;
  }

  /** Replaces a row's logits by the loss's derivatives in them. */
  private double crossEntropy(int row, double[] logits) {
    int[] candidates = targets.tags().candidates(row);
    double loss = 0;
    for (int tag = 0; tag < candidates.length; tag++) {
      loss -= targets.values(row)[tag] * logits[candidates[tag]];
    }
    DoubleKernels.BEST.exp(logits, labels);
    // One logarithm serves many labels.
    double product = 1;
    for (int label = 0; label < labels; label++) {
      product *= 1 + logits[label];
      logits[label] /= 1 + logits[label];
      if (product > 1e100) {
        loss += Math.log(product);
        product = 1;
      }
    }
    for (int tag = 0; tag < candidates.length; tag++) {
      logits[candidates[tag]] -= targets.values(row)[tag];
    }
    return loss + Math.log(product);
  }
}
