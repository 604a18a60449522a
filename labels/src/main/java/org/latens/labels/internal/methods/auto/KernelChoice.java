package org.latens.labels.internal.methods.auto;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.latens.core.internal.kernel.FloatBlock;
import org.latens.labels.internal.data.Blocks;
import org.latens.labels.internal.data.Groups;
import org.latens.labels.internal.data.Landmarks;
import org.latens.labels.internal.data.Rows;
import org.latens.labels.internal.data.Targets;

/**
 * The kernel's settings with the least leave-one-out loss on a few rows.
 *
 * @param sharpness in units of one over the mean squared distance between rows
 * @param rowLosses the squared error of each of those rows
 */
record KernelChoice(double sharpness, double ridge, double[] rowLosses) {
  /** Sharpness is 2^step. */
  private static final int BLUNTEST = -2;

  private static final int SHARPEST = 6;

  /** The ridge is 2^step. Much below the least, floats cannot hold the solution. */
  private static final int LEAST_RIDGE = -4;

  private static final int MOST_RIDGE = 6;

  /** A blunter kernel needs less ridge, so the search may also move along that valley. */
  private static final int[][] MOVES = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {-1, -1}, {1, 1}};

  /** A move must save this share of the loss. Less would not show in any score. */
  private static final double LEAST_GAIN = 2e-4;

  record Point(int sharpness, int ridge) {
    static final Point USUAL = new Point(0, 0);
  }

  /** Its place on the grid, for a choice that has not been carried over to more rows. */
  Point point() {
    return new Point(Math.getExponent(sharpness), Math.getExponent(ridge));
  }

  /** Infinite if the fit broke down. */
  double loss() {
    double loss = Arrays.stream(rowLosses).sum();
    return Double.isNaN(loss) ? Double.POSITIVE_INFINITY : loss;
  }

  /** Walks downhill on the grid. */
  static KernelChoice search(Rows rows, Targets targets, Groups groups, Point start, int threads) {
    Landmarks landmarks = new Landmarks(rows);
    double spread = landmarks.spread();
    FloatBlock distances = landmarks.squaredDistances(rows, rows.count(), threads);
    Map<Point, KernelChoice> seen = new HashMap<>();
    Point at = start;
    KernelChoice best = evaluate(at, distances, spread, targets, groups, threads);
    seen.put(at, best);
    for (int move = 0, failures = 0; failures < MOVES.length; ) {
      Point next =
          new Point(
              Math.max(BLUNTEST, Math.min(SHARPEST, at.sharpness() + MOVES[move][0])),
              Math.max(LEAST_RIDGE, Math.min(MOST_RIDGE, at.ridge() + MOVES[move][1])));
      KernelChoice choice =
          seen.computeIfAbsent(
              next, point -> evaluate(point, distances, spread, targets, groups, threads));
      if (choice.loss() < (1 - LEAST_GAIN) * best.loss()) {
        at = next;
        best = choice;
        failures = 0;
      } else {
        move = (move + 1) % MOVES.length;
        failures++;
      }
    }
    return best;
  }

  /**
   * The settings for this many times the rows. Rows then lie closer, which allows a sharper kernel,
   * and the ridge has more squared errors to balance. Both grow with the root of the multiple.
   */
  KernelChoice forMoreRows(double multiple) {
    double growth = Math.sqrt(multiple);
    return new KernelChoice(sharpness * growth, ridge * growth, rowLosses);
  }

  private static KernelChoice evaluate(
      Point point,
      FloatBlock distances,
      double spread,
      Targets targets,
      Groups groups,
      int threads) {
    double sharpness = Math.scalb(1.0, point.sharpness());
    double ridge = Math.scalb(1.0, point.ridge());
    InverseFactor factor =
        new InverseFactor(
            distances.rows(),
            (from, count) ->
                Landmarks.similarities(
                    Blocks.copy(distances.rowRange(from, count).columnRange(0, from + count)),
                    sharpness / spread),
            ridge,
            threads);
    return new KernelChoice(sharpness, ridge, KernelRidge.fit(factor, targets, groups).rowLosses());
  }
}
