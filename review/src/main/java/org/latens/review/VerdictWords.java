package org.latens.review;

import java.util.Locale;
import java.util.Optional;
import org.latens.core.InputException;

/** The words that count as a verdict in a table's cell. */
public final class VerdictWords {
  private VerdictWords() {}

  /**
   * True for yes, y, true or 1; false for no, n, false or 0; empty for nothing, NA, NaN or
   * withdrawn. Letter case and surrounding spaces do not matter. Anything else is an
   * InputException.
   */
  public static Optional<Boolean> parse(String cell) {
    return switch (cell.strip().toLowerCase(Locale.ROOT)) {
      case "", "na", "nan", "withdrawn" -> Optional.empty();
      case "yes", "y", "true", "1", "1.0" -> Optional.of(true);
      case "no", "n", "false", "0", "0.0" -> Optional.of(false);
      default ->
          throw new InputException("the verdict is \"" + cell + "\"; write yes, no or nothing");
    };
  }
}
