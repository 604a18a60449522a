package org.latens.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.latens.core.internal.Names;

/** Enum constants as users write them: in any case, with hyphens for underscores. */
final class Choices {
  private Choices() {}

  static <E extends Enum<E>> E named(Class<E> type, String text) {
    E[] constants = type.getEnumConstants();
    List<String> names = Arrays.stream(constants).map(Enum::name).map(Choices::spell).toList();
    return constants[Names.require("choice", spell(text), names)];
  }

  private static String spell(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
