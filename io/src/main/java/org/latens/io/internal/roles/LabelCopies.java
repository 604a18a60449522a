package org.latens.io.internal.roles;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.latens.core.LabelSets;

/**
 * Finds the columns that repeat the given labels, and so would vouch for each of their errors. A
 * feature, however good, parts from the labels where they are wrong. A copy does not: it and the
 * label each fix the other.
 */
final class LabelCopies {
  private static final Pattern NAMED_AFTER_LABELS =
      Pattern.compile("(.* )?(label|class|target|tag|y)(s|es)?( .*)?");

  /** A column that has the labels' name or spelling is a copy even if some were edited since. */
  private static final double KAPPA_OF_NAMESAKE = 0.8;

  /** Chance alone must have been expected to break the agreement in this many rows. */
  private static final double LEAST_EVIDENCE = 10;

  private final LabelSets tags;
  private final Set<String> spellings;

  /** A number for each row's set of tags; NaN if it has none. */
  private final double[] sets;

  private final boolean oneEach;

  LabelCopies(LabelSets tags) {
    this.tags = tags;
    spellings =
        tags.names().stream()
            .filter(name -> name.chars().anyMatch(Character::isLetter))
            .map(name -> name.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    Map<String, Integer> numbers = new HashMap<>();
    sets = new double[tags.rows()];
    for (int row = 0; row < sets.length; row++) {
      String key = Arrays.toString(tags.row(row));
      numbers.putIfAbsent(key, numbers.size());
      sets[row] = tags.size(row) == 0 ? Double.NaN : numbers.getOrDefault(key, 0);
    }
    oneEach = IntStream.range(0, sets.length).allMatch(row -> tags.size(row) <= 1);
  }

  /** Whether a column has a name or the spelling of labels. */
  boolean isNamesake(Variable column) {
    return NAMED_AFTER_LABELS.matcher(column.words()).matches()
        || 2 * column.levels().stream().filter(spellings::contains).count()
            > column.levels().size();
  }

  boolean include(Variable column) {
    if (isNamesake(column)
        && agree(
            column,
            row -> tags.size(row) == 1 ? tags.row(row)[0] : Double.NaN,
            KAPPA_OF_NAMESAKE)) {
      return true;
    }
    return isFixedBySets(column)
        && (agree(column, row -> sets[row], 1)
            || IntStream.range(0, tags.labels()).anyMatch(label -> marks(column, label)));
  }

  /**
   * Whether a column says if one label is given. One class is often the only one with some trait,
   * as birds have feathers, so among classes the column must also bear its name.
   */
  private boolean marks(Variable column, int label) {
    String name = " " + Variable.words(tags.names().get(label)) + " ";
    return (!oneEach || (" " + column.words() + " ").contains(name))
        && agree(
            column, row -> tags.size(row) == 0 ? Double.NaN : tags.contains(row, label) ? 1 : 0, 1);
  }

  /** Nearly every column fails this within a few rows. */
  private boolean isFixedBySets(Variable column) {
    Map<Double, Double> values = new HashMap<>();
    for (int row = 0; row < sets.length; row++) {
      double value = column.get(row);
      if (!Double.isNaN(value + sets[row])
          && values.computeIfAbsent(sets[row], set -> value) != value) {
        return false;
      }
    }
    return true;
  }

  /** Whether each predicts the other this well, in most of the rows that have a label. */
  private boolean agree(Variable column, IntToDoubleFunction labels, double kappa) {
    Map<List<Double>, Integer> pairs = new HashMap<>();
    int lead = 0;
    for (int row = 0; row < sets.length; row++) {
      double label = labels.applyAsDouble(row);
      double value = column.get(row);
      if (!Double.isNaN(label + value)) {
        pairs.merge(List.of(label, value), 1, Integer::sum);
      }
      lead += Double.isNaN(label) ? 0 : Double.isNaN(value) ? -1 : 1;
    }
    return lead > 0 && predicts(pairs, 0, kappa) && predicts(pairs, 1, kappa);
  }

  /**
   * Whether one side of the counted pairs predicts the other with at least this Cohen's kappa. The
   * first row with each value is spent on learning what goes with it.
   */
  private static boolean predicts(Map<List<Double>, Integer> pairs, int side, double kappa) {
    Map<Double, Integer> commonest = new HashMap<>();
    Map<Double, Integer> outcomes = new HashMap<>();
    pairs.forEach(
        (pair, count) -> {
          commonest.merge(pair.get(side), count, Math::max);
          outcomes.merge(pair.get(1 - side), count, Integer::sum);
        });
    double rows = outcomes.values().stream().mapToInt(count -> count).sum();
    double chance =
        outcomes.values().stream().mapToDouble(count -> Math.pow(count / rows, 2)).sum();
    double errors = rows - commonest.values().stream().mapToInt(count -> count).sum();
    double errorsByChance = (rows - commonest.size()) * (1 - chance);
    return errorsByChance >= LEAST_EVIDENCE && errors <= (1 - kappa) * errorsByChance;
  }
}
