package org.latens.labels.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.latens.core.internal.Arguments;
import org.latens.core.internal.kernel.FloatBlock;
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
public record Blend(Estimates estimates, double[] slopes, double[] bias) {
  private static final String KIND = "blend";

  /** The linear part. Every block is stored row by row in its own array. */
  public record Estimates(
      double[] baseRates,
      FloatBlock centres,
      double[] gains,
      double[] shares,
      int[] inputs,
      FloatBlock stack) {
    public Estimates {
      Arguments.sameCount("centres", centres.columns(), baseRates.length);
      Arguments.sameCount("gains", gains.length, centres.rows());
      Arguments.sameCount("shares", shares.length, centres.rows());
      Arguments.sameCount("stacked inputs", stack.rows(), inputs.length);
      Arguments.sameCount("stacked outputs", stack.columns(), baseRates.length);
      for (int input : inputs) {
        Arguments.between("a stacked label", input, 0, baseRates.length - 1);
      }
    }

    /** z, from the scores by member. */
    public <T> T mixture(Algebra<?, T> algebra, List<T> scores) {
      double[] offsets = new double[baseRates.length];
      for (int member = 0; member < shares.length; member++) {
        for (int label = 0; label < offsets.length; label++) {
          offsets[label] -= shares[member] * centres.get(member, label);
        }
      }
      return algebra.sum(offsets, shares, scores);
    }

    /** What the slopes multiply; {@code stacked} is t_M - baseRates. */
    public <T> List<T> terms(Algebra<?, T> algebra, List<T> scores, T stacked) {
      List<T> terms = new ArrayList<>();
      for (int member = 0; member < gains.length; member++) {
        double[] offsets = baseRates.clone();
        for (int label = 0; label < offsets.length; label++) {
          offsets[label] -= gains[member] * centres.get(member, label);
        }
        T estimate =
            algebra.sum(offsets, new double[] {gains[member]}, List.of(scores.get(member)));
        terms.add(algebra.softLogit(estimate, baseRates));
      }
      Supplier<T> last = () -> algebra.sum(baseRates, new double[] {1}, List.of(stacked));
      terms.add(algebra.softLogit(last.get(), baseRates));
      terms.add(last.get());
      return terms;
    }
  }

  public Blend {
    Arguments.sameCount("slopes", slopes.length, estimates.gains.length + 2);
    Arguments.sameCount("biases", bias.length, estimates.baseRates.length);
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

  public int labels() {
    return bias.length;
  }

  public int members() {
    return estimates.gains.length;
  }

  /** The probabilities for new rows, from their scores by member. */
  <T> T probabilities(Algebra<?, T> algebra, List<T> scores) {
    T mixture = estimates.mixture(algebra, scores);
    T effects =
        algebra.affine(
            algebra.columns(mixture, estimates.inputs),
            estimates.stack,
            FloatBlock.zeros(1, labels()));
    T stacked = algebra.sum(new double[labels()], new double[] {1, 1}, List.of(mixture, effects));
    return link(algebra, estimates.terms(algebra, scores, stacked));
  }

  public <T> T link(Algebra<?, T> algebra, List<T> terms) {
    return algebra.link(algebra.sum(bias, slopes, terms), Link.LOGISTIC);
  }
}
