package org.latens.labels.internal.model;

import java.util.List;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.store.Part;

/**
 * Turns M members' scores p_m into probabilities. There are M + 1 linear estimates,
 *
 * <pre>
 * t_m = baseRates + gains_m (p_m - centres_m)
 * t_M = baseRates + z + z[inputs] stack,   z = sum of shares_m (p_m - centres_m)
 * </pre>
 *
 * and the result is sigmoid(bias + sum of slopes_c {@link Odds#softLogit}(t_c, baseRates) +
 * slopes_(M+1) t_M). Nobody may change the arrays.
 */
public final class Blend {
  private static final String KIND = "blend";

  private final Estimates estimates;
  private final double[] slopes;
  private final double[] bias;

  /** The linear part. Every block is stored row by row in its own array. */
  public static final class Estimates {
    public final double[] baseRates;
    public final FloatBlock centres;
    public final double[] gains;
    public final double[] shares;
    public final int[] inputs;
    public final FloatBlock stack;

    public Estimates(
        double[] baseRates,
        FloatBlock centres,
        double[] gains,
        double[] shares,
        int[] inputs,
        FloatBlock stack) {
      Arguments.sameCount("centres", centres.columns(), baseRates.length);
      Arguments.sameCount("gains", gains.length, centres.rows());
      Arguments.sameCount("shares", shares.length, centres.rows());
      Arguments.sameCount("stacked inputs", stack.rows(), inputs.length);
      Arguments.sameCount("stacked outputs", stack.columns(), baseRates.length);
      for (int input : inputs) {
        Arguments.between("a stacked label", input, 0, baseRates.length - 1);
      }
      this.baseRates = baseRates;
      this.centres = centres;
      this.gains = gains;
      this.shares = shares;
      this.inputs = inputs;
      this.stack = stack;
    }

    /** z, for one row's scores by member. */
    public float[] mixture(List<float[]> scores) {
      float[] mixture = new float[baseRates.length];
      for (int member = 0; member < shares.length; member++) {
        for (int label = 0; label < mixture.length; label++) {
          mixture[label] += (float) shares[member] * centred(scores, member, label);
        }
      }
      return mixture;
    }

    /** What the slopes multiply, by term and label; {@code stacked} is t_M - baseRates. */
    public float[][] terms(List<float[]> scores, float[] stacked) {
      int members = gains.length;
      float[][] terms = new float[members + 2][baseRates.length];
      for (int label = 0; label < baseRates.length; label++) {
        double base = baseRates[label];
        for (int member = 0; member < members; member++) {
          double estimate = base + gains[member] * centred(scores, member, label);
          terms[member][label] = (float) Odds.softLogit(estimate, base);
        }
        terms[members][label] = (float) Odds.softLogit(base + stacked[label], base);
        terms[members + 1][label] = (float) (base + stacked[label]);
      }
      return terms;
    }

    private float centred(List<float[]> scores, int member, int label) {
      return scores.get(member)[label] - centres.get(member, label);
    }
  }

  public Blend(Estimates estimates, double[] slopes, double[] bias) {
    Arguments.sameCount("slopes", slopes.length, estimates.gains.length + 2);
    Arguments.sameCount("biases", bias.length, estimates.baseRates.length);
    this.estimates = estimates;
    this.slopes = slopes;
    this.bias = bias;
  }

  public static Blend read(Part part) {
    part.require(KIND, 1);
    Estimates estimates =
        new Estimates(
            part.doubles("base_rates"),
            part.block("centres"),
            part.doubles("gains"),
            part.doubles("shares"),
            part.ints("inputs"),
            part.block("stack"));
    return new Blend(estimates, part.doubles("slopes"), part.doubles("bias"));
  }

  public Part toPart() {
    return Part.of(KIND, 1)
        .with("base_rates", estimates.baseRates)
        .with("centres", estimates.centres)
        .with("gains", estimates.gains)
        .with("shares", estimates.shares)
        .with("inputs", estimates.inputs)
        .with("stack", estimates.stack)
        .with("slopes", slopes)
        .with("bias", bias);
  }

  public Estimates estimates() {
    return estimates;
  }

  public double[] slopes() {
    return slopes.clone();
  }

  public double[] bias() {
    return bias.clone();
  }

  public int labels() {
    return bias.length;
  }

  public int members() {
    return estimates.gains.length;
  }

  /** The probabilities for a new row, from its scores by member. */
  public float[] probabilities(List<float[]> scores) {
    float[] mixture = estimates.mixture(scores);
    float[] stacked = mixture.clone();
    for (int input = 0; input < estimates.inputs.length; input++) {
      float value = mixture[estimates.inputs[input]];
      FloatKernels.BEST.axpy(value, estimates.stack.data(), input * labels(), stacked, 0, labels());
    }
    return link(estimates.terms(scores, stacked));
  }

  public float[] link(float[][] terms) {
    float[] probabilities = new float[labels()];
    for (int label = 0; label < probabilities.length; label++) {
      double logit = bias[label];
      for (int term = 0; term < slopes.length; term++) {
        logit += slopes[term] * terms[term][label];
      }
      probabilities[label] = (float) Odds.sigmoid(logit);
    }
    return probabilities;
  }
}
