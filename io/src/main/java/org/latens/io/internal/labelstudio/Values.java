package org.latens.io.internal.labelstudio;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.records.JsonValues;

/** JSON values in the shape that is expected of them; any other counts as empty. */
final class Values {
  private Values() {}

  static Map<String, @Nullable Object> object(@Nullable Object value) {
    return JsonValues.fields(value instanceof Map<?, ?> fields ? fields : Map.of());
  }

  static List<?> list(@Nullable Object value) {
    return value instanceof List<?> items ? items : List.of();
  }

  static String text(@Nullable Object value) {
    if (value instanceof JsonValues.Numeral number) {
      return number.text();
    }
    return value instanceof String text ? text : "";
  }

  static boolean isTrue(@Nullable Object value) {
    return value instanceof Boolean yes && yes;
  }
}
