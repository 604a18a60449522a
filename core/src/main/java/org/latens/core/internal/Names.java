package org.latens.core.internal;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.latens.core.InputException;
import org.latens.core.Message;

/** Lists of names: making, checking and quoting them. */
public final class Names {
  private static final int MOST_QUOTED = 8;

  private Names() {}

  /** prefix + first, prefix + (first + 1) and so on, without storing them. */
  public static List<String> numbered(String prefix, long first, int count) {
    return new Numbered(prefix, first, count);
  }

  /** An immutable copy, or an error that gives a repeated name and both its positions. */
  public static List<String> distinct(String kind, List<String> names) {
    if (names instanceof Numbered) {
      return names;
    }
    Map<String, Integer> seen = new HashMap<>();
    for (String name : names) {
      int position = seen.size() + 1;
      Integer earlier = seen.putIfAbsent(name, position);
      if (earlier != null) {
        throw new InputException(
            "%s \"%s\" appears twice, at positions %d and %d; rename one"
                .formatted(kind, name, earlier, position));
      }
    }
    return List.copyOf(names);
  }

  /** Each of some distinct names' positions. */
  public static Map<String, Integer> positions(List<String> names) {
    Map<String, Integer> positions = new HashMap<>();
    names.forEach(name -> positions.put(name, positions.size()));
    return positions;
  }

  /** Tells whether a name is in the list, without spelling out a list of numbered ones. */
  public static Predicate<String> membership(List<String> names) {
    return names instanceof Numbered numbered ? numbered::holds : new HashSet<>(names)::contains;
  }

  /** The position of a name, or an error that lists the names there are. */
  public static int require(String kind, String name, List<String> names) {
    return require(Message.plain(kind), name, names);
  }

  public static int require(Message kind, String name, List<String> names) {
    int position = names.indexOf(name);
    if (position < 0) {
      throw InputException.of(
          "there is no %s \"%s\"; the choices are %s", kind, name, quote(names));
    }
    return position;
  }

  /** Matches * and ?, going back only to the last star, so that no pattern takes long. */
  public static boolean matches(String pattern, String name) {
    int p = 0;
    int n = 0;
    int star = -1;
    int resume = 0;
    while (n < name.length()) {
      if (p < pattern.length() && pattern.charAt(p) == '*') {
        star = p++;
        resume = n;
      } else if (p < pattern.length()
          && (pattern.charAt(p) == '?' || pattern.charAt(p) == name.charAt(n))) {
        p++;
        n++;
      } else if (star >= 0) {
        p = star + 1;
        n = ++resume;
      } else {
        return false;
      }
    }
    return pattern.substring(p).chars().allMatch(c -> c == '*');
  }

  /** The first few names in quotes, for a message. */
  public static String quote(List<String> names) {
    String first =
        names.stream()
            .limit(MOST_QUOTED)
            .map(name -> '"' + name + '"')
            .collect(Collectors.joining(", "));
    int others = names.size() - MOST_QUOTED;
    return others > 0 ? first + " and " + others + " more" : first;
  }

  /** A list of prefix + first, prefix + (first + 1) and so on, which takes no room. */
  public static final class Numbered extends AbstractList<String> implements RandomAccess {
    private final String prefix;
    private final long first;
    private final int count;

    Numbered(String prefix, long first, int count) {
      this.prefix = prefix;
      this.first = first;
      this.count = count;
    }

    public String prefix() {
      return prefix;
    }

    public long first() {
      return first;
    }

    boolean holds(String name) {
      String digits = name.startsWith(prefix) ? name.substring(prefix.length()) : "";
      long index = digits.matches("0|[1-9]\\d{0,17}") ? Long.parseLong(digits) - first : -1;
      return index >= 0 && index < count;
    }

    @Override
    public String get(int index) {
      return prefix + (first + Objects.checkIndex(index, count));
    }

    @Override
    public int size() {
      return count;
    }
  }
}
