package org.latens.options.internal;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.latens.core.InputException;
import org.latens.core.internal.Choices;
import org.latens.network.Family;

/** The meaning of a table of variable, type and, where it has that column, order. */
public final class TypesFile {
  /** What other tools call the families; mgm writes g, p and c. */
  private static final Map<String, Family> SYNONYMS =
      Map.of(
          "continuous",
          Family.GAUSSIAN,
          "g",
          Family.GAUSSIAN,
          "ordinal",
          Family.RANK,
          "count",
          Family.POISSON,
          "p",
          Family.POISSON,
          "nominal",
          Family.CATEGORICAL,
          "c",
          Family.CATEGORICAL);

  /** Reads a small table that has at least these columns, from wherever a front end keeps files. */
  public interface Reader {
    List<Line> read(String file, List<String> columns);
  }

  /** A line's place, to start a message, and its cells by column. */
  public record Line(String place, Map<String, String> cells) {
    public static Line of(String place, List<String> columns, UnaryOperator<String> cell) {
      Map<String, String> cells = new HashMap<>();
      columns.forEach(column -> cells.put(column, cell.apply(column)));
      return new Line(place, cells);
    }

    String get(String column) {
      return cells.getOrDefault(column, "");
    }
  }

  /** A level: anything up to a semicolon that no backslash escapes. */
  private static final Pattern LEVEL = Pattern.compile("(?:[^;\\\\]|\\\\.?)++");

  final Map<String, Family> types = new LinkedHashMap<>();
  final Map<String, List<String>> orders = new LinkedHashMap<>();

  TypesFile(List<Line> lines) {
    for (Line line : lines) {
      String variable = line.get("variable");
      List<String> order = order(line);
      Family family = line.get("type").isEmpty() && !order.isEmpty() ? Family.AUTO : family(line);
      if (types.getOrDefault(variable, family) != family
          || !orders.getOrDefault(variable, order).equals(order)) {
        throw new InputException(
            line.place() + ": \"" + variable + "\" has a second type; remove one");
      }
      types.put(variable, family);
      if (!order.isEmpty()) {
        orders.put(variable, order);
      }
    }
  }

  /** The columns that have an order, which must be read as they are written. */
  public List<String> ordered() {
    return List.copyOf(orders.keySet());
  }

  private static List<String> order(Line line) {
    return LEVEL
        .matcher(line.get("order"))
        .results()
        .map(level -> level.group().strip().replaceAll("\\\\([;\\\\])", "$1"))
        .filter(level -> !level.isEmpty())
        .toList();
  }

  private static Family family(Line line) {
    Family synonym = SYNONYMS.get(line.get("type").toLowerCase(Locale.ROOT));
    try {
      return synonym != null ? synonym : Choices.named(Family.class, line.get("type"));
    } catch (InputException e) {
      throw new InputException(line.place() + ": " + e.getMessage(), e);
    }
  }
}
