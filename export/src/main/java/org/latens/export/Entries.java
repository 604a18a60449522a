package org.latens.export;

import java.util.List;
import java.util.Map;

/** Reads a summary's nested maps. An absent entry is empty, 0 or false. */
record Entries(Map<?, ?> map) {
  boolean has(String key) {
    return map.containsKey(key);
  }

  Entries part(String key) {
    return new Entries(map.get(key) instanceof Map<?, ?> part ? part : Map.of());
  }

  String text(String key) {
    return has(key) ? String.valueOf(map.get(key)) : "";
  }

  List<String> texts(String key) {
    return map.get(key) instanceof List<?> list
        ? list.stream().map(String::valueOf).toList()
        : List.of();
  }

  double number(String key) {
    return map.get(key) instanceof Number number ? number.doubleValue() : 0;
  }

  long count(String key) {
    return (long) number(key);
  }

  boolean is(String key, Object value) {
    return value.equals(map.get(key));
  }
}
