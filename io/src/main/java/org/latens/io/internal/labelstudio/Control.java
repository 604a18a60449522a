package org.latens.io.internal.labelstudio;

import static org.latens.io.internal.labelstudio.Values.list;
import static org.latens.io.internal.labelstudio.Values.object;
import static org.latens.io.internal.labelstudio.Values.text;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.Words;

/**
 * A Choices or Taxonomy element of a project's labelling interface.
 *
 * @param target the name of the element that shows the data
 * @param type {@code choices} or {@code taxonomy}
 */
record Control(String name, String target, String type) {
  static final String CHOICES = "choices";
  static final String TAXONOMY = "taxonomy";

  /**
   * The control of one item of an annotation's result; null unless it classifies the whole task.
   */
  static @Nullable Control of(Map<String, @Nullable Object> item) {
    Map<String, @Nullable Object> value = object(item.get("value"));
    String type = typeOf(value);
    boolean ofRegion = List.of("start", "x", "points", "rle").stream().anyMatch(value::containsKey);
    return ofRegion || !value.containsKey(type)
        ? null
        : new Control(text(item.get("from_name")), text(item.get("to_name")), type);
  }

  static String typeOf(@Nullable Object value) {
    Object first = list(value).isEmpty() ? value : list(value).get(0);
    return object(first).containsKey(TAXONOMY) ? TAXONOMY : CHOICES;
  }

  /** What a value has chosen: texts, or paths of texts. JSON-MIN gives a lone choice bare. */
  static List<Object> chosen(@Nullable Object value) {
    if (value instanceof List<?> values) {
      return values.stream().flatMap(one -> chosen(one).stream()).toList();
    }
    List<?> items =
        value instanceof Map ? list(object(value).get(typeOf(value))) : List.of(text(value));
    return items.stream().filter(item -> !label(item).isEmpty()).map(Object.class::cast).toList();
  }

  /** A path is spelt as Label Studio shows it. */
  static String label(@Nullable Object choice) {
    return choice instanceof List<?> path
        ? path.stream().map(Control::label).collect(Collectors.joining(" / "))
        : Words.composed(text(choice).strip());
  }
}
