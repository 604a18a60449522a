package org.latens.review;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.latens.core.InputException;
import org.latens.io.internal.sheet.TextRecord;

/**
 * Undoes what a spreadsheet does to ids or labels that look like numbers: it saves 00176 as 176 and
 * 401.10 as 401.1.
 */
final class Respelling {
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d{1,30}(\\.\\d{1,30})?");

  private static final Pattern SHORTENED = Pattern.compile("\\d([.,]\\d+)?E\\+\\d\\d");

  private final Map<String, List<String>> namesByNumber = new HashMap<>();

  /** For the data's ids, or its labels. */
  Respelling(List<String> names) {
    names.stream()
        .filter(name -> NUMBER.matcher(name).matches())
        .forEach(
            name -> namesByNumber.computeIfAbsent(saved(name), k -> new ArrayList<>()).add(name));
  }

  /** Whether a cell has zeros that a spreadsheet would have removed. */
  static boolean hasSpareZeros(String cell) {
    return !saved(cell).equals(cell);
  }

  /**
   * For a line whose id is no row's. What a spreadsheet makes of a long number cannot be undone.
   */
  static void requireUnshortened(TextRecord line) {
    if (SHORTENED.matcher(line.get("id")).matches()) {
      throw InputException.of(
          "%s: a spreadsheet has shortened the ids, as in %s, so nothing was taken from this table. Import its column id as text, and give the verdicts there; or delete it, and a run writes a new one",
          line.place(), line.get("id"));
    }
  }

  /** The names that a cell may have been; the cell itself if it is no other's. */
  List<String> meanings(String cell) {
    return namesByNumber.getOrDefault(cell, List.of(cell));
  }

  private static String saved(String text) {
    return NUMBER.matcher(text).matches()
        ? new BigDecimal(text).stripTrailingZeros().toPlainString()
        : text;
  }
}
