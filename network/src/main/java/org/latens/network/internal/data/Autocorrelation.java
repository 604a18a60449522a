package org.latens.network.internal.data;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.latens.core.internal.Parallel;

/**
 * How far each variable resembles itself in the rows that follow. By Bartlett's formula, the
 * variance of a pair's correlation is then 1 + 2 sum_k r_a(k) r_b(k) times that of independent
 * rows.
 */
final class Autocorrelation implements Serializable {
  private static final long serialVersionUID = 1;

  /** A column is a series if next rows are more alike than rows up to this far apart. */
  static final int NEAR = 8;

  /** In standard errors. */
  private static final double SURE = 3;

  /** The share of a column's variance that makes a drift worth a warning. */
  private static final double LEAST_DRIFT = 0.1;

  private static final int MOST_LAGS = 200;
  private static final int MOST_CAUSES = 10;

  /** The mean discount is taken over the pairs of about this many variables. */
  private static final int MOST_AVERAGED = 200;

  /** The differences between rows of one subject, in a standardised column. */
  record Gaps(double count, double halfMeanSquare) {}

  /** A column's differences over a range of lags. */
  interface Lagged {
    Gaps gaps(int firstLag, int lastLag);
  }

  /** Each variable's autocorrelations from lag 1; none if it is no series. */
  private final double[][] lags;

  /** The mean over pairs of {@link #worth}. */
  final double meanWorth;

  private Autocorrelation(double[][] lags, boolean[] inert) {
    this.lags = lags;
    int stride = 1 + lags.length / MOST_AVERAGED;
    int[] some =
        IntStream.range(0, lags.length).filter(a -> a % stride == 0 && !inert[a]).toArray();
    meanWorth =
        Arrays.stream(some)
            .mapToObj(a -> Arrays.stream(some).filter(b -> b < a).mapToDouble(b -> worth(a, b)))
            .flatMapToDouble(pairs -> pairs)
            .average()
            .orElse(1);
  }

  /**
   * Rows that were sorted are no series. The columns that they were sorted by are taken out of the
   * others, and a key that is not in the table changes too slowly to pass for one. Categories that
   * are no series are taken out too, since edges are judged given them.
   *
   * @param columns each variable's first design column, with NaN where it is missing
   */
  static Autocorrelation of(
      List<Typed> variables, double[][] columns, boolean[] inert, Subjects subjects, int threads) {
    int[][] series = subjects.rowsOfEach();
    double[][] lags = new double[columns.length][0];
    List<Boolean> alike = Parallel.map(threads, columns.length, a -> isSeries(columns[a], series));
    if (alike.stream().filter(Boolean::booleanValue).count() > 1) {
      SortKeys keys = new SortKeys(variables, subjects);
      IntPredicate isCause =
          a -> !alike.get(a) && variables.get(a).node.likelihood() == Likelihood.BERNOULLI;
      int[] aside =
          IntStream.concat(
                  keys.found(),
                  IntStream.range(0, columns.length).filter(isCause).limit(MOST_CAUSES))
              .toArray();
      Basis basis =
          Basis.of(
              Arrays.stream(aside).mapToObj(variables::get).flatMap(Typed::scores).toList(),
              subjects);
      Parallel.forEach(
          threads,
          columns.length,
          a -> {
            // With nothing to take out, only the columns that passed can pass again.
            if (aside.length == 0 ? alike.get(a) : Arrays.stream(aside).noneMatch(b -> b == a)) {
              double[] left = basis.residual(columns[a]);
              lags[a] = isSeries(left, series) ? correlations(left, series) : lags[a];
            }
          });
    }
    return new Autocorrelation(lags, inert);
  }

  /**
   * The same from the sums of a stream, which reach {@link #NEAR} lags. Empty if a series lasts
   * longer, or the keys of sorted rows would have to be taken out.
   */
  static Optional<Autocorrelation> of(List<ColumnSums> columns) {
    double[][] lags = new double[columns.size()][0];
    int[] alike =
        IntStream.range(0, lags.length)
            .filter(a -> isSeries(columns.get(a).gaps(1, 1), columns.get(a)))
            .toArray();
    if (alike.length > 1) {
      for (int a : alike) {
        lags[a] = correlations(columns.get(a), columns.get(a).count(), 1, NEAR);
      }
      if (columns.stream().anyMatch(ColumnSums::isMonotone)
          || Arrays.stream(lags).anyMatch(own -> own.length == NEAR)) {
        return Optional.empty();
      }
    }
    return Optional.of(new Autocorrelation(lags, new boolean[lags.length]));
  }

