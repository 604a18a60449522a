package org.latens.io.internal.records;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.records.JsonValues.Numeral;

/**
 * A sparse vector of Spark ML. Spark stores a vector as an object of type (0 if it is sparse),
 * size, indices and values, and prints it as (4,[0,2],[1.5,2.0]) or as a list.
 */
public record SparkVector(int size, List<Integer> indices, List<String> values) {
  private static final Set<String> FIELDS = Set.of("type", "size", "indices", "values");
  private static final Pattern PRINTED =
      Pattern.compile("\\((\\d{1,9}), ?\\[([\\d, ]*+)], ?\\[([^\\]]*+)]\\)");

  /** Also if it is only the shape of one. JSON leaves out what a dense vector lacks. */
  public static boolean isStoredAs(Map<?, ?> object) {
    return object.size() == FIELDS.size()
        ? object.keySet().equals(FIELDS)
        : object.size() == 2
            && new Numeral("1").equals(object.get("type"))
            && object.get("values") instanceof List;
  }

  public static String print(Map<?, ?> stored) {
    String values = JsonValues.print(stored.get("values"));
    return stored.get("indices") == null
        ? values
        : "(%s,%s,%s)"
            .formatted(
                JsonValues.print(stored.get("size")),
                JsonValues.print(stored.get("indices")),
                values);
  }

  /** Null unless the text is a sparse vector whose indices ascend within its size. */
  public static @Nullable SparkVector parse(String text) {
    Matcher parts = PRINTED.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    int size = Integer.parseInt(parts.group(1));
    List<Integer> indices = items(parts.group(2)).stream().map(Numbers::index).toList();
    List<String> values = items(parts.group(3));
    for (int k = 0; k < indices.size(); k++) {
      if (indices.get(k) <= (k == 0 ? -1 : indices.get(k - 1)) || indices.get(k) >= size) {
        return null;
      }
    }
    return indices.size() == values.size() ? new SparkVector(size, indices, values) : null;
  }

  private static List<String> items(String list) {
    return list.isEmpty() ? List.of() : List.of(list.split(", ?", -1));
  }
}
