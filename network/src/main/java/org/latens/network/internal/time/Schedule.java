package org.latens.network.internal.time;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Table;
import org.latens.network.internal.Settings;
import org.latens.network.internal.data.Checks;

/** Whose each row of a table is, and when it was taken. */
final class Schedule {
  private static final List<String> WEEKDAYS =
      List.of("mon", "tue", "wed", "thu", "fri", "sat", "sun");

  final Times times;

  /** Numbered in the order of their names; -1 where the cell is empty. */
  final int[] subjects;

  /** Numbered in their order; all 0 without day columns, and -1 where a cell is empty. */
  final int[] days;

  /** What a trend is linear in. */
  final double[] elapsed;

  final boolean hasDays;

  /** Whether the times start afresh each day. */
  final boolean restarts;

  Schedule(Table table, Settings settings) {
    String time = settings.time().orElseThrow();
    times = Times.of(table, time, settings.orders().getOrDefault(time, List.of()));
    subjects =
        settings
            .subject()
            .map(name -> codes(Checks.subjects(table, name)))
            .orElse(new int[table.rows()]);
    hasDays = !settings.days().isEmpty();
    restarts = hasDays && times.scale != Times.Scale.SECONDS_SINCE_1970;
    List<double[]> keys =
        settings.days().stream().map(day -> dayValues(table, day, settings)).toList();
    days = ranks(keys, table.rows());
    if (!restarts) {
      elapsed = times.values;
    } else {
      elapsed = keys.size() == 1 ? keys.get(0) : Arrays.stream(days).asDoubleStream().toArray();
    }
  }

  /**
   * Days only have to be told apart, so any labels will do. Dates and numbers also give an order.
   */
  private static double[] dayValues(Table table, String name, Settings settings) {
    Column column = table.column(name);
    try {
      return Times.of(table, name, settings.orders().getOrDefault(name, List.of())).values;
    } catch (InputException unread) {
      int[] codes = codes(column);
      boolean digits =
          IntStream.range(0, table.rows())
              .anyMatch(row -> Times.cell(column, row).matches("\\d.*"));
      if (digits || settings.orders().containsKey(name)) {
        throw unread;
      }
      return IntStream.range(0, table.rows())
          .mapToDouble(
              row ->
                  codes[row] < 0
                      ? Double.NaN
                      : weekday(Times.cell(column, row)).orElse(WEEKDAYS.size() + codes[row]))
          .toArray();
    }
  }

  private static Optional<Integer> weekday(String label) {
    String lower = label.toLowerCase(Locale.ROOT);
    return WEEKDAYS.stream().filter(lower::startsWith).findFirst().map(WEEKDAYS::indexOf);
  }

  /**
   * Shorter names come first, so that numbers have one order whether or not they arrive as text.
   */
  static int[] codes(Column column) {
    Map<String, Integer> known =
        new TreeMap<>(
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    List<String> cells =
        IntStream.range(0, column.rows()).mapToObj(row -> Times.cell(column, row)).toList();
    cells.stream().filter(cell -> !cell.isEmpty()).forEach(cell -> known.put(cell, 0));
    int next = 0;
    for (Map.Entry<String, Integer> entry : known.entrySet()) {
      entry.setValue(next++);
    }
    return cells.stream().mapToInt(cell -> known.getOrDefault(cell, -1)).toArray();
  }

  private static int[] ranks(List<double[]> keys, int rows) {
    Comparator<Integer> order = Comparator.comparingInt(row -> 0);
    for (double[] key : keys) {
      order = order.thenComparingDouble(row -> key[row]);
    }
    List<Integer> sorted =
        IntStream.range(0, rows)
            .filter(row -> keys.stream().noneMatch(key -> Double.isNaN(key[row])))
            .boxed()
            .sorted(order)
            .toList();
    int[] ranks = new int[rows];
    Arrays.fill(ranks, -1);
    for (int i = 0, rank = 0; i < sorted.size(); i++) {
      rank += i > 0 && order.compare(sorted.get(i - 1), sorted.get(i)) != 0 ? 1 : 0;
      ranks[sorted.get(i)] = rank;
    }
    return ranks;
  }

  /** The rows that have a subject and a time, by subject and then in the order of time. */
  int[] sortedRows() {
    return IntStream.range(0, subjects.length)
        .filter(this::isPlaced)
        .boxed()
        .sorted(
            Comparator.<Integer>comparingInt(row -> subjects[row])
                .thenComparingInt(row -> restarts ? days[row] : 0)
                .thenComparingDouble(row -> times.values[row])
                .thenComparingInt(row -> days[row]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  boolean isPlaced(int row) {
    return subjects[row] >= 0 && days[row] >= 0 && !Double.isNaN(times.values[row]);
  }

  /** The time from one row to another; NaN if their subjects or days differ. */
  double gap(int earlier, int later) {
    return subjects[earlier] == subjects[later] && days[earlier] == days[later]
        ? times.values[later] - times.values[earlier]
        : Double.NaN;
  }

  /**
   * The usual gap between these sorted rows: the median of the most gaps that lie within a factor
   * of 2, which keeps out those that span a missed prompt or a night. NaN if there is no gap.
   */
  double usualGap(int[] rows) {
    double[] gaps =
        IntStream.range(1, rows.length)
            .mapToDouble(i -> gap(rows[i - 1], rows[i]))
            .filter(gap -> gap > 0)
            .sorted()
            .toArray();
    double usual = Double.NaN;
    for (int first = 0, end = 0, most = 0; first < gaps.length; first++) {
      while (end < gaps.length && gaps[end] < 1.99 * gaps[first]) {
        end++;
      }
      if (end - first > most) {
        most = end - first;
        usual = gaps[(first + end - 1) / 2];
      }
    }
    return usual;
  }
}
