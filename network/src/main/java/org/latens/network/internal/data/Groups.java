package org.latens.network.internal.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.latens.core.Column;
import org.latens.core.InputException;
import org.latens.core.Monitor;
import org.latens.core.Notice;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.internal.Names;
import org.latens.network.Family;
import org.latens.network.internal.Settings;

/** A table's rows in groups, whose columns are typed once for all of them. */
public final class Groups {
  private static final int LEAST_ROWS = 10;
  private static final int MOST_GROUPS = 12;

  /** One group: its rows among the pooled ones, and those rows prepared on their own. */
  public static final class Group {
    public final String name;
    public final Design design;
    final int[] rows;

    /** Each row's subject, by a number that all groups share. Without subjects, each is its own. */
    public final int[] subjects;

    private Group(String name, int[] rows, Design design, int[] subjects) {
      this.name = name;
      this.rows = rows;
      this.design = design;
      this.subjects = subjects;
    }
  }

  public final List<Group> all;

  /** Every group's rows, with the group as a covariate. */
  public final Design pooled;

  /** The variables, in the order of the table. */
  public final List<String> variables;

  /** The settings of each group's fit, which have a subject only if it repeats within a group. */
  public final Settings settings;

  public Groups(Table table, String by, Settings given, Run run) {
    requireOwnColumn(table, by, given);
    Map<String, int[]> members = members(table, by, given, run.monitor());
    int[] kept = members.values().stream().flatMapToInt(Arrays::stream).sorted().toArray();
    Table rows = table.selectRows(kept);
    String[] labels = new String[kept.length];
    members.replaceAll(
        (name, own) -> Arrays.stream(own).map(row -> Arrays.binarySearch(kept, row)).toArray());
    members.forEach((name, own) -> Arrays.stream(own).forEach(row -> labels[row] = name));
    int[] subjects =
        given
            .subject()
            .map(name -> Subjects.of(rows, name).ofRows())
            .orElseGet(() -> IntStream.range(0, kept.length).toArray());
    boolean within = repeatsWithinGroups(members, subjects);
    settings = within ? given : given.withoutSubject();
    Optional<String> spare = within ? Optional.empty() : given.subject();
    Table prepared =
        Table.of(
                rows.columns().stream()
                    .filter(column -> !spare.equals(Optional.of(column.name())))
                    .map(column -> column.name().equals(by) ? Column.text(by, labels) : column)
                    .toList())
            .withPlaces(rows::place);
    Settings together =
        untyped(settings, Stream.concat(Stream.of(by), spare.stream()).toList())
            .withCovariates(Stream.concat(given.covariates().stream(), Stream.of(by)).toList());
    Design design = Designs.of(prepared, together, run);
    pooled = design;
    variables = Designs.nodeNames(prepared.names(), together);
    List<Group> groups = new ArrayList<>();
    members.forEach(
        (name, own) ->
            groups.add(
                new Group(
                    name,
                    own,
                    design.selectRows(own),
                    Arrays.stream(own).map(r -> subjects[r]).toArray())));
    all = List.copyOf(groups);
  }

  private static void requireOwnColumn(Table table, String by, Settings settings) {
    Names.require("group column", by, table.names());
    Designs.check(table.names(), settings);
    if (!Designs.nodeNames(table.names(), settings).contains(by)) {
      throw new InputException(
          "column \"%s\" names the groups, so it cannot also be a covariate, the offset or the subject"
              .formatted(by));
    }
  }

  private static Settings untyped(Settings settings, List<String> columns) {
    var types = new HashMap<>(settings.types());
    var orders = new HashMap<>(settings.orders());
    columns.forEach(types::remove);
    columns.forEach(orders::remove);
    return settings.withTypes(types).withOrders(orders);
  }

  /** Whether most rows share their subject with another row of their own group. */
  private static boolean repeatsWithinGroups(Map<String, int[]> members, int[] subjects) {
    int repeated = 0;
    for (int[] own : members.values()) {
      int[] sizes = Subjects.sizes(Arrays.stream(own).map(row -> subjects[row]).toArray());
      repeated += Arrays.stream(sizes).filter(size -> size > 1).sum();
    }
    return repeated > subjects.length / 2;
  }

