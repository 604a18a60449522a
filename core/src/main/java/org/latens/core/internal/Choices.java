package org.latens.core.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Enum constants as users write them: in any case, with hyphens for underscores. */
public final class Choices {
  private Choices() {}

  public static <E> E named(Class<E> type, String text) {
    return type.getEnumConstants()[
        Names.require(spell(type.getSimpleName()), spell(text), names(type))];
  }

  public static List<String> names(Class<?> type) {
    return Arrays.stream(type.getEnumConstants()).map(c -> spell(((Enum<?>) c).name())).toList();
  }

  private static String spell(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
