package org.latens.spark.internal;

import java.util.List;
import java.util.Locale;
import org.latens.core.internal.Names;

/** Reads the names of choices as the command line does. */
public final class Spelling {
  private Spelling() {}

  /** The constant of that name, in any case and with hyphens for underscores. */
  public static <E extends Enum<E>> E constant(Class<E> type, String text) {
    List<E> choices = List.of(type.getEnumConstants());
    List<String> names = choices.stream().map(choice -> plain(choice.name())).toList();
    return choices.get(Names.require(plain(type.getSimpleName()), plain(text), names));
  }

  private static String plain(String name) {
    return name.replace('_', '-').toLowerCase(Locale.ROOT);
  }
}
