package org.latens.network.internal.posterior;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.network.internal.Context;
import org.latens.network.internal.community.PairEvidence;
import org.latens.network.internal.community.PairPrior;
import org.latens.network.internal.data.Design;

/**
 * Expectation propagation over the edges: evidence from the regressions, and sites from a prior.
 */
final class EdgeModel {
  private static final int PAIRS_PER_TASK = 2048;

  /** Likelihoods are kept above e^this, so that products of floats stay normal. */
  private static final float LEAST_LOG_LIKELIHOOD = -40;

  private static final float LEAST_LOG_ABSENT = -65;
  private static final double NEGLIGIBLE_PROBABILITY = 1e-3;

  /** Regressions renew the information of inactive partners this often. */
  private static final int REFRESH_PERIOD = 4;

  /** The partial correlation's part in a tie. More gives finer communities, and noisier ones. */
  private static final double PARTIAL_POWER = 0.4;

  /** By this sweep the signs of the strong edges are known. */
  private static final int ORIENTING_SWEEP = 3;

  final PairEvidence evidence;
  final double[] probabilities;

  private final Design design;
  private final int[] live;
  private final Context context;
  private final double threshold;
  private final Slab slab;
  private final Couplings couplings;
  private final Regressions regressions;
  private final Sites sites;
  private final Orientation orientation;

  /** Null if no node is categorical. */
  private final @Nullable CategoryEvidence categories;

  /** For each size and pair, half the likelihood of a positive edge less that of a negative one. */
  private final float[][] lean;

  /** For each pair, the orientation's agreement when the evidence was last weighed. */
  private final float[] agreement;

  /** Each coupling's posterior mean, given that its edge exists. */
  private final float[] meanIfPresent;

  private int sweeps;
  private boolean settling;

  EdgeModel(Design design, int[] live, Context context) {
    this.design = design;
    this.live = live;
    this.context = context;
    double samples = design.effectiveSamples();
    Screen screen = new Screen(design, live, context.run().threads());
    threshold = screen.effectiveThreshold();
    slab = new Slab(samples);
    evidence = new PairEvidence(live.length, screen.from, screen.to, slab.kinds());
    probabilities = new double[evidence.pairs()];
    couplings = new Couplings(design, live, screen);
    regressions = new Regressions(design, couplings);
    sites = new Sites(couplings, regressions, samples);
    orientation = new Orientation(evidence);
    categories =
        couplings.count() > evidence.pairs()
            ? new CategoryEvidence(design, live, screen, couplings, slab.sizes())
            : null;
    lean = new float[Slab.SIZES][evidence.pairs()];
    agreement = new float[evidence.pairs()];
    meanIfPresent = new float[couplings.count()];
    for (int e = 0; e < evidence.pairs(); e++) {
      for (int c = couplings.start[e]; c < couplings.start[e + 1] && screen.guessed[e]; c++) {
        sites.guess(c);
      }
    }
  }

  int sweeps() {
    return sweeps;
  }

  /** Damps the sweeps that follow, which must all have the same prior. */
  void settle() {
    settling = true;
    sites.settle();
  }

  /** Solves the regressions and renews the evidence. */
  void weigh() {
    regressions.solve(context, sweeps < REFRESH_PERIOD || sweeps % REFRESH_PERIOD == 0);
    sweeps++;
    Parallel.forEach(context.run().threads(), tasks(), this::weighPairs);
    if (categories != null && sweeps > 1) {
      weighCategories(categories);
    }
    double[] missed = slab.missed(threshold, regressions.meanPrecision());
    System.arraycopy(missed, 0, evidence.missed, 0, missed.length);
  }

  /** Renews the probabilities and the sites, and returns the largest change in a probability. */
  double update(PairPrior prior) {
    int threads = context.run().threads();
    double change =
        Parallel.map(threads, tasks(), task -> updatePairs(task, prior)).stream()
            .reduce(0.0, Math::max);
    sites.apply(threads);
    if (sweeps == ORIENTING_SWEEP) {
      startOrientation();
    } else if (sweeps > ORIENTING_SWEEP && !settling) {
      orientation.propagate();
    }
    return change;
  }

  private void startOrientation() {
    float[] signs = new float[evidence.pairs()];
    for (int e = 0; e < signs.length; e++) {
      double sign = couplings.groupSize(e) > 1 ? 0 : Math.signum(meanIfPresent[couplings.start[e]]);
      signs[e] = (float) (sign * probabilities[e]);
    }
    float[] withFirst = design.compactCorrelations()[design.firstColumn(live[0])];
    orientation.start(
        signs, Arrays.stream(live).mapToDouble(a -> withFirst[design.firstColumn(a)]).toArray());
  }

