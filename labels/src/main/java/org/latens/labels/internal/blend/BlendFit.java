package org.latens.labels.internal.blend;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.internal.Parallel;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Targets;
import org.latens.labels.internal.model.Arithmetic;
import org.latens.labels.internal.model.Blend;

/** Fits a {@link Blend} to members' held-out scores. */
public final class BlendFit {
  private static final int PARTS = 8;
  private static final double MOST_CELLS = 1.5e6;
  private static final int SWEEPS = 200;

  private final List<float[][]> scores;
  private final Targets targets;
  private final int threads;
  private final double[] baseRates;
  private final Blend.Estimates unstacked;
  private final LabelRegression stacking;

  /** {@code scores} has, for each member, one row for each row of the targets. */
  public BlendFit(List<float[][]> scores, Targets targets, int threads) {
    this.scores = scores;
    this.targets = targets;
    this.threads = threads;
    baseRates = targets.means();
    unstacked = mix(scores, targets, baseRates);
    stacking = new LabelRegression(targets.tags(), this::mixture, this::residual, false, threads);
  }

  /** Each member's weight in the best mixture. */
  public static double[] shares(List<float[][]> scores, Targets targets) {
    return mix(scores, targets, targets.means()).shares();
  }

  /** Fits the link, which completes the blend. */
  public Blend blend() {
    return fitLink(
        new Blend.Estimates(
            baseRates,
            unstacked.centres(),
            unstacked.gains(),
            unstacked.shares(),
            stacking.inputs(),
            stacking.weights()));
  }

  /** The blend's probabilities for one of the fitted rows, stacked by weights that missed it. */
  public float[] heldOut(Blend blend, int row) {
    return blend.link(Arithmetic.FLOATS, terms(row)).data();
  }

  /** The stacked linear estimates of all the fitted rows, likewise. */
  public float[][] heldOutEstimates() {
    float[][] estimates = new float[targets.rows()][];
    Parallel.forEach(
        threads,
        PARTS,
        part -> {
          for (int row = part; row < estimates.length; row += PARTS) {
            estimates[row] = stacked(row);
            for (int label = 0; label < baseRates.length; label++) {
              estimates[row][label] += (float) baseRates[label];
            }
          }
        });
    return estimates;
  }

  /** The stacked linear estimates of a row that was not fitted, from each member's scores. */
  public float[] estimates(List<float[][]> byMember, int row) {
    float[] mixture = mixture(byMember, row);
    float[] estimates = mixture.clone();
    // Every fold's weights missed the row, so any will do.
    stacking.addHeldOut(0, mixture, estimates);
    for (int label = 0; label < baseRates.length; label++) {
      estimates[label] += (float) baseRates[label];
    }
    return estimates;
  }

  /** Each member's own least-squares gain, and their non-negative least-squares shares. */
  private static Blend.Estimates mix(List<float[][]> scores, Targets targets, double[] baseRates) {
    int members = scores.size();
    FloatBlock centres = centres(scores, baseRates.length);
    double[][] gram = new double[members][members];
    double[] cross = new double[members];
    double[] centred = new double[members];
    for (int row = 0; row < targets.rows(); row++) {
      float[] target = targets.dense(row);
      for (int label = 0; label < target.length; label++) {
        for (int m = 0; m < members; m++) {
          centred[m] = scores.get(m)[row][label] - centres.get(m, label);
          cross[m] += centred[m] * (target[label] - baseRates[label]);
          for (int other = 0; other <= m; other++) {
            gram[m][other] += centred[m] * centred[other];
            gram[other][m] = gram[m][other];
          }
        }
      }
    }
    double[] gains = new double[members];
    Arrays.setAll(gains, m -> Math.max(0, cross[m] / (gram[m][m] + 1e-9)));
    double[] shares = new double[members];
    for (int step = 0; step < SWEEPS * members; step++) {
      int m = step % members;
      double unexplained = cross[m];
      for (int other = 0; other < members; other++) {
        unexplained -= other == m ? 0 : gram[m][other] * shares[other];
      }
      // The slight ridge splits the weight evenly between members that nearly agree.
      shares[m] = Math.max(0, unexplained / (1.01 * gram[m][m] + 1e-9));
    }
    FloatBlock noStack = FloatBlock.zeros(0, baseRates.length);
    return new Blend.Estimates(baseRates, centres, gains, shares, new int[0], noStack);
  }

  private static FloatBlock centres(List<float[][]> scores, int labels) {
    FloatBlock centres = FloatBlock.zeros(scores.size(), labels);
    for (int member = 0; member < scores.size(); member++) {
      double[] sums = new double[labels];
      for (float[] row : scores.get(member)) {
        for (int label = 0; label < labels; label++) {
          sums[label] += row[label];
        }
      }
      for (int label = 0; label < labels; label++) {
        centres.set(member, label, (float) (sums[label] / scores.get(member).length));
      }
    }
    return centres;
  }

  private List<FloatBlock> scoresOf(List<float[][]> byMember, int row) {
    return byMember.stream()
        .map(member -> FloatBlock.of(member[row], 1, baseRates.length))
        .toList();
  }

  private float[] mixture(int row) {
    return mixture(scores, row);
  }

  private float[] mixture(List<float[][]> byMember, int row) {
    return byMember.isEmpty()
        ? new float[baseRates.length]
        : unstacked.mixture(Arithmetic.FLOATS, scoresOf(byMember, row)).data();
  }

  private float[] residual(int row) {
    float[] residual = mixture(row);
    for (int label = 0; label < residual.length; label++) {
      residual[label] = (float) -(residual[label] + baseRates[label]);
    }
    targets.addTo(row, 1, residual, 0);
    return residual;
  }

  private List<FloatBlock> terms(int row) {
    return unstacked.terms(
        Arithmetic.FLOATS, scoresOf(scores, row), FloatBlock.of(stacked(row), 1, baseRates.length));
  }

  private float[] stacked(int row) {
    float[] mixture = mixture(row);
    float[] stacked = mixture.clone();
    stacking.addHeldOut(row, mixture, stacked);
    return stacked;
  }

  private Blend fitLink(Blend.Estimates estimates) {
    int wanted = (int) Math.min(targets.rows(), Math.max(1000, MOST_CELLS / baseRates.length));
    int[] rows =
        IntStream.range(0, wanted).map(i -> (int) ((long) i * targets.rows() / wanted)).toArray();
    List<float[][]> terms =
        Parallel.map(
            threads,
            wanted,
            i -> terms(rows[i]).stream().map(FloatBlock::data).toArray(float[][]::new));
    return new LinkFit(estimates, terms, targets.selectRows(rows), threads).fit();
  }
}