  /**
   * Whether columns that are no series drift together from the first rows to the last, in an order
   * that no column explains. Rows in time and rows sorted by their sum look alike in that.
   */
  boolean drifts(List<Typed> variables, double[][] columns, Subjects subjects) {
    return haveTrends(a -> lagged(columns[a], subjects.rowsOfEach()))
        && new SortKeys(variables, subjects).found().findAny().isEmpty();
  }

  /** Whether two columns that are no series have a trend, for whatever cause. */
  boolean haveTrends(IntFunction<Lagged> columns) {
    IntPredicate drifting =
        a -> {
          Gaps next = columns.apply(a).gaps(1, 1);
          return lags[a].length == 0
              && next.halfMeanSquare() > 0
              && 1 - next.halfMeanSquare() > LEAST_DRIFT + SURE / Math.sqrt(next.count());
        };
    return IntStream.range(0, lags.length).filter(drifting).limit(2).count() == 2;
  }

  /** What one row is worth to a pair, as a share of an independent row. */
  double worth(int a, int b) {
    double sum = 0;
    for (int k = 0; k < Math.min(lags[a].length, lags[b].length); k++) {
      sum += lags[a][k] * lags[b][k];
    }
    return 1 / (1 + 2 * sum);
  }

  /**
   * One subject's column that hardly resembles itself at lag 1 is spared the other lags. They would
   * have to be five of their standard errors below 0 to make it a series.
   */
  private static boolean isSeries(double[] column, int[][] series) {
    Gaps next = gapsAt(column, series, 1);
    return (series.length > 1 || 1 - next.halfMeanSquare() > 1 / Math.sqrt(next.count()))
        && isSeries(next, lagged(column, series));
  }

  private static boolean isSeries(Gaps next, Lagged column) {
    double near = column.gaps(2, NEAR).halfMeanSquare();
    return 1 - next.halfMeanSquare() / near > SURE / Math.sqrt(next.count());
  }

  /**
   * They come from differences, which a subject's mean does not bias, until they reach 0. Each is
   * scaled by the share of rows that have a row at that lag.
   */
  private static double[] correlations(double[] column, int[][] series) {
    double present = column.length - Vectors.missing(column);
    long seen =
        Arrays.stream(series)
            .filter(own -> Arrays.stream(own).anyMatch(row -> !Double.isNaN(column[row])))
            .count();
    return correlations(lagged(column, series), present, seen, MOST_LAGS);
  }

  private static double[] correlations(Lagged column, double present, long subjects, int mostLags) {
    double variance = present / Math.max(1, present - (double) subjects);
    double[] found = new double[mostLags];
    int count = 0;
    for (; count < mostLags; count++) {
      Gaps gaps = column.gaps(count + 1, count + 1);
      found[count] = (1 - gaps.halfMeanSquare() / variance) * gaps.count() / present;
      if (!(found[count] > 0)) {
        break;
      }
    }
    return Arrays.copyOf(found, count);
  }

  static Lagged lagged(double[] column, int[][] series) {
    return (first, last) ->
        first == last ? gapsAt(column, series, first) : gapsOver(column, series, first, last);
  }

  private static Gaps gapsAt(double[] column, int[][] series, int lag) {
    int count = 0;
    double squares = 0;
    for (int[] own : series) {
      for (int i = lag; i < own.length; i++) {
        double gap = column[own[i]] - column[own[i - lag]];
        if (!Double.isNaN(gap)) {
          count++;
          squares += gap * gap;
        }
      }
    }
    return new Gaps(count, squares / (2.0 * count));
  }

  /**
   * In one pass: the sum of (x - w)^2 over a window's n values w is n x^2 - 2 x sum w + sum w^2.
   * Values are measured from the subject's first, so that a constant has exactly no gaps.
   */
  private static Gaps gapsOver(double[] column, int[][] series, int firstLag, int lastLag) {
    long count = 0;
    double squares = 0;
    for (int[] own : series) {
      double origin = Double.NaN;
      int size = 0;
      double sum = 0;
      double sumOfSquares = 0;
      for (int i = firstLag; i < own.length; i++) {
        origin = Double.isNaN(origin) ? column[own[i - firstLag]] : origin;
        double entering = column[own[i - firstLag]] - origin;
        double leaving = i > lastLag ? column[own[i - lastLag - 1]] - origin : Double.NaN;
        if (!Double.isNaN(entering)) {
          size++;
          sum += entering;
          sumOfSquares += entering * entering;
        }
        if (!Double.isNaN(leaving)) {
          size--;
          sum -= leaving;
          sumOfSquares -= leaving * leaving;
        }
        double value = column[own[i]] - origin;
        if (!Double.isNaN(value)) {
          count += size;
          squares += value * (size * value - 2 * sum) + sumOfSquares;
        }
      }
    }
    return new Gaps((double) count, squares / (2.0 * (double) count));
  }
}