  /** The pair's reported weight, given that its edge exists. */
  double weight(int pair) {
    double slopeOfA = 0;
    double slopeOfB = 0;
    for (int c = couplings.start[pair]; c < couplings.start[pair + 1]; c++) {
      int a = couplings.regression[2 * c];
      int b = couplings.regression[2 * c + 1];
      boolean first = c == couplings.start[pair];
      double ofA = meanIfPresent[c] / regressions.scale(a, b);
      double ofB = meanIfPresent[c] / regressions.scale(b, a);
      slopeOfA = first ? ofA : Math.hypot(slopeOfA, ofA);
      slopeOfB = first ? ofB : Math.hypot(slopeOfB, ofB);
    }
    return design.weight(live[evidence.from[pair]], live[evidence.to[pair]], slopeOfA, slopeOfB);
  }

  /**
   * How strongly the pair's edge, if it exists, binds a community: a weighted geometric mean of its
   * partial and its plain correlation. An edge against the sign of the plain correlation only
   * corrects for other paths, and counts 0.
   */
  double strength(int pair) {
    double plain = 0;
    double agreement = 0;
    for (int c = couplings.start[pair]; c < couplings.start[pair + 1]; c++) {
      int a = couplings.columns[couplings.regression[2 * c]];
      int b = couplings.columns[couplings.regression[2 * c + 1]];
      double correlation = design.compactCorrelations()[a][b];
      plain += correlation * correlation;
      agreement += meanIfPresent[c] * correlation;
    }
    return agreement > 0 ? Math.pow(agreement / plain, PARTIAL_POWER) * Math.sqrt(plain) : 0;
  }

  private int tasks() {
    return (evidence.pairs() + PAIRS_PER_TASK - 1) / PAIRS_PER_TASK;
  }

  private void weighPairs(int task) {
    int first = task * PAIRS_PER_TASK;
    int count = Math.min(PAIRS_PER_TASK, evidence.pairs() - first);
    for (int c = couplings.start[first]; c < couplings.start[first + count]; c++) {
      regressions.combine(c);
    }
    float[] estimate = new float[count];
    float[] variance = new float[count];
    for (int i = 0; i < count; i++) {
      estimate[i] = regressions.estimate[couplings.start[first + i]];
      variance[i] = regressions.variance[couplings.start[first + i]];
    }
    likelihoods(estimate, variance, 0, 0, LEAST_LOG_ABSENT, evidence.absent, first);
    for (int kind = 0; kind < slab.kinds(); kind++) {
      float mean = (float) slab.means[kind];
      float spread = (float) slab.variances[kind];
      likelihoods(
          estimate, variance, mean, spread, LEAST_LOG_LIKELIHOOD, evidence.present[kind], first);
    }
    for (int e = first; e < first + count; e++) {
      if (couplings.groupSize(e) > 1) {
        weighGroup(e);
      }
    }
    orient(first, first + count);
  }

  /** Turns the likelihoods of the two signs into those of the signs as oriented. */
  private void orient(int first, int end) {
    for (int e = first; e < end; e++) {
      agreement[e] = (float) orientation.agreement(e);
    }
    for (int size = 0; size < Slab.SIZES; size++) {
      float[] positive = evidence.present[2 * size];
      float[] negative = evidence.present[2 * size + 1];
      float[] half = lean[size];
      for (int e = first; e < end; e++) {
        float mean = (positive[e] + negative[e]) / 2;
        half[e] = (positive[e] - negative[e]) / 2;
        positive[e] = mean + agreement[e] * half[e];
        negative[e] = mean - agreement[e] * half[e];
      }
    }
  }

  /**
   * Turns the prior odds of the oriented kinds into odds times likelihood for the kinds as the data
   * have them, and tells the orientation which way the pair leans.
   */
  private void applyLikelihoods(int pair, double[] odds) {
    double even = evidence.absent[pair];
    double uneven = 0;
    for (int size = 0; size < Slab.SIZES; size++) {
      int plus = 2 * size;
      double mean = (odds[plus] + odds[plus + 1]) / 2;
      double half = (odds[plus] - odds[plus + 1]) / 2;
      double likelihood = (evidence.present[plus][pair] + evidence.present[plus + 1][pair]) / 2;
      double tilt = lean[size][pair];
      odds[plus] = (mean + agreement[pair] * half) * Math.max(0, likelihood + tilt);
      odds[plus + 1] = (mean - agreement[pair] * half) * Math.max(0, likelihood - tilt);
      even += 2 * mean * likelihood;
      uneven += 2 * half * tilt;
    }
    for (int kind = 2 * Slab.SIZES; kind < odds.length; kind++) {
      odds[kind] *= evidence.present[kind][pair];
      even += odds[kind];
    }
    orientation.prefer(pair, uneven / even);
  }

