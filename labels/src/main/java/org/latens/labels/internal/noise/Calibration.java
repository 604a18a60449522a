package org.latens.labels.internal.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.latens.core.internal.kernel.DoubleKernels;
import org.latens.core.internal.kernel.FloatKernels;
import org.latens.core.internal.math.Cholesky;
import org.latens.labels.internal.data.Odds;
import org.latens.labels.internal.data.Tags;

/**
 * Learns from checked tags where the unaided log odds u err, which is how false tags that imitate
 * true ones, and missing tags, are found. It is one Bayesian logistic regression for all labels:
 *
 * <pre>
 * logit P(true) = u + b_side . clues + a_k + a_(k, side) + w_k . profile
 * </pre>
 *
 * for label k, where a side is given or absent. With nothing checked it leaves u as it is.
 */
final class Calibration {
  private static final int GIVEN = 0;
  private static final int ABSENT = 1;

  // Prior deviations: of a side's level, of each of a label's two levels, and of w_k . profile.
  private static final double OF_SIDE = 2;
  static final double OF_LABEL = 0.5;
  static final double OF_PROFILE = 1.25;

  /** Those of b: a constant, u, the two clues of {@link Scored}, the row's size, the base rate. */
  private static final double[] OF_CLUES = {OF_SIDE, 0.3, 0.3, 0.3, 0.7, 0.3};

  /** The correlation of the errors in one row's given tags, which makes each of them worth less. */
  private static final double WITHIN_ROW = 0.1;

  private static final int CLUES = OF_CLUES.length;
  private static final int ROWS_TO_CENTRE_BY = 2000;
  private static final int ITERATIONS = 100;
  private static final double TOLERANCE = 0.01;

  private final Scored scored;
  private final int labels;
  private final int width;
  private final double[] logSizes;

  /** By side, the clues of a typical cell. Measuring from there decouples slopes from levels. */
  private final double[][] centres = new double[2][CLUES];

  // The checked cells, in order of row.
  private final int[] rows;
  private final int[] cells;
  private final BitSet trueCells = new BitSet();

  private final double[] parameters;
  private final float[] weights;

  /** Fits the answers of the given rows. */
  Calibration(Scored scored, Testimony testimony, int[] checkedRows) {
    this.scored = scored;
    labels = scored.given.labels();
    width = scored.profiles.columns();
    logSizes = IntStream.rangeClosed(0, labels).mapToDouble(Math::log1p).toArray();
    centre();
    IntStream.Builder rowOfCell = IntStream.builder();
    IntStream.Builder checked = IntStream.builder();
    for (int row : checkedRows) {
      for (int cell = scored.starts[row]; cell < scored.starts[row + 1]; cell++) {
        byte answer = testimony.answer(row, scored.labels[cell]);
        if (answer != Tags.UNCHECKED && scored.hasEvidence(row, scored.labels[cell])) {
          rowOfCell.add(row);
          checked.add(cell);
          trueCells.set(cell, answer == Tags.YES);
        }
      }
    }
    rows = rowOfCell.build().toArray();
    cells = checked.build().toArray();
    Prior prior = prior();
    parameters = cells.length == 0 ? prior.means() : prior.mode(this::loss, ITERATIONS, TOLERANCE);
    weights = weights(parameters);
  }

  /** Writes the log odds of a row's cells to {@code out}, from a position on. */
  void logOdds(int row, float[] out, int from) {
    double[] clues = new double[CLUES];
    for (int cell = scored.starts[row]; cell < scored.starts[row + 1]; cell++) {
      out[from + cell - scored.starts[row]] =
          cells.length == 0
              ? scored.logOdds[cell]
              : (float) logOdds(parameters, weights, row, cell, clues);
    }
  }

  /** Whether any absent tag was checked. */
  boolean knowsAbsentTags() {
    return IntStream.range(0, cells.length).anyMatch(i -> side(rows[i], cells[i]) == ABSENT);
  }

  /** The deviation that the checks leave in a cell's log odds. */
  @FunctionalInterface
  interface Doubt {
    double of(int row, int cell);
  }

