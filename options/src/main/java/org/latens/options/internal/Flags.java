package org.latens.options.internal;

import static java.util.Map.entry;

import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the settings that a library's message names into the flags that set them. */
public final class Flags {
  /** Users' text, which messages put in double quotes, or else a setting in backticks. */
  private static final Pattern MENTION =
      Pattern.compile("\"[^\"]*\"|(?<![^\\s(])`([a-z][A-Za-z]*)`");

  /** The flags that are not their setting's name with hyphens. */
  private static final Map<String, String> IRREGULAR =
      Map.ofEntries(
          entry("annotatorColumn", "annotator"),
          entry("candidateVariable", "mat-candidates"),
          entry("categoryColumns", "categories"),
          entry("decimalMark", "decimal"),
          entry("excluded", "exclude"),
          entry("featureVariable", "mat-features"),
          entry("groupColumn", "group"),
          entry("idColumn", "id"),
          entry("kept", "keep"),
          entry("labelColumns", "labels"),
          entry("labelLayout", "mat-labels-in"),
          entry("missingValues", "missing"),
          entry("orders", "types"),
          entry("pathLength", "path"),
          entry("selection", "select"),
          entry("tagColumn", "tags"),
          entry("textColumns", "text"),
          entry("transposed", "transpose"),
          entry("truthVariable", "mat-truth"));

  private Flags() {}

  /** "Raise `topLabels`" becomes "Raise --top-labels". */
  public static String spell(String message) {
    return MENTION.matcher(message).replaceAll(found -> Matcher.quoteReplacement(flag(found)));
  }

  private static String flag(MatchResult found) {
    String setting = found.group(1);
    if (setting == null) {
      return found.group();
    }
    String hyphenated = setting.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    return "--" + IRREGULAR.getOrDefault(setting, hyphenated);
  }
}
