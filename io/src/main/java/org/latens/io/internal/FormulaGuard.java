package org.latens.io.internal;

import java.util.regex.Pattern;

/**
 * The apostrophe that keeps a spreadsheet from running text as a formula. Text that already has
 * apostrophes before such a start gets one more, so that removing one is exact.
 */
public final class FormulaGuard {
  private static final Pattern NUMBER = Pattern.compile("[-+][\\d.,]*+([eE][-+]?\\d++)?%?");

  private static final Pattern AMOUNT = Pattern.compile("-(\\p{Sc}[\\d.,]++|[\\d.,]++\\h?\\p{Sc})");

  private FormulaGuard() {}

  public static String protect(String text) {
    return isFormula(text) ? "'" + text : text;
  }

  public static String restore(String cell) {
    return cell.startsWith("'") && isFormula(cell) ? cell.substring(1) : cell;
  }

  /** Whether a spreadsheet set to another separator would start a new cell, perhaps a formula. */
  static boolean needsQuotes(String cell) {
    char before = ' ';
    for (int k = 0; k < cell.length(); before = cell.charAt(k++)) {
      if (cell.charAt(k) < ' ' || ((before == ';' || before == ',') && isTrigger(cell.charAt(k)))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isTrigger(char c) {
    return c == '=' || c == '+' || c == '-' || c == '@' || c == '\t' || c == '\r';
  }

  private static boolean isFormula(String text) {
    int start = 0;
    while (start < text.length() && (text.charAt(start) == '\'' || text.charAt(start) == ' ')) {
      start++;
    }
    return start < text.length()
        && isTrigger(text.charAt(start))
        // Far quicker than the pattern, for the commonest case.
        && Double.isNaN(Numbers.parse(text, '.'))
        && !NUMBER.matcher(text).region(start, text.length()).matches()
        && !AMOUNT.matcher(text).matches();
  }
}