  /** By Laplace's approximation, for b and the label's level, each as if the other were known. */
  Doubt doubt() {
    double[][][] byClue = new double[2][CLUES][CLUES];
    double[][] byLabel = new double[2][labels];
    double[] clues = new double[CLUES];
    forEachChecked(
        (row, cell, information) -> {
          int side = side(row, cell);
          byLabel[side][scored.labels[cell]] += information;
          writeClues(row, cell, side, clues);
          for (int i = 0; i < CLUES; i++) {
            DoubleKernels.BEST.axpy(information * clues[i], clues, 0, byClue[side][i], 0, CLUES);
          }
        });
    List<Cholesky> factors = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      for (int i = 0; i < CLUES; i++) {
        byClue[side][i][i] += 1 / (OF_CLUES[i] * OF_CLUES[i]);
      }
      factors.add(Cholesky.of(byClue[side]));
    }
    return (row, cell) -> {
      int side = side(row, cell);
      double[] own = new double[CLUES];
      writeClues(row, cell, side, own);
      double[] root = factors.get(side).halfSolve(own);
      double ofLabel = 1 / (1 / (2 * OF_LABEL * OF_LABEL) + byLabel[side][scored.labels[cell]]);
      return Math.sqrt(ofLabel + DoubleKernels.BEST.dot(root, 0, root, 0, CLUES));
    };
  }

  @FunctionalInterface
  interface Checked {
    void accept(int row, int cell, double information);
  }

  /** Hands over each checked cell, with the curvature of its loss at the fit. */
  void forEachChecked(Checked action) {
    double[] clues = new double[CLUES];
    for (int i = 0; i < cells.length; i++) {
      double p = Odds.sigmoid(logOdds(parameters, weights, rows[i], cells[i], clues));
      action.accept(rows[i], cells[i], worth(rows[i], cells[i]) * p * (1 - p));
    }
  }

  /** The negative log probability of the answers. */
  private double loss(double[] point, double[] gradient) {
    Arrays.fill(gradient, 0);
    float[] pointWeights = weights(point);
    float[] byWeight = new float[pointWeights.length];
    double[] clues = new double[CLUES];
    double loss = 0;
    for (int i = 0; i < cells.length; i++) {
      int side = side(rows[i], cells[i]);
      int label = scored.labels[cells[i]];
      double sign = trueCells.get(cells[i]) ? 1 : -1;
      double margin = sign * logOdds(point, pointWeights, rows[i], cells[i], clues);
      double worth = worth(rows[i], cells[i]);
      loss += worth * Odds.softplus(-margin);
      double error = -worth * sign * Odds.sigmoid(-margin);
      for (int clue = 0; clue < CLUES; clue++) {
        gradient[side * CLUES + clue] += error * clues[clue];
      }
      gradient[level(side, label)] += error;
      gradient[level(2, label)] += error;
      FloatKernels.BEST.axpy(
          (float) error, scored.profiles.data(), rows[i] * width, byWeight, label * width, width);
    }
    for (int i = 0; i < byWeight.length; i++) {
      gradient[level(3, 0) + i] = byWeight[i];
    }
    return loss;
  }

  /** The parameters are b by side; a label's level by side, and for both; and w by label. */
  private int level(int group, int label) {
    return 2 * CLUES + group * labels + label;
  }

  private Prior prior() {
    double[][] byClue = new double[2][CLUES];
    double[][] byLabel = new double[3][labels];
    double[] clues = new double[CLUES];
    for (int i = 0; i < cells.length; i++) {
      int side = side(rows[i], cells[i]);
      double information = side == GIVEN ? 0.15 : 0.5 * Odds.sigmoid(scored.logOdds[cells[i]]);
      writeClues(rows[i], cells[i], side, clues);
      for (int clue = 0; clue < CLUES; clue++) {
        byClue[side][clue] += information * clues[clue] * clues[clue];
      }
      byLabel[side][scored.labels[cells[i]]] += information;
      byLabel[2][scored.labels[cells[i]]] += information;
    }
    Prior prior = new Prior();
    for (int i = 0; i < 2 * CLUES; i++) {
      prior.add(0, OF_CLUES[i % CLUES], byClue[i / CLUES][i % CLUES]);
    }
    for (double[] information : byLabel) {
      prior.add(0, OF_LABEL, information);
    }
    double[] byWeight = new double[labels * width];
    Arrays.setAll(byWeight, i -> byLabel[2][i / width] / width);
    prior.add(0, OF_PROFILE, byWeight);
    return prior;
  }

  private float[] weights(double[] point) {
    float[] floats = new float[labels * width];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) point[level(3, 0) + i];
    }
    return floats;
  }

  private double logOdds(double[] point, float[] pointWeights, int row, int cell, double[] clues) {
    int side = side(row, cell);
    int label = scored.labels[cell];
    writeClues(row, cell, side, clues);
    double sum = scored.logOdds[cell] + point[level(side, label)] + point[level(2, label)];
    for (int clue = 0; clue < CLUES; clue++) {
      sum += point[side * CLUES + clue] * clues[clue];
    }
    return sum
        + FloatKernels.BEST.dot(
            scored.profiles.data(), row * width, pointWeights, label * width, width);
  }

  private double worth(int row, int cell) {
    return side(row, cell) == GIVEN ? 1 / (1 + WITHIN_ROW * (scored.given.size(row) - 1)) : 1;
  }

  private int side(int row, int cell) {
    return cell < scored.firstAbsent(row) ? GIVEN : ABSENT;
  }

  private void writeClues(int row, int cell, int side, double[] clues) {
    double[] centre = centres[side];
    clues[0] = 1;
    clues[1] = scored.logOdds[cell] - centre[1];
    clues[2] = scored.alone[cell] - centre[2];
    clues[3] = scored.company[cell] - centre[3];
    clues[4] = logSizes[scored.given.size(row) - (side == GIVEN ? 1 : 0)] - centre[4];
    clues[5] = scored.baseLogits[scored.labels[cell]] - centre[5];
  }

  /** An absent cell counts as much as it is likely to be true. */
  private void centre() {
    double[][] sums = new double[2][CLUES];
    double[] clues = new double[CLUES];
    for (int row = 0; row < scored.rows(); row += 1 + scored.rows() / ROWS_TO_CENTRE_BY) {
      for (int cell = scored.starts[row]; cell < scored.starts[row + 1]; cell++) {
        int side = side(row, cell);
        writeClues(row, cell, side, clues);
        double weight = side == GIVEN ? 1 : Odds.sigmoid(scored.logOdds[cell]);
        DoubleKernels.BEST.axpy(weight, clues, 0, sums[side], 0, CLUES);
      }
    }
    for (int side = 0; side < 2; side++) {
      double[] sum = sums[side];
      Arrays.setAll(centres[side], clue -> sum[0] > 0 ? sum[clue] / sum[0] : 0);
    }
  }
}
