package org.latens.io.internal.records;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.Numbers;
import org.latens.io.internal.cells.Cells;
import org.latens.io.internal.records.JsonValues.Numeral;

/** The codes of a Hugging Face ClassLabel as its names, and back. -1 is no class. */
final class ClassNames {
  private static final Numeral NONE = new Numeral("-1");

  private final List<String> path;
  private final List<String> names;
  private final Map<String, Numeral> codes = new HashMap<>();

  ClassNames(List<String> path, List<String> names) {
    this.path = path;
    this.names = names;
    for (int code = 0; code < names.size(); code++) {
      codes.putIfAbsent(Cells.read(names.get(code)), new Numeral(String.valueOf(code)));
    }
  }

  void decode(Map<String, @Nullable Object> record) {
    record.computeIfPresent(path.get(0), (key, value) -> mapped(value, 1, this::name));
  }

  /** A field's new value with codes, if the classes are in that field. */
  @Nullable Object encoded(List<String> field, @Nullable Object value) {
    boolean inside = field.size() <= path.size() && path.subList(0, field.size()).equals(field);
    return inside ? mapped(value, field.size(), this::code) : value;
  }

  private @Nullable Object name(@Nullable Object value) {
    int code = value instanceof Numeral number ? Numbers.index(number.text()) : -1;
    return NONE.equals(value) ? null : code >= 0 && code < names.size() ? names.get(code) : value;
  }

  private Object code(@Nullable Object value) {
    if (value == null) {
      return NONE;
    }
    Numeral code = codes.get(Cells.read(JsonValues.text(value)));
    return code == null ? value : code;
  }

  private @Nullable Object mapped(
      @Nullable Object value, int depth, Function<@Nullable Object, @Nullable Object> change) {
    if (value instanceof List<?> items) {
      List<@Nullable Object> changed = new ArrayList<>();
      items.forEach(item -> changed.add(mapped(item, depth, change)));
      return changed;
    }
    if (depth < path.size() && value instanceof Map<?, ?> object) {
      Map<String, @Nullable Object> changed = new LinkedHashMap<>(JsonValues.fields(object));
      changed.put(path.get(depth), mapped(object.get(path.get(depth)), depth + 1, change));
      return changed;
    }
    return depth == path.size() ? change.apply(value) : value;
  }
}
