package org.latens.export;

import java.util.LinkedHashMap;
import java.util.Map;

/** Builds a JSON object whose fields keep their order, which {@code Map.of} would not. */
final class Fields {
  private final Map<String, Object> fields = new LinkedHashMap<>();

  Fields put(String name, Object value) {
    fields.put(name, value);
    return this;
  }

  Map<String, Object> toMap() {
    return fields;
  }
}
