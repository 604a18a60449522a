package org.latens.network.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.internal.Names;

/** A column as the positions of its values among its levels, with NaN where it has none. */
final class Levels {
  static final int MOST = 200;

  /** No scale in words has more answers than this, even counting their spellings. */
  static final int MOST_ANSWERS = 30;

  private static final Set<String> HIGH_WORDS =
      Set.of("yes", "y", "true", "t", "high", "present", "positive", "on", "agree", "yea", "aye");

  final List<String> names;
  final double[] codes;

  /** Whether the names go from low to high. */
  final boolean ordered;

  /** The texts that count as missing, because they have no place in the order. */
  final List<String> unplaced;

  private Levels(List<String> names, double[] codes, boolean ordered, List<String> unplaced) {
    this.names = names;
    this.codes = codes;
    this.ordered = ordered;
    this.unplaced = unplaced;
  }

  /** Rising numbers. If there are more than {@link #MOST}, only that fact is of use. */
  static Levels of(double[] values) {
    double[] distinct = Vectors.distinct(values, MOST);
    double[] codes =
        Arrays.stream(values)
            .map(value -> Double.isNaN(value) ? value : Arrays.binarySearch(distinct, value + 0.0))
            .toArray();
    return new Levels(
        Arrays.stream(distinct).mapToObj(Typing::plain).toList(), codes, true, List.of());
  }

  /** Sorted texts, except that of two, a word such as "yes" comes last. */
  static Levels of(Column.Text column) {
    double[] codes = new double[column.rows()];
    Arrays.setAll(codes, row -> column.isMissing(row) ? Double.NaN : column.code(row));
    List<String> names = column.levels();
    Levels sorted = new Levels(names, codes, false, List.of());
    boolean swap = names.size() == 2 && isHigh(names.get(0)) && !isHigh(names.get(1));
    return swap ? sorted.rankedBy(new double[] {1, 0}) : sorted;
  }

  /**
   * A column's levels in an order. Surveys list "Don't know" before or after a scale, so it is
   * missing there, as it is without any order.
   */
  static Levels onScale(Column.Text column, List<String> order) {
    Levels ranked = of(column).inOrder(column.name(), order);
    List<String> outside = Answers.outsideOf(order).stream().map(Levels::folded).toList();
    return ranked.rankedBy(
        IntStream.range(0, ranked.names.size())
            .mapToDouble(k -> outside.contains(folded(ranked.names.get(k))) ? Double.NaN : k)
            .toArray());
  }

  /** These levels in the order of their words, if they are the answers of a scale. */
  Levels asAnswers() {
    return names.size() > MOST_ANSWERS
        ? this
        : Answers.scores(names).map(this::rankedBy).orElse(this);
  }

  /** The one level that keeps the others from being read as a scale. */
  Optional<String> stray() {
    return ordered || names.size() > MOST_ANSWERS ? Optional.empty() : Answers.stray(names);
  }

  /** These levels in the user's order. Letter case counts only where it tells two levels apart. */
  Levels inOrder(String column, List<String> order) {
    Map<String, Integer> exact = Names.positions(order);
    List<String> folded = order.stream().map(Levels::folded).toList();
    double[] positions = new double[names.size()];
    for (int level = 0; level < positions.length; level++) {
      String name = names.get(level);
      positions[level] = exact.getOrDefault(name, folded.indexOf(folded(name)));
      if (positions[level] < 0) {
        throw InputException.of(
            "column \"%s\" has the value \"%s\", which is not in its order (%s); add it to"
                + " `orders`, or leave those cells empty",
            column, name, Names.quote(order));
      }
    }
    return rankedBy(positions);
  }

  /** Levels with equal scores become one, and those without a score become missing. */
  private Levels rankedBy(double[] scores) {
    double[] rising = Vectors.distinct(scores, scores.length);
    String[] ranked = new String[rising.length];
    double[] rank = new double[scores.length];
    List<String> without = new ArrayList<>();
    for (int level = 0; level < scores.length; level++) {
      int position = Arrays.binarySearch(rising, scores[level] + 0.0);
      rank[level] = position < 0 ? Double.NaN : position;
      if (position < 0) {
        without.add(names.get(level));
      } else if (ranked[position] == null) {
        ranked[position] = names.get(level);
      }
    }
    double[] recoded =
        Arrays.stream(codes).map(code -> Double.isNaN(code) ? code : rank[(int) code]).toArray();
    return new Levels(List.of(ranked), recoded, true, without);
  }

  private static boolean isHigh(String level) {
    return HIGH_WORDS.contains(level.toLowerCase(Locale.ROOT));
  }

  /** One spelling for texts that differ only in letter case, or in how they write a number. */
  private static String folded(String level) {
    return level.matches("-?\\d{1,15}(\\.\\d+)?")
        ? Typing.plain(Double.parseDouble(level))
        : level.strip().toLowerCase(Locale.ROOT);
  }
}
