package org.latens.network.internal.data;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Table;
import org.latens.core.internal.Names;
import org.latens.network.Family;

/** Gives a column its family, or checks that it suits the one that the user gave. */
final class Typing {
  static final int MOST_LEVELS = 200;

  /** Above this ratio of variance to mean, counts are too wild for a plain Poisson model. */
  private static final double MOST_DISPERSION = 2;

  /** Below it, whole numbers are more likely to be measurements or ratings than counts. */
  private static final double LEAST_DISPERSION = 0.6;

  private static final Set<String> HIGH_WORDS =
      Set.of("yes", "y", "true", "t", "high", "present", "positive", "on", "agree", "yea", "aye");

  private final String name;
  private final double[] values;

  private Typing(String name, double[] values) {
    this.name = name;
    this.values = values;
  }

  /** Types a column. Counts are settled later by {@link #settleCounts}, once depths are known. */
  static Typed of(Table table, Column column, Family family, boolean hasOffset) {
    if (column instanceof Column.Text text) {
      return ofText(text, family);
    }
    return new Typing(column.name(), finiteValues(table, (Column.Numeric) column))
        .numeric(family, hasOffset);
  }

  static double[] finiteValues(Table table, Column.Numeric column) {
    double[] values = column.toArray();
    for (int row = 0; row < values.length; row++) {
      if (Double.isInfinite(values[row])) {
        throw new InputException(
            "column \"%s\" is infinite in %s; replace the value or leave the cell empty"
                .formatted(column.name(), place(table, row)));
      }
    }
    return values;
  }

  /** A row as a user finds it: among the data, and in the file if there is one. */
  static String place(Table table, int row) {
    String place = table.place(row);
    return place.startsWith("row") ? place : "data row " + (row + 1) + " (" + place + ")";
  }

  static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  /** Chooses between Poisson and ranks for counts, by their dispersion about the given depths. */
  static Typed settleCounts(Typed column, Family asked, double[] logDepth) {
    double dispersion = dispersion(column.values, logDepth);
    boolean over = dispersion > MOST_DISPERSION;
    boolean poisson = asked == Family.POISSON || (!over && dispersion >= LEAST_DISPERSION);
    if (!poisson && Vectors.isZero(logDepth) && asked == Family.AUTO) {
      Shape shape = new Shape(column.values);
      if (!shape.hasFewValues() && shape.looksNormal()) {
        // A measurement keeps its family in units that make it whole.
        return new Typing(column.node.name(), column.values)
            .typed(Family.GAUSSIAN, "continuous", List.of());
      }
    }
    Family family = asked == Family.RANK || !poisson ? Family.RANK : Family.POISSON;
    String description = over ? "count, overdispersed" : poisson ? "count" : "whole numbers";
    Node node = new Node(column.node.name(), family, description, List.of(), column.node.missing());
    return new Typed(node, column.values, true, over);
  }

  /** Pearson's chi-square for each row, with means in proportion to depth. */
  static double dispersion(double[] counts, double[] logDepth) {
    double total = 0;
    double depth = 0;
    double squares = 0;
    int rows = 0;
    for (int row = 0; row < counts.length; row++) {
      if (!Double.isNaN(counts[row])) {
        double rowDepth = logDepth[row] == 0 ? 1 : Math.exp(logDepth[row]);
        total += counts[row];
        depth += rowDepth;
        squares += counts[row] * counts[row] / rowDepth;
        rows++;
      }
    }
    return total == 0 ? 1 : (squares * depth / total - total) / Math.max(1, rows - 1);
  }