  /** The rows of each group that is large enough to compare. */
  private static Map<String, int[]> members(
      Table table, String by, Settings settings, Monitor monitor) {
    Levels levels = levels(table, by, settings);
    Map<String, int[]> members = new LinkedHashMap<>();
    List<String> tiny = new ArrayList<>();
    for (int level = 0; level < levels.names.size(); level++) {
      int code = level;
      int[] own = IntStream.range(0, table.rows()).filter(r -> levels.codes[r] == code).toArray();
      if (own.length >= LEAST_ROWS) {
        members.put(levels.names.get(level), own);
      } else {
        tiny.add("\"%s\" has %d".formatted(levels.names.get(level), own.length));
      }
    }
    String tooSmall = "needs at least %d rows, but %s".formatted(LEAST_ROWS, Checks.list(tiny));
    if (members.size() > MOST_GROUPS) {
      throw tooMany(by);
    }
    if (members.size() < 2) {
      throw new InputException(
          "a group of \"%s\" %s, which leaves fewer than 2 groups to compare; merge small groups, or choose another column"
              .formatted(by, tooSmall));
    }
    if (!tiny.isEmpty()) {
      monitor.notice(Notice.warning("Small groups are left out: a group %s.", tooSmall));
    }
    int missing = Vectors.missing(levels.codes);
    if (missing > 0) {
      monitor.notice(
          Notice.warning(
              "Rows that are left out because their group, \"%s\", is missing: %d of %d.",
              by, missing, table.rows()));
    }
    return members;
  }

  private static Levels levels(Table table, String by, Settings settings) {
    Column column = table.column(by);
    Levels levels =
        column instanceof Column.Text text
            ? Levels.of(text)
            : Levels.of(Typing.finiteValues(table, (Column.Numeric) column));
    if (levels.names.size() > Levels.MOST) {
      throw tooMany(by);
    }
    // Spellings that differ only in letter case name one group.
    Map<String, String> spellings = new LinkedHashMap<>();
    levels.names.forEach(name -> spellings.putIfAbsent(name.toLowerCase(Locale.ROOT), name));
    Levels merged =
        levels.inOrder(by, settings.orders().getOrDefault(by, List.copyOf(spellings.values())));
    if (merged.names.size() < 2) {
      throw new InputException(
          "comparing needs at least 2 groups, but column \"%s\" %s"
              .formatted(
                  by,
                  merged.names.isEmpty() ? "is empty" : "has only " + Names.quote(merged.names)));
    }
    return merged;
  }

  private static InputException tooMany(String by) {
    return new InputException(
        "column \"%s\" has too many values to be groups, of which at most %d can be compared; merge some, or cut it into ranges"
            .formatted(by, MOST_GROUPS));
  }

  /** Whether the node is constant in the group, or lacks a level there that other groups have. */
  public boolean lacks(Group group, int node) {
    Node known = pooled.nodes().get(node);
    return group.design.isInert(node)
        || (known.width() > 1
            && Vectors.distinct(group.design.response(node), known.levels().size()).length
                < known.levels().size());
  }

  /**
   * The design columns of some nodes, with one group's rows above the other's. Each is standardised
   * within its group, so that a difference in means or spreads is none in the network. Missing
   * cells are drawn as if there were one network, which can hide a difference but not make one.
   */
  public double[][] stacked(Group a, Group b, int[] nodes, Run run) {
    List<double[]> stacked = new ArrayList<>();
    for (int node : nodes) {
      for (int j = pooled.firstColumn(node); j < pooled.firstColumn(node + 1); j++) {
        double[] both = Arrays.copyOf(scores(a, node, j), a.rows.length + b.rows.length);
        System.arraycopy(scores(b, node, j), 0, both, a.rows.length, b.rows.length);
        stacked.add(both);
      }
    }
    double[][] columns = stacked.toArray(double[][]::new);
    Presence presence = new Presence(stacked);
    double pairedRows = presence.meanPairedRows(new boolean[columns.length]);
    if (!presence.isComplete()
        && MissingData.Rule.choose(columns.length, pairedRows) == MissingData.Rule.LIKELIHOOD) {
      MissingData.estimateAndFill(columns, run.seed(), run.threads());
    }
    return Arrays.stream(columns).map(Vectors::zeroFilled).toArray(double[][]::new);
  }

  private double[] scores(Group group, int node, int column) {
    // A group on its own would code the levels of a category in its own order.
    double[] scores =
        pooled.nodes().get(node).family() == Family.CATEGORICAL
            ? Vectors.select(pooled.column(column), group.rows)
            : group.design.column(column);
    double[] response = group.design.response(node);
    double[] present = new double[scores.length];
    Arrays.setAll(present, row -> Double.isNaN(response[row]) ? Double.NaN : scores[row]);
    return Vectors.standardised(present);
  }
}
