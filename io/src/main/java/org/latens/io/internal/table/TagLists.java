package org.latens.io.internal.table;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Several tags in one cell: between separators, or as a list printed by Python, JSON or R. */
public final class TagLists {
  private static final Pattern SPECIAL = Pattern.compile("[;|,\\n\\[{]|c\\(");

  private TagLists() {}

  /** Whether a name could be taken for several, and so must be written in a bracketed list. */
  public static boolean needsBrackets(String name) {
    return SPECIAL.matcher(name).find();
  }

  /** A JSON list. */
  public static String bracketed(List<String> tags) {
    return tags.stream()
        .map(
            tag -> '"' + tag.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"')
        .collect(Collectors.joining(", ", "[", "]"));
  }

  /** The tags of a cell that is read without the rest of its column, as on a cluster. */
  public static List<String> parse(String cell, char separator) {
    return isBracketed(cell) ? items(cell) : split(cell, separator);
  }

  static boolean isBracketed(String cell) {
    return (cell.startsWith("[")
            && cell.endsWith("]")
            && (cell.indexOf(']') == cell.length() - 1 || cell.matches("(?s)\\[\\s*['\"].*")))
        || (cell.startsWith("{") && cell.endsWith("}"))
        || (cell.startsWith("c(") && cell.endsWith(")"));
  }

  static List<String> split(String cell, char separator) {
    List<String> tags = new ArrayList<>();
    for (int start = 0; start < cell.length(); ) {
      int end = cell.indexOf(separator, start);
      end = end < 0 ? cell.length() : end;
      addTrimmed(tags, cell.substring(start, end));
      start = end + 1;
    }
    return tags;
  }

  /** The items of ['a', 'b'], ["a" "b"], [a, b], {a,b} or c("a", "b"). */
  static List<String> items(String cell) {
    List<String> tags = new ArrayList<>();
    int end = cell.length() - 1;
    int at = cell.startsWith("c(") ? 2 : 1;
    while (at < end) {
      char c = cell.charAt(at);
      if (c == '"' || c == '\'') {
        at = quoted(cell, at, tags);
      } else if (c == ',' || Cells.isSpace(c)) {
        at++;
      } else {
        int comma = cell.indexOf(',', at);
        addTrimmed(tags, cell.substring(at, comma < 0 ? end : comma));
        at = comma < 0 ? end : comma;
      }
    }
    return tags;
  }

  private static int quoted(String cell, int open, List<String> tags) {
    StringBuilder tag = new StringBuilder();
    int at = open + 1;
    for (; at < cell.length() - 1 && cell.charAt(at) != cell.charAt(open); at++) {
      char c = cell.charAt(at);
      if (c != '\\') {
        tag.append(c);
      } else if (cell.substring(at, Math.min(at + 6, cell.length())).matches(".u\\p{XDigit}{4}")) {
        tag.append((char) Integer.parseInt(cell, at + 2, at + 6, 16));
        at += 5;
      } else {
        tag.append(cell.charAt(++at) == 'n' ? '\n' : cell.charAt(at));
      }
    }
    addTrimmed(tags, tag.toString());
    return at + 1;
  }

  private static void addTrimmed(List<String> tags, String tag) {
    int start = 0;
    int end = tag.length();
    while (start < end && Cells.isSpace(tag.charAt(start))) {
      start++;
    }
    while (start < end && Cells.isSpace(tag.charAt(end - 1))) {
      end--;
    }
    if (start < end) {
      tags.add(tag.substring(start, end));
    }
  }
}
