package org.latens.network.internal.data;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.Table;

/** The depth of each row of counts, such as its number of reads or words. */
final class Depths {
  static final String TOTAL = "total";

  private static final double FOLD_TO_WARN_OF = 10;
  private static final int LEAST_COLUMNS_TO_WARN_OF = 3;

  private Depths() {}

  /** Whether the offset is the size of the row itself, and not a column. */
  static boolean isTotal(Table table, String offset) {
    return offset.equals(TOTAL) && !table.names().contains(TOTAL);
  }

  /**
   * The centred log depths: those in a column, or else the sizes of the rows. The counts of a row
   * without a depth are overwritten as missing.
   */
  static double[] logs(Table table, @Nullable String column, List<Typed> counts, Run run) {
    if (counts.isEmpty()) {
      throw InputException.of(
          "an offset applies to counts, but no column holds any; remove `offset`, or"
              + " declare the counts with `family` poisson or `types`");
    }
    double[] depths = column == null ? totals(counts) : given(table, table.column(column));
    int[] undefined = IntStream.range(0, depths.length).filter(r -> !(depths[r] > 0)).toArray();
    if (undefined.length > 0) {
      run.monitor()
          .notice(
              Notice.warning(
                  "The depth is 0 or missing in %s%s, so its logarithm is undefined; the counts"
                      + " there are treated as missing.",
                  Typing.place(table, undefined[0]), andOthers(undefined.length - 1)));
    }
    for (int row : undefined) {
      depths[row] = Double.NaN;
      counts.forEach(count -> count.values[row] = Double.NaN);
    }
    double[] logs = Arrays.stream(depths).map(Math::log).toArray();
    if (column == null) {
      double[] sizes =
          RowSizes.draw(counts.stream().map(count -> count.values).toList(), run.seed());
      Arrays.setAll(logs, row -> Double.isNaN(logs[row]) ? logs[row] : sizes[row]);
    }
    double mean = Vectors.mean(logs);
    return Vectors.zeroFilled(Arrays.stream(logs).map(log -> log - mean).toArray());
  }

  /** Without an offset, unequal depths make every count depend on every other. */
  static void warnIfUnequal(Table table, List<Typed> counts, Monitor monitor) {
    if (counts.size() < LEAST_COLUMNS_TO_WARN_OF) {
      return;
    }
    double[] totals = totals(counts);
    double[] positive = Arrays.stream(totals).filter(total -> total > 0).sorted().toArray();
    if (positive.length == 0 || Typing.dispersion(totals, new double[totals.length]) < 5) {
      return;
    }
    double fold = positive[positive.length - 1] / positive[0];
    if (fold >= FOLD_TO_WARN_OF) {
      monitor.notice(
          Notice.warning(
              "The row totals of the counts vary %.0f-fold. If that reflects depth or length,"
                  + " it creates false positive edges; adjust for it with `offset` total.",
              fold));
    }
    int[] empty = IntStream.range(0, totals.length).filter(row -> totals[row] == 0).toArray();
    if (empty.length > 0) {
      monitor.notice(
          Notice.warning(
              "Every count is 0 in %s%s.",
              Typing.place(table, empty[0]), andOthers(empty.length - 1)));
    }
  }

  private static String andOthers(int rows) {
    return rows == 0 ? "" : " and " + rows + " more";
  }

  private static double[] totals(List<Typed> counts) {
    double[] totals = new double[counts.get(0).values.length];
    counts.forEach(column -> Vectors.add(1, Vectors.zeroFilled(column.values), totals));
    return totals;
  }

  private static double[] given(Table table, Column column) {
    if (!(column instanceof Column.Numeric numeric)) {
      throw new InputException(
          "the offset column \"" + column.name() + "\" holds text; it must hold each row's depth");
    }
    double[] depths = Typing.finiteValues(table, numeric);
    for (int row = 0; row < depths.length; row++) {
      if (depths[row] < 0) {
        throw new InputException(
            "the offset column \"%s\" is %s in %s; give the depth itself, not its logarithm"
                .formatted(column.name(), Typing.plain(depths[row]), Typing.place(table, row)));
      }
    }
    return depths;
  }
}
