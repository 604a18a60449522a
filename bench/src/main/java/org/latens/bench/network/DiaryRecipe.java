package org.latens.bench.network;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.latens.core.Table;
import org.latens.core.internal.Rng;
import org.latens.core.internal.math.Cholesky;

/**
 * Diaries from a multilevel autoregression of 12 variables. Each has an own lag of 0.3 and predicts
 * one other by 0.15 or -0.15. The innovations form three chains of four, and the subjects' means
 * six pairs that cross the chains.
 */
final class DiaryRecipe {
  static final int VARIABLES = 12;
  static final double OWN_LAG = 0.3;

  private static final double CROSS_LAG = 0.15;
  private static final double PARTIAL = 0.3;
  private static final double CORRELATION_OF_MEANS = 0.5;

  /** A night, and the time before the first prompt, last this many lags. */
  private static final int NIGHT = 12;

  int subjects = 60;
  int days = 10;
  int beeps = 6;
  double missed = 0.2;

  /** The share of the cells of answered prompts that are empty. */
  double skipped;

  /**
   * The deviation of a subject's own lags and planted lags; for the other slopes it is half that.
   */
  double spread;

  /** The deviation of a subject's drift over the study, which comes with a daily rhythm. */
  double drift;

  boolean ordinal;

  /** Whether prompts come at random in blocks of two hours, and the times are Unix time. */
  boolean stamped;

  static DiaryRecipe of(Consumer<DiaryRecipe> changes) {
    DiaryRecipe recipe = new DiaryRecipe();
    changes.accept(recipe);
    return recipe;
  }

  static double lag(int from, int to) {
    int partner = from % 2 == 0 ? from + 1 : (from + 4) % VARIABLES;
    return from == to ? OWN_LAG : to != partner ? 0 : from % 3 == 0 ? -CROSS_LAG : CROSS_LAG;
  }

  static boolean isContemporaneous(int a, int b) {
    return Math.abs(a - b) == 1 && a / 4 == b / 4;
  }

  static boolean isBetween(int a, int b) {
    return Math.abs(a - b) == VARIABLES / 2;
  }

  static int index(String variable) {
    return Integer.parseInt(variable.substring(1));
  }

  /** The columns are subject, day, time, group (every other subject), and v0 to v11. */
  Table draw(long seed) {
    Rng rng = Rng.of(seed, "diary");
    double[][] precision = new double[VARIABLES][VARIABLES];
    for (int a = 0; a < VARIABLES; a++) {
      int row = a;
      Arrays.setAll(precision[a], b -> b == row ? 1 : isContemporaneous(row, b) ? -PARTIAL : 0);
    }
    Cholesky factor = Cholesky.of(precision);
    List<double[]> rows = new ArrayList<>();
    for (int subject = 0; subject < subjects; subject++) {
      addSubject(subject, factor, rng, rows);
    }
    List<String> names = new ArrayList<>(List.of("subject", "day", "time", "group"));
    IntStream.range(0, VARIABLES).forEach(j -> names.add("v" + j));
    return Table.of(names, rows.toArray(double[][]::new));
  }

  private void addSubject(int subject, Cholesky factor, Rng rng, List<double[]> rows) {
    double[][] slopes = new double[VARIABLES][VARIABLES];
    for (int j = 0; j < VARIABLES; j++) {
      int to = j;
      Arrays.setAll(
          slopes[j], k -> lag(k, to) + spread * (lag(k, to) == 0 ? 0.5 : 1) * rng.nextGaussian());
    }
    double[] means = normals(rng);
    for (int j = VARIABLES / 2; j < VARIABLES; j++) {
      means[j] =
          CORRELATION_OF_MEANS * means[j - VARIABLES / 2]
              + Math.sqrt(1 - CORRELATION_OF_MEANS * CORRELATION_OF_MEANS) * means[j];
    }
    double own = drift * rng.nextGaussian();
    double[] state = new double[VARIABLES];
    for (int day = 0; day < days; day++) {
      for (int beep = -NIGHT; beep < beeps; beep++) {
        double[] next = normals(rng);
        factor.solveTransposed(next);
        for (int j = 0; j < VARIABLES; j++) {
          for (int k = 0; k < VARIABLES; k++) {
            next[j] += slopes[j][k] * state[k];
          }
        }
        state = next;
        if (beep < 0 || rng.nextDouble() < missed) {
          continue;
        }
        double[] row = new double[4 + VARIABLES];
        row[0] = subject;
        row[1] = day;
        row[2] =
            stamped ? Math.rint(1.7e9 + 86_400 * day + 7200 * (beep + rng.nextDouble())) : beep;
        row[3] = subject % 2;
        double trend = (drift + own) * ((day + 0.5) / days - 0.5) + drift / 3 * Math.sin(beep);
        for (int j = 0; j < VARIABLES; j++) {
          double value = means[j] + trend + state[j];
          row[4 + j] =
              rng.nextDouble() < skipped
                  ? Double.NaN
                  : ordinal ? Math.max(1, Math.min(5, Math.rint(2.5 + value / 1.2))) : value;
        }
        rows.add(row);
      }
    }
  }

  private static double[] normals(Rng rng) {
    return IntStream.range(0, VARIABLES).mapToDouble(j -> rng.nextGaussian()).toArray();
  }
}
