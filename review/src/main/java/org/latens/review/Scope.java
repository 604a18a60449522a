package org.latens.review;

import java.util.Arrays;
import java.util.Locale;
import org.latens.core.internal.Names;

/** How much of a row has been checked. */
enum Scope {
  /** Some tags, or none. */
  TAGS,
  /** The whole row, which was chosen for a reason and so says nothing about the others. */
  ROW,
  /** The whole row, which was drawn at random. */
  AUDIT;

  static Scope parse(String word) {
    return values()[
        Names.require("scope", word, Arrays.stream(values()).map(Scope::word).toList())];
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