  private Typed numeric(Family family, boolean hasOffset) {
    Shape shape = new Shape(values);
    if (family == Family.POISSON) {
      return counts();
    }
    if (shape.constant) {
      return typed(family == Family.AUTO ? Family.GAUSSIAN : family, "constant", List.of());
    }
    if (family == Family.CATEGORICAL || family == Family.BINARY) {
      return coded(family);
    }
    if (family == Family.AUTO && shape.distinct.length == 2) {
      return coded(Family.BINARY);
    }
    boolean countable = shape.looksLikeCounts() || (hasOffset && shape.distinct[0] == 0);
    if (shape.wholeAndNonNegative
        && countable
        && (family == Family.AUTO || (family == Family.RANK && hasOffset))) {
      return counts();
    }
    if (shape.hasFewValues() && values.length > 2 * shape.distinct.length) {
      String description =
          shape.distinct.length == 3
              ? "ordinal, values " + String.join(", ", texts(shape.distinct))
              : "ordinal, " + shape.distinct.length + " values";
      return typed(family == Family.AUTO ? Family.RANK : family, description, List.of());
    }
    if (family == Family.AUTO && !shape.looksNormal()) {
      return typed(Family.RANK, "continuous, not normal", List.of());
    }
    return typed(family == Family.AUTO ? Family.GAUSSIAN : family, "continuous", List.of());
  }

  private Typed counts() {
    return new Typed(typed(Family.POISSON, "count", List.of()).node, values, true, false);
  }

  private Typed coded(Family family) {
    double[] levels = Vectors.distinct(values, MOST_LEVELS);
    for (int row = 0; row < values.length; row++) {
      if (!Double.isNaN(values[row])) {
        values[row] = Arrays.binarySearch(levels, values[row] + 0.0);
      }
    }
    return withLevels(family, texts(levels));
  }

  private static Typed ofText(Column.Text column, Family family) {
    List<String> levels = column.levels();
    boolean swap = levels.size() == 2 && isHigh(levels.get(0)) && !isHigh(levels.get(1));
    double[] codes = new double[column.rows()];
    for (int row = 0; row < codes.length; row++) {
      int code = column.code(row);
      codes[row] = code < 0 ? Double.NaN : swap ? 1 - code : code;
    }
    Typing typing = new Typing(column.name(), codes);
    if (levels.size() < 2) {
      return typing.typed(Family.GAUSSIAN, "constant", List.of());
    }
    boolean needsNumbers =
        family == Family.GAUSSIAN || family == Family.RANK || family == Family.POISSON;
    if (needsNumbers && levels.size() > 2) {
      throw new InputException(
          ("column \"%s\" holds text (%s), but the %s family needs numbers; "
                  + "declare it categorical with `types`, or exclude it")
              .formatted(column.name(), Names.quote(levels), family));
    }
    if (family == Family.AUTO && levels.size() > Math.max(2, column.rows() / 2)) {
      throw new InputException(
          ("column \"%s\" has %d different texts in %d rows (%s), so it is not a category; "
                  + "exclude it, or correct the cells that should be numbers")
              .formatted(column.name(), levels.size(), column.rows(), Names.quote(levels)));
    }
    List<String> ordered = swap ? List.of(levels.get(1), levels.get(0)) : levels;
    if (needsNumbers) {
      return typing.typed(family, "two values, high = " + ordered.get(1), List.of());
    }
    return typing.withLevels(family, ordered);
  }

  private Typed withLevels(Family family, List<String> levels) {
    if (levels.size() == 2) {
      return typed(Family.BINARY, "binary, high = " + levels.get(1), levels);
    }
    String size = levels.size() > MOST_LEVELS ? "over " + MOST_LEVELS : "" + levels.size();
    if (family == Family.BINARY) {
      throw new InputException(
          ("column \"%s\" has %s values (%s), but a binary column has two; recode it, "
                  + "or declare it rank or categorical with `types`")
              .formatted(name, size, Names.quote(levels)));
    }
    if (levels.size() > MOST_LEVELS) {
      throw new InputException(
          "column \"%s\" has %s levels, too many for a category; group them, or exclude it"
              .formatted(name, size));
    }
    return typed(Family.CATEGORICAL, "nominal, " + size + " levels", levels);
  }

  private Typed typed(Family family, String description, List<String> levels) {
    Node node = new Node(name, family, description, levels, Vectors.missing(values));
    return new Typed(node, values, false, false);
  }

  private static boolean isHigh(String level) {
    return HIGH_WORDS.contains(level.toLowerCase(Locale.ROOT));
  }

  private static List<String> texts(double[] numbers) {
    return Arrays.stream(numbers).mapToObj(Typing::plain).toList();
  }
}
