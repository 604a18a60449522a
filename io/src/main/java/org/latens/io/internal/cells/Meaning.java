package org.latens.io.internal.cells;

import java.util.List;

/** What a file says of a column beyond its values. {@link Role} says what the names are. */
public record Meaning(Role role, List<String> names) {
  public static final Meaning NONE = of(Role.PLAIN);

  public enum Role {
    PLAIN,
    /** A level of pandas's index. */
    ROW_NAMES,
    /** Categories, even if they are numbers. */
    CATEGORY,
    /** Categories, whose names go from low to high. */
    ORDERED,
    /** Categories that are stored as positions among the names, and read as those names. */
    CLASSES,
    /** A vector of Spark ML, with the names of its entries if all have one. */
    VECTOR
  }

  public static Meaning of(Role role) {
    return new Meaning(role, List.of());
  }

  public boolean isCategory() {
    return role == Role.CATEGORY || role == Role.ORDERED || role == Role.CLASSES;
  }

  /** The names from low to high as their cells read; none unless they are ordered. */
  public List<String> order() {
    return names(Role.ORDERED).stream()
        .map(Cells::read)
        .filter(name -> !name.isEmpty())
        .distinct()
        .toList();
  }

  /** The names if the role is that one, and else none. */
  public List<String> names(Role wanted) {
    return role == wanted ? names : List.of();
  }
}
