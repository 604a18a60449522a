package org.latens.network.internal.posterior;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.latens.core.internal.Switch;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.math.Cholesky;
import org.latens.network.internal.data.Design;

/**
 * How strongly each pair binds a community: its probability times a weighted geometric mean of its
 * partial and its plain correlation. An edge against the sign of the plain correlation only
 * corrects for other paths, and counts 0.
 *
 * <p>Plain correlations are taken given a background of {@link States}. A state's strong ties would
 * bridge the others' communities, so a tie between the two kinds counts for the ratio of the rarer
 * kind to the commoner: a few join the others' communities, and shape none.
 */
final class Ties {
  /** The partial correlation's part in a tie. More gives finer communities, and noisier ones. */
  private static final double PARTIAL_POWER =
      !Switch.PARTIAL_CORRELATION_IN_TIES.isOn()
          ? 0
          : Switch.PLAIN_CORRELATION_IN_TIES.isOn() ? 0.4 : 1;

  /** A column with less of its variance left is taken to be explained wholly. */
  private static final double LEAST_VARIANCE = 1e-4;

  private final Couplings couplings;
  private final float[][] correlations;
  private final States states;

  /** Each regression's column on orthonormal combinations of the states that are taken out. */
  private final double[][] loadings;

  /** What a tie between a state and another variable counts for. */
  private final double unlikeWeight;

  Ties(Design design, Couplings couplings, States states) {
    this.couplings = couplings;
    this.states = states;
    correlations = design.compactCorrelations();
    int[] columns = couplings.columns;
    double stateNodes =
        (double) Arrays.stream(states.columns).map(design::nodeOf).distinct().count();
    double others = (double) columns.length - states.columns.length;
    unlikeWeight = Math.min(stateNodes, others) / Math.max(stateNodes, others);
    int[] given = states.areBackground ? states.columns : new int[0];
    double[][] among = Arrays.stream(given).mapToObj(a -> with(a, given)).toArray(double[][]::new);
    Cholesky factor =
        Cholesky.of(among, IntStream.range(0, given.length).toArray(), LEAST_VARIANCE);
    loadings = new double[columns.length][];
    Arrays.setAll(loadings, r -> factor.halfSolve(with(columns[r], given)));
  }

  /**
   * Each pair's tie.
   *
   * @param means each coupling's mean, given an edge
   */
  double[] of(double[] probabilities, float[] means) {
    double[] ties = new double[probabilities.length];
    for (int e = 0; e < ties.length; e++) {
      if (probabilities[e] >= EdgeModel.LEAST_PROBABILITY) {
        int side = 2 * couplings.start[e];
        boolean alike =
            states.has(couplings.regression[side]) == states.has(couplings.regression[side + 1]);
        ties[e] = probabilities[e] * strength(e, means) * (alike ? 1 : unlikeWeight);
      }
    }
    return ties;
  }

  private double strength(int pair, float[] means) {
    double plain = 0;
    double agreement = 0;
    for (int c = couplings.start[pair]; c < couplings.start[pair + 1]; c++) {
      double correlation = plain(couplings.regression[2 * c], couplings.regression[2 * c + 1]);
      plain += correlation * correlation;
      agreement += means[c] * correlation;
    }
    return agreement > 0 ? Math.pow(agreement / plain, PARTIAL_POWER) * Math.sqrt(plain) : 0;
  }

  /** The correlation of two regressions' columns: given the states, unless either is one. */
  private double plain(int a, int b) {
    double correlation = correlations[couplings.columns[a]][couplings.columns[b]];
    return states.has(a) || states.has(b)
        ? correlation
        : (correlation - explained(a, b)) / Math.sqrt(left(a) * left(b));
  }

  private double explained(int a, int b) {
    return DoubleKernels.BEST.dot(loadings[a], 0, loadings[b], 0, loadings[a].length);
  }

  private double left(int r) {
    return Math.max(LEAST_VARIANCE, 1 - explained(r, r));
  }

  private double[] with(int column, int[] others) {
    return Arrays.stream(others).mapToDouble(other -> correlations[column][other]).toArray();
  }
}
