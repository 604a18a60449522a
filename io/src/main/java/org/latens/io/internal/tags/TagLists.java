package org.latens.io.internal.tags;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.latens.core.InputException;
import org.latens.io.internal.Words;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.records.JsonValues;

/** Several tags in one cell: between separators, or as a list printed by Python, JSON or R. */
public final class TagLists {
  private static final Pattern SPECIAL =
      Pattern.compile("[;|,\\n\\[{]|c\\(|^\\(['\")]|^\\w+\\([\\[{)]");
  private static final Pattern WRAPPED =
      Pattern.compile(
          "(?s)(?:np\\.)?(?:array|tensor|list|(?:frozen)?set)\\(([\\[{].*?[\\]}])?(?:,\\s*dtype=[^)]*)?\\)");
  private static final Pattern SCALAR = Pattern.compile("np\\.\\w+\\(");
  private static final Pattern TUPLE =
      Pattern.compile("(?s)\\((['\"].*|np\\..*|\\d+,[\\d, ]*)?\\)");
  private static final Pattern OBJECT =
      Pattern.compile("(?s)\\[?\\s*+\\{\\s*+['\"][^'\"]*+['\"]\\s*+:");
  private static final Pattern CODE_POINT =
      Pattern.compile(
          "\\\\(?:x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|U(00(?:0\\p{XDigit}|10)\\p{XDigit}{4}))");

  /** Where labelling tools and trackers keep the tags in an object. */
  private static final List<String> KEYS = List.of("choices", "labels", "tags", "name", "label");

  private TagLists() {}

  /** Whether a name could be taken for several, and so must be written in a bracketed list. */
  public static boolean needsBrackets(String name) {
    return SPECIAL.matcher(name).find();
  }

  /** A JSON list. */
  public static String bracketed(List<String> tags) {
    return tags.stream().map(JsonValues::print).collect(Collectors.joining(", ", "[", "]"));
  }

  /** The tags of a cell that is read without the rest of its column, as on a cluster. */
  public static List<String> parse(String cell, char separator) {
    return isBracketed(cell) ? items(cell) : split(cell, separator);
  }

  public static boolean isBracketed(String cell) {
    if (cell.endsWith(")")) {
      return cell.startsWith("c(")
          || TUPLE.matcher(cell).matches()
          || WRAPPED.matcher(cell).matches();
    }
    return (cell.startsWith("{") && cell.endsWith("}"))
        || (cell.startsWith("[")
            && cell.endsWith("]")
            && (cell.indexOf(']') == cell.length() - 1
                || cell.matches("(?s)\\[\\s*(['\"{]|np\\.).*")));
  }

  static boolean isObject(String cell) {
    return OBJECT.matcher(cell).lookingAt();
  }

  /** A comma separates nothing inside parentheses, or inside quotes around a whole name. */
  public static List<String> split(String cell, char separator) {
    List<String> tags = new ArrayList<>();
    int lastClose = cell.lastIndexOf(')');
    for (int start = 0, end = 0; start < cell.length(); start = ++end) {
      int open = cell.startsWith(" \"", start) ? start + 1 : start;
      int close = separator == ',' && cell.charAt(open) == '"' ? cell.indexOf('"', open + 1) : -1;
      if (close > 0 && (close + 1 == cell.length() || cell.charAt(close + 1) == ',')) {
        addTrimmed(tags, cell.substring(open + 1, close));
        end = close + 1;
        continue;
      }
      for (; end < cell.length() && cell.charAt(end) != separator; end++) {
        if (separator == ',' && cell.charAt(end) == '(' && end < lastClose) {
          end = cell.indexOf(')', end);
        }
      }
      addTrimmed(tags, cell.substring(start, end));
    }
    return tags;
  }

