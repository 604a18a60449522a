package org.latens.network.internal.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Parallel;
import org.latens.network.Family;
import org.latens.network.internal.Settings;

/** Types a table's columns together, since scales, counts and parts show only beside each other. */
final class Variables {
  private static final int MOST_FAULTS_LISTED = 5;

  final List<Typed> typed;

  /** Each row's centred log depth, to which counts are relative; all 0 if there is none. */
  final double[] logDepths;

  private final Settings settings;

  Variables(Table table, List<Column> columns, Settings settings, Run run) {
    this.settings = settings;
    boolean relative = settings.offset().filter(name -> Depths.isTotal(table, name)).isPresent();
    Map<String, Typed> parts =
        relative || settings.offset().isEmpty()
            ? Composition.parts(possibleParts(table, columns), relative, run.monitor())
            : Map.of();
    boolean byDepth = settings.offset().isPresent() && parts.isEmpty();
    List<Typed> alone =
        Parallel.map(
            run.threads(),
            columns.size(),
            j -> {
              Column column = columns.get(j);
              Typed part = parts.get(column.name());
              return part != null
                  ? part
                  : Typing.of(table, column, asked(column.name()), settings, byDepth);
            });
    RepeatedRows.warnOfDuplicates(table, alone, run.monitor());
    List<Typed> first = byDepth || !parts.isEmpty() ? alone : withLoneScaleAsCounts(alone);
    List<Typed> counts = first.stream().filter(c -> c.counts && !isIn(parts, c)).toList();
    requireCounts(table, counts);
    double[] none = new double[table.rows()];
    if (!parts.isEmpty()) {
      logDepths =
          Depths.logs(table, null, first.stream().filter(c -> isIn(parts, c)).toList(), run);
      typed =
          first.stream().map(c -> isIn(parts, c) ? c : settled(c, none).withoutDepth()).toList();
      return;
    }
    if (!byDepth) {
      Depths.warnIfUnequal(table, counts, run.monitor());
    }
    String depthColumn = relative ? null : settings.offset().orElse(null);
    logDepths = byDepth ? Depths.logs(table, depthColumn, counts, run) : none;
    typed = first.stream().map(column -> settled(column, logDepths)).toList();
  }

  private static boolean isIn(Map<String, Typed> parts, Typed column) {
    return parts.containsKey(column.node.name());
  }

  private Family asked(String name) {
    return Designs.familyOf(name, settings);
  }

  private List<Column.Numeric> possibleParts(Table table, List<Column> columns) {
    return columns.stream()
        .filter(
            column -> asked(column.name()) == Family.AUTO || asked(column.name()) == Family.RANK)
        .filter(
            column ->
                column instanceof Column.Numeric && !settings.orders().containsKey(column.name()))
        .map(column -> Typing.requireFinite(table, (Column.Numeric) column))
        .toList();
  }

  private Typed settled(Typed column, double[] depths) {
    return column.counts ? Typing.settleCounts(column, asked(column.node.name()), depths) : column;
  }

  /**
   * Of the rating scales with more than 7 points, one that stands alone may as well be a count.
   * Several are a questionnaire.
   */
  private List<Typed> withLoneScaleAsCounts(List<Typed> columns) {
    List<Typed> scales =
        columns.stream()
            .filter(c -> c.node.family() == Family.RANK && c.node.levels().isEmpty())
            .filter(c -> Shape.isLongScale(c.values))
            .limit(2)
            .toList();
    return columns.stream()
        .map(
            c ->
                scales.equals(List.of(c))
                        && Shape.firstNonCount(c.values) < 0
                        && asked(c.node.name()) == Family.AUTO
                    ? Typing.counts(c.node.name(), c.values)
                    : c)
        .toList();
  }

  private static void requireCounts(Table table, List<Typed> counts) {
    List<String> faults = new ArrayList<>();
    for (Typed column : counts) {
      int row = Shape.firstNonCount(column.values);
      if (row >= 0 && faults.size() < MOST_FAULTS_LISTED) {
        faults.add(
            "column \"%s\" has %s in %s"
                .formatted(
                    column.node.name(),
                    Typing.plain(column.values[row]),
                    Typing.place(table, row)));
      }
    }
    if (!faults.isEmpty()) {
      throw InputException.of(
          "%s, but counts are whole numbers of 0 or more; give raw counts, or use `family` rank",
          String.join(", and ", faults));
    }
  }
}