  /** The density of each estimate if its coupling is N(mean, spread), times its standard error. */
  private static void likelihoods(
      float[] estimate,
      float[] variance,
      float mean,
      float spread,
      float floor,
      float[] out,
      int first) {
    float[] values = new float[estimate.length];
    for (int i = 0; i < values.length; i++) {
      float gap = estimate[i] - mean;
      values[i] = Math.max(floor, -0.5f * gap * gap / (variance[i] + spread));
    }
    FloatKernels.BEST.exp(values, values.length);
    for (int i = 0; i < values.length; i++) {
      values[i] *= (float) Math.sqrt(variance[i] / (variance[i] + spread));
    }
    System.arraycopy(values, 0, out, first, values.length);
  }

  /** A group has no sign: each kind spreads its mean square evenly over the couplings. */
  private double[] linearLogRatios(int pair) {
    double absent = groupLogLikelihood(pair, 0);
    double[] logs = new double[slab.kinds()];
    Arrays.setAll(logs, kind -> groupLogLikelihood(pair, groupVariance(pair, kind)) - absent);
    return logs;
  }

  /** Replaces the linear evidence of the groups that it does not rule out. */
  private void weighCategories(CategoryEvidence categories) {
    int threads = context.run().threads();
    if (settling) {
      categories.test(threads);
    } else {
      categories.adopt(probabilities);
      categories.search(threads);
    }
    for (int e = 0; e < evidence.pairs(); e++) {
      if (categories.isTested(e)) {
        setUnsigned(e, categories.logRatios(e));
      }
    }
  }

  private void weighGroup(int pair) {
    double[] logRatios = linearLogRatios(pair);
    setUnsigned(pair, logRatios);
    if (categories != null && sweeps > 1) {
      categories.consider(pair, logRatios);
    }
  }

  private void setUnsigned(int pair, double[] logRatios) {
    double largest = Arrays.stream(logRatios).reduce(0, Math::max);
    evidence.absent[pair] = (float) Math.exp(Math.max(LEAST_LOG_ABSENT, -largest));
    for (int kind = 0; kind < logRatios.length; kind++) {
      evidence.present[kind][pair] =
          (float) Math.exp(Math.max(LEAST_LOG_LIKELIHOOD, logRatios[kind] - largest));
    }
  }

  private double groupLogLikelihood(int pair, double priorVariance) {
    double sum = 0;
    for (int c = couplings.start[pair]; c < couplings.start[pair + 1]; c++) {
      double total = regressions.variance[c] + priorVariance;
      sum -= (Math.log(total) + regressions.estimate[c] * regressions.estimate[c] / total) / 2;
    }
    return sum;
  }

  private double updatePairs(int task, PairPrior prior) {
    double[] shares = new double[slab.kinds()];
    double change = 0;
    for (int e = task * PAIRS_PER_TASK;
        e < Math.min(evidence.pairs(), (task + 1) * PAIRS_PER_TASK);
        e++) {
      prior.odds(e, shares);
      applyLikelihoods(e, shares);
      double present = 0;
      for (double share : shares) {
        present += share;
      }
      double probability = present / (present + evidence.absent[e]);
      change = Math.max(change, Math.abs(probability - probabilities[e]));
      probabilities[e] = probability;
      for (int c = couplings.start[e]; c < couplings.start[e + 1]; c++) {
        if (probability < NEGLIGIBLE_PROBABILITY) {
          sites.move(c, 0, 0);
        } else {
          updateCoupling(e, c, shares, present);
        }
      }
    }
    return change;
  }

  private void updateCoupling(int pair, int c, double[] shares, double totalShare) {
    boolean group = couplings.groupSize(pair) > 1;
    double error = regressions.variance[c];
    double first = 0;
    double second = 0;
    for (int kind = 0; kind < shares.length; kind++) {
      double priorMean = group ? 0 : slab.means[kind];
      double priorVariance = group ? groupVariance(pair, kind) : slab.variances[kind];
      double trust = priorVariance / (priorVariance + error);
      double mean = priorMean + trust * (regressions.estimate[c] - priorMean);
      first += shares[kind] * mean;
      second += shares[kind] * (mean * mean + trust * error);
    }
    meanIfPresent[c] = (float) (first / totalShare);
    double mean = probabilities[pair] * first / totalShare;
    sites.move(c, mean, probabilities[pair] * second / totalShare - mean * mean);
  }

  private double groupVariance(int pair, int kind) {
    return (slab.means[kind] * slab.means[kind] + slab.variances[kind]) / couplings.groupSize(pair);
  }
}
