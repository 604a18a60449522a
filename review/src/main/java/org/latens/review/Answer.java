package org.latens.review;

import java.util.Locale;
import org.latens.core.InputException;

/** What is said of one tag. NONE is an empty cell or, as a change, a withdrawal. */
enum Answer {
  YES("yes"),
  NO("no"),
  NONE("withdrawn");

  private final String word;

  Answer(String word) {
    this.word = word;
  }

  static Answer of(boolean isTrue) {
    return isTrue ? YES : NO;
  }

  /** The verdict in a table's cell, whatever its letter case and surrounding spaces. */
  static Answer parse(String cell) {
    return switch (cell.strip().toLowerCase(Locale.ROOT)) {
      case "", "na", "nan", "withdrawn" -> NONE;
      case "yes", "y", "true", "1", "1.0" -> YES;
      case "no", "n", "false", "0", "0.0" -> NO;
      default ->
          throw new InputException("the verdict is \"" + cell + "\"; write yes, no or nothing");
    };
  }

  String word() {
    return word;
  }
}
