package org.latens.io.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.latens.core.InputException;
import org.latens.core.Message;
import org.latens.core.internal.Names;

/** Finds the columns that an option or a model names. Case matters only where it has to. */
public final class ColumnNames {
  private static final Pattern ID =
      Pattern.compile(
          "(?s)(?i:(.*[^a-z])?(id|uuid|guid|identifier)|id[-_. ].*|(sample|subject|patient|user|row|item)id)|.*[a-z]I[dD]");

  private final Function<Message, InputException> error;
  private final List<String> names;
  private final int mostCommas;
  private final Map<String, List<Integer>> byLowerCase = new HashMap<>();

  public ColumnNames(Source source, List<String> names) {
    this(source::error, names);
  }

  public ColumnNames(Function<Message, InputException> error, List<String> names) {
    this.error = error;
    this.names = names;
    this.mostCommas =
        names.stream()
            .mapToInt(name -> (int) name.chars().filter(c -> c == ',').count())
            .max()
            .orElse(0);
    for (int column = 0; column < names.size(); column++) {
      byLowerCase.computeIfAbsent(lower(names.get(column)), name -> new ArrayList<>(1)).add(column);
    }
  }

  /** Whether a column of this name holds ids. */
  public static boolean isId(String name) {
    return ID.matcher(name).matches();
  }

  public List<String> all() {
    return names;
  }

  public String get(int column) {
    return names.get(column);
  }

  public List<String> get(List<Integer> columns) {
    return columns.stream().map(names::get).toList();
  }

  /** The column of that name, or -1. */
  public int find(String name) {
    List<Integer> found = named(name);
    requireDistinct(found);
    return found.size() == 1 ? found.get(0) : -1;
  }

  public int require(Message option, String name) {
    int column = find(name);
    if (column < 0) {
      throw error.apply(absent(option, name));
    }
    return column;
  }

  /** The columns that match names or patterns, each of which must match one. */
  public List<Integer> require(Message option, List<String> patterns) {
    for (String pattern : rejoined(patterns)) {
      if (matching(List.of(pattern)).isEmpty()) {
        throw error.apply(absent(option, pattern));
      }
    }
    return matching(patterns);
  }

  /** The columns that match names or patterns, in the order of the patterns. */
  public List<Integer> matching(List<String> patterns) {
    Set<Integer> columns = new LinkedHashSet<>();
    for (String pattern : rejoined(patterns)) {
      List<Integer> found = named(pattern);
      if (found.isEmpty() && (pattern.contains("*") || pattern.contains("?"))) {
        found = where(column -> Names.matches(pattern, names.get(column)));
        if (found.isEmpty()) {
          found = where(column -> Names.matches(lower(pattern), lower(names.get(column))));
        }
      }
      columns.addAll(found);
    }
    return List.copyOf(columns);
  }

  public List<Integer> where(IntPredicate test) {
    return IntStream.range(0, names.size()).filter(test).boxed().toList();
  }

  /** The columns of a model's features, in its order. */
  public int[] locate(List<String> features) {
    List<String> absent = features.stream().filter(name -> find(name) < 0).toList();
    if (!absent.isEmpty()) {
      throw error.apply(
          Message.of(
              "the model needs the %s, but the file has %s; %s",
              Words.columns(absent),
              Words.quote(names),
              Message.of(
                  absent.contains("embedding[1]") ? "pass `embeddings`" : "add or rename them")));
    }
    return features.stream().mapToInt(this::find).toArray();
  }

  public void requireDistinct(List<Integer> columns) {
    Map<String, Integer> seen = new HashMap<>();
    for (int column : columns) {
      Integer earlier = seen.putIfAbsent(names.get(column), column);
      if (earlier != null) {
        throw error.apply(
            Message.of(
                "the name %s is used twice, for columns %s and %s; rename one",
                Words.quote(names.get(column)), earlier + 1, column + 1));
      }
    }
  }

  /** Puts together again a name that a list was split inside of, and takes off its quotes. */
  private List<String> rejoined(List<String> patterns) {
    List<String> whole = new ArrayList<>();
    for (int first = 0, end; first < patterns.size(); first = end) {
      end = Math.min(patterns.size(), first + 1 + mostCommas);
      while (end > first + 1 && named(String.join(",", patterns.subList(first, end))).isEmpty()) {
        end--;
      }
      String name = String.join(",", patterns.subList(first, end));
      whole.add(named(name).isEmpty() ? name.replaceFirst("(?s)^\"(.*)\"$", "$1") : name);
    }
    return whole;
  }

  private List<Integer> named(String name) {
    List<Integer> similar = byLowerCase.getOrDefault(lower(name), List.of());
    List<Integer> exact =
        similar.stream().filter(column -> names.get(column).equals(name)).toList();
    return exact.isEmpty() ? similar : exact;
  }

  private Message absent(Message option, String name) {
    return Message.of(
        "%s names %s, but no column matches; the columns are %s",
        option, Words.quote(name), Words.quote(names));
  }

  private static String lower(String name) {
    return Words.composed(name).strip().toLowerCase(Locale.ROOT);
  }
}
