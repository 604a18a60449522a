package org.latens.options.internal;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.latens.core.InputException;
import org.latens.core.internal.Choices;
import org.latens.network.Family;

/** The meaning of a table of variable and type. */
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

  private TypesFile() {}

  static Map<String, Family> read(String file, Reader reader) {
    Map<String, Family> types = new LinkedHashMap<>();
    for (Line line : reader.read(file, List.of("variable", "type"))) {
      Family family = family(line);
      if (types.getOrDefault(line.get("variable"), family) != family) {
        throw new InputException(
            line.place() + ": \"" + line.get("variable") + "\" has a second type; remove one");
      }
      types.put(line.get("variable"), family);
    }
    return types;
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
