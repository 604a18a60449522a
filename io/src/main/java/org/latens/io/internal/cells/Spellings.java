package org.latens.io.internal.cells;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.latens.io.internal.Numbers;

/** How people and programs write missing values, yes and no, numbers and dates. */
public final class Spellings {
  private static final Set<String> MISSING =
      Set.of(
          "", "na", "n/a", "n.a.", "nan", "-nan", "null", "<na>", "#n/a", "#na", "#nv", "?", "\\n",
          "nat", "(null)", "(blank)");

  /** Among categories, these could be real values. */
  private static final Set<String> MISSING_AMONG_NUMBERS =
      Set.of(
          "none",
          "nil",
          "missing",
          "unknown",
          "undefined",
          "-",
          "--",
          "---",
          "\u2013",
          "\u2014",
          ".",
          "..",
          "...",
          "nd",
          "n.d.",
          "n/d",
          "n.a",
          "k.a.",
          "#div/0!",
          "#value!",
          "#num!",
          "#ref!",
          "#name?",
          "#null!");

  private static final Set<String> YES =
      Set.of(
          "yes",
          "y",
          "true",
          "t",
          "on",
          "ja",
          "oui",
          "si",
          "s\u00ed",
          "s\u00ec",
          "sim",
          "wahr",
          "vrai",
          "verdadero",
          "vero",
          "waar",
          "\u2713",
          "\u2714");
  private static final Set<String> NO =
      Set.of(
          "no",
          "n",
          "false",
          "f",
          "off",
          "nein",
          "non",
          "nee",
          "n\u00e3o",
          "falsch",
          "faux",
          "falso",
          "onwaar",
          "\u2717",
          "\u2718");
  private static final Pattern INFINITE = Pattern.compile("(?i)[-+]?(inf|infinity|\u221e)");

  private static final Pattern DECORATED =
      Pattern.compile(
          "(?<open>\\()?(?<sign>[-+])?(?:(?:\\p{Sc}|USD|EUR|GBP|CHF)\\h?)?(?<late>-)?"
              + "(?<digits>[\\d.,](?:[\\d.,'\u2019]|\\h(?=\\d))*+(?:[eE][-+]?\\d+)?)"
              + "\\h?(?:(?<percent>%)|\\p{Sc}|USD|EUR|GBP|CHF)?(?<trailing>-)?(?<close>\\))?");

  /** Groups of three, or the Indian groups of two before the last. */
  private static final Pattern GROUPED =
      Pattern.compile("[1-9]\\d{0,2}([.,'\u2019\\h])(?:\\d{3}(?:\\1\\d{3})*|(?:\\d\\d\\1)+\\d{3})");

  private static final String MONTH =
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
  private static final String TIME =
      "\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[-+]\\d\\d:?(?:\\d\\d)?))?";
  private static final String DAY =
      String.join(
          "|",
          "\\d{4}([-/.])\\d\\d?\\1\\d\\d?",
          "\\d\\d?([-/.]) ?\\d\\d?\\2 ?(?:\\d{4}|\\d\\d)",
          "(?:19|20)\\d\\d(?:[-/](?:0[1-9]|1[0-2])|[- ]?(?:q[1-4]|w\\d\\d))",
          "\\d\\d?/(?:19|20)\\d\\d",
          "\\d\\d?(?:st|nd|rd|th|\\.)?[- /]?" + MONTH + "(?:,?[- /]?\\d{2,4})?",
          MONTH + "[- ](?:\\d\\d?(?:st|nd|rd|th)?,? )?\\d{2,4}");
  private static final Pattern DATE =
      Pattern.compile(
          "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:"
              + DAY
              + ")(?:(?:t|,? )"
              + TIME
              + ")?|\\d{3,6}:\\d\\d:\\d\\d|"
              + TIME);

  /** No number or date is longer, which spares the patterns from long texts. */
  private static final int LONGEST = 64;

  private Spellings() {}

  public static boolean isMissing(String text) {
    return MISSING.contains(lower(text));
  }

  public static boolean isMissingAmongNumbers(String text) {
    return isMissing(text) || MISSING_AMONG_NUMBERS.contains(lower(text));
  }

  /** 1 for a word that means yes, 0 for no, else NaN. */
  public static double yesOrNo(String text) {
    if (YES.contains(lower(text))) {
      return 1;
    }
    return NO.contains(lower(text)) ? 0 : Double.NaN;
  }

  public static boolean isInfinite(String text) {
    return INFINITE.matcher(text).matches();
  }

  public static boolean isDate(String text) {
    return text.length() <= LONGEST && DATE.matcher(text).matches();
  }

  public static boolean isPlainNumber(Cells row, int cell) {
    return !Double.isNaN(row.number(cell, '.')) || !Double.isNaN(row.number(cell, ','));
  }

  /** The number with either decimal mark, or NaN. */
  public static double anyNumber(String text) {
    double value = number(text, '.');
    return Double.isNaN(value) ? number(text, ',') : value;
  }

  /** A number as a spreadsheet shows it: 1,234.5 or 12% or $3 or (4.20). NaN if it is none. */
  public static double number(String text, char mark) {
    double plain = Numbers.parse(text, mark);
    if (!Double.isNaN(plain) || text.length() > LONGEST) {
      return plain;
    }
    // An apostrophe is how a spreadsheet marks a number that is kept as text.
    String bare = text.startsWith("'") ? text.substring(1) : text;
    Matcher parts = DECORATED.matcher(bare.replace('\u2212', '-').replace('\u2013', '-'));
    if (!parts.matches() || (parts.group("open") == null) != (parts.group("close") == null)) {
      return Double.NaN;
    }
    String digits = ungrouped(parts.group("digits"), mark);
    double size = Numbers.parse(parts.group("percent") == null ? digits : digits + "e-2", mark);
    boolean negative =
        parts.group("open") != null
            || "-".equals(parts.group("sign"))
            || parts.group("late") != null
            || parts.group("trailing") != null;
    return negative ? -size : size;
  }

  private static String ungrouped(String digits, char mark) {
    int end = digits.indexOf(mark) < 0 ? digits.length() : digits.indexOf(mark);
    Matcher grouped = GROUPED.matcher(digits.substring(0, end));
    return grouped.matches()
        ? grouped.group().replace(grouped.group(1), "") + digits.substring(end)
        : digits;
  }

  private static String lower(String text) {
    return text.length() > LONGEST ? text : text.toLowerCase(Locale.ROOT);
  }

  /** A flag, spelt to go with the opposite flag of its column. */
  public static String flag(boolean set, String opposite) {
    return opposite.matches("(?i)true|false") ? String.valueOf(set) : set ? "1" : "0";
  }
}
