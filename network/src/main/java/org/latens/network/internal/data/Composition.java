package org.latens.network.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.internal.Names;
import org.latens.network.Family;

/**
 * Finds the columns that are parts of a whole, as shares or log ratios, and turns them to counts.
 */
final class Composition {
  private static final int LEAST_PARTS = 3;
  private static final int LEAST_ROWS = 10;
  private static final int MOST_ROWS = 1000;

  /** The parts are found among at most about this many other numeric columns. */
  private static final int MOST_OTHERS = 40;

  /** A sum is constant, but for rounding, if it has this share of its parts' variance. */
  private static final double ROUNDING = 0.01;

  /** Log ratios that span more than this are shrunk, which changes no rank. */
  private static final double WIDEST_LOG_RANGE = 30;

  private Composition() {}

  /**
   * The parts among some columns by name, or none.
   *
   * @param relative whether the user has said that only the ratios within a row have a meaning
   */
  static Map<String, Typed> parts(List<Column.Numeric> columns, boolean relative, Monitor monitor) {
    List<Column.Numeric> parts = withConstantSum(columns);
    if (!parts.isEmpty()) {
      monitor.notice(
          Notice.choice(
              "These %d columns have the same sum in every row, so they are modelled as a"
                  + " composition, whose edges join the abundances behind its parts: %s.",
              parts.size(), Names.quote(parts.stream().map(Column::name).toList())));
    } else if (relative) {
      List<Column.Numeric> amounts = columns.stream().filter(c -> !any(c, x -> x < 0)).toList();
      long fractional = amounts.stream().filter(c -> any(c, x -> x != Math.rint(x))).count();
      parts = 2 * fractional > amounts.size() && amounts.size() >= LEAST_PARTS ? amounts : parts;
    }
    boolean logs = parts.stream().anyMatch(part -> any(part, x -> x < 0));
    double[][] values = parts.stream().map(Column.Numeric::toArray).toArray(double[][]::new);
    if (logs) {
      exponentiate(values);
    }
    divideBySmallest(values);
    Map<String, Typed> typed = new HashMap<>();
    for (int j = 0; j < values.length; j++) {
      String name = parts.get(j).name();
      String description = logs ? "log ratio" : "share of a whole";
      Node node = new Node(name, Family.RANK, description, List.of(), Vectors.missing(values[j]));
      typed.put(name, new Typed(node, values[j], true, false));
    }
    return typed;
  }

  /** Sets columns aside, the most telling first, for as long as that steadies the others' sum. */
  private static List<Column.Numeric> withConstantSum(List<Column.Numeric> columns) {
    int[] rows =
        IntStream.range(0, columns.isEmpty() ? 0 : columns.get(0).rows())
            .filter(row -> columns.stream().noneMatch(column -> column.isMissing(row)))
            .filter(row -> columns.stream().anyMatch(column -> column.get(row) != 0))
            .limit(MOST_ROWS)
            .toArray();
    if (rows.length < LEAST_ROWS) {
      return List.of();
    }
    List<Column.Numeric> parts = new ArrayList<>(columns);
    double[] sum = new double[rows.length];
    List<double[]> centred = new ArrayList<>(parts.stream().map(p -> centred(p, rows)).toList());
    centred.forEach(part -> Vectors.add(1, part, sum));
    while (parts.size() >= LEAST_PARTS && columns.size() - parts.size() <= MOST_OTHERS) {
      int worst = -1;
      double mostGain = Vectors.dot(sum, sum) / MOST_OTHERS;
      double squares = 0;
      for (int j = 0; j < parts.size(); j++) {
        double[] part = centred.get(j);
        double own = Vectors.dot(part, part);
        double gain = 2 * Vectors.dot(part, sum) - own;
        squares += own;
        worst = gain > mostGain ? j : worst;
        mostGain = Math.max(gain, mostGain);
      }
      if (worst < 0) {
        boolean constant = Vectors.dot(sum, sum) < ROUNDING * squares;
        parts.removeIf(part -> !any(part, x -> x != part.get(rows[0]) || x == 0));
        return constant && areParts(parts, rows[0], squares / rows.length) ? parts : List.of();
      }
      parts.remove(worst);
      Vectors.add(-1, centred.remove(worst), sum);
    }
    return List.of();
  }

  /** Log ratios sum to 0. Indicators, rankings and mirrored items have a constant sum too. */
  private static boolean areParts(List<Column.Numeric> parts, int row, double variance) {
    double sum = parts.stream().mapToDouble(part -> part.get(row)).sum();
    double largestRank = Math.max(Shape.WIDEST_SCALE, parts.size());
    return parts.size() >= LEAST_PARTS
        && (sum * sum < ROUNDING * variance || parts.stream().noneMatch(p -> any(p, x -> x < 0)))
        && parts.stream().anyMatch(p -> any(p, x -> x != Math.rint(x) || x > largestRank));
  }

  private static double[] centred(Column.Numeric column, int[] rows) {
    double[] values = new double[rows.length];
    double sum = 0;
    for (int i = 0; i < rows.length; i++) {
      values[i] = column.get(rows[i]);
      sum += values[i];
    }
    for (int i = 0; i < rows.length; i++) {
      values[i] -= sum / rows.length;
    }
    return values;
  }

  private static boolean any(Column.Numeric column, DoublePredicate test) {
    return IntStream.range(0, column.rows())
        .anyMatch(row -> !column.isMissing(row) && test.test(column.get(row)));
  }

  /** Where most rows tie at their smallest log ratio, those were zeros with a pseudo-count. */
  private static void exponentiate(double[][] logs) {
    int rows = logs[0].length;
    double[] least = smallest(logs, x -> !Double.isNaN(x));
    double range = 0;
    int[] atLeast = new int[rows];
    for (double[] part : logs) {
      for (int row = 0; row < rows; row++) {
        part[row] -= least[row];
        range = part[row] > range ? part[row] : range;
        atLeast[row] += part[row] == 0 ? 1 : 0;
      }
    }
    double pseudoCount = 2 * Arrays.stream(atLeast).filter(n -> n > 1).count() > rows ? 1 : 0;
    double scale = Math.min(1, WIDEST_LOG_RANGE / range);
    for (double[] part : logs) {
      Arrays.setAll(part, row -> Math.exp(scale * part[row]) - pseudoCount);
    }
  }

  /** A row's smallest share is about one count, which tells how little a zero can hide. */
  private static void divideBySmallest(double[][] parts) {
    double[] least = parts.length == 0 ? new double[0] : smallest(parts, x -> x > 0);
    for (double[] part : parts) {
      Arrays.setAll(part, row -> part[row] / least[row]);
    }
  }

  private static double[] smallest(double[][] parts, DoublePredicate counts) {
    double[] least = new double[parts[0].length];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    for (double[] part : parts) {
      Arrays.setAll(
          least, row -> counts.test(part[row]) ? Math.min(least[row], part[row]) : least[row]);
    }
    return least;
  }
}