  /** The items of ['a', 'b'], ["a" "b"], [1 2], ('a',), {a,b}, c("a") or {"choices": ["a"]}. */
  static List<String> items(String cell) {
    List<String> tags = new ArrayList<>();
    if (isObject(cell)) {
      gather(Objects.requireNonNullElse(JsonValues.parse(cell), Map.of()), tags);
      return tags;
    }
    Matcher wrapped = WRAPPED.matcher(cell);
    String list = wrapped.matches() ? Objects.requireNonNullElse(wrapped.group(1), "[]") : cell;
    String inner = list.substring(list.startsWith("c(") ? 2 : 1, list.length() - 1);
    String ends = inner.matches("[-\\d.\\s]*+") ? ", \n" : ",";
    Matcher scalar = SCALAR.matcher(inner);
    boolean inScalar = false;
    for (int at = 0; at < inner.length(); ) {
      char c = inner.charAt(at);
      if (c == '"' || c == '\'') {
        at = quoted(inner, at, tags);
      } else if (c == ',' || Cells.isSpace(c) || (c == ')' && inScalar)) {
        at++;
      } else if (c == 'n' && scalar.region(at, inner.length()).lookingAt()) {
        inScalar = true;
        at = scalar.end();
      } else {
        int start = at;
        while (at < inner.length() && (inScalar ? ")" : ends).indexOf(inner.charAt(at)) < 0) {
          at++;
        }
        String bare = inner.substring(start, at);
        addTrimmed(tags, bare.equals("null") || bare.equals("nan") ? "" : bare);
      }
    }
    return tags;
  }

  /** A list of these tags, printed as {@code example} is. */
  public static String like(String example, List<String> tags) {
    if (isObject(example)) {
      return JsonValues.print(replaced(JsonValues.parse(example), tags));
    }
    if (!example.matches("(?s).*['\"].*")
        && tags.stream().allMatch(tag -> tag.matches("-?(0|[1-9]\\d*)(\\.\\d+)?"))) {
      return tags.toString();
    }
    boolean python =
        example.matches("(?s)[^\"]*?'.*")
            && tags.stream().noneMatch(tag -> tag.matches("(?s).*['\\\\\\n].*"));
    return python ? tags.stream().map(tag -> "'" + tag + "'").toList().toString() : bracketed(tags);
  }

  private static void gather(@Nullable Object value, List<String> tags) {
    if (value instanceof List<?> items) {
      items.forEach(item -> gather(item, tags));
    } else if (value instanceof Map<?, ?> object) {
      gather(object.get(key(object)), tags);
    } else if (value != null) {
      addTrimmed(tags, JsonValues.text(value));
    }
  }

  /**
   * A value of the same shape with other tags. Items that hold a tag which stays are kept whole.
   */
  private static @Nullable Object replaced(@Nullable Object value, List<String> tags) {
    if (value instanceof Map<?, ?> object) {
      Map<String, @Nullable Object> copy = new LinkedHashMap<>(JsonValues.fields(object));
      copy.put(key(object), replaced(object.get(key(object)), tags));
      return copy;
    }
    if (!(value instanceof List<?> items)) {
      return tags.size() > 1 ? tags : tags.isEmpty() ? null : tags.get(0);
    }
    List<@Nullable Object> kept = new ArrayList<>();
    List<String> rest = new ArrayList<>(tags);
    for (Object item : items) {
      List<String> own = new ArrayList<>();
      gather(item, own);
      boolean changed = own.retainAll(tags);
      if (!own.isEmpty()) {
        kept.add(changed ? replaced(item, own) : item);
        rest.removeAll(own);
      }
    }
    for (String tag : rest) {
      boolean objects = !items.isEmpty() && items.get(0) instanceof Map;
      kept.add(objects ? Map.of(key((Map<?, ?>) items.get(0)), tag) : tag);
    }
    return kept;
  }

  private static String key(Map<?, ?> object) {
    return KEYS.stream()
        .filter(object::containsKey)
        .findFirst()
        .orElseThrow(
            () ->
                InputException.of(
                    "an object of tags must have one of the keys %s; save the tags as a list, or name its 0/1 fields with `labelColumns`",
                    Words.quote(KEYS)));
  }

  private static int quoted(String list, int open, List<String> tags) {
    StringBuilder tag = new StringBuilder();
    Matcher code = CODE_POINT.matcher(list);
    int at = open + 1;
    for (; at < list.length() && list.charAt(at) != list.charAt(open); at++) {
      if (list.charAt(at) != '\\' || at + 1 == list.length()) {
        tag.append(list.charAt(at));
      } else if (code.region(at, list.length()).lookingAt()) {
        tag.appendCodePoint(Integer.parseInt(code.group().substring(2), 16));
        at = code.end() - 1;
      } else {
        int control = "nrtbf".indexOf(list.charAt(++at));
        tag.append(control < 0 ? list.charAt(at) : "\n\r\t\b\f".charAt(control));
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
      tags.add(Words.composed(tag.substring(start, end)));
    }
  }

  /** Tags in one cell, so that they can be read again whatever their names hold. */
  public static String inOneCell(List<String> tags) {
    return tags.stream().anyMatch(TagLists::needsBrackets)
        ? bracketed(tags)
        : String.join(";", tags);
  }
}
