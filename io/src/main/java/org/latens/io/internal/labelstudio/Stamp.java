package org.latens.io.internal.labelstudio;

import static org.latens.io.internal.labelstudio.Values.isTrue;
import static org.latens.io.internal.labelstudio.Values.list;
import static org.latens.io.internal.labelstudio.Values.object;
import static org.latens.io.internal.labelstudio.Values.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What marks a task as Latens's copy of a row. It travels in the task's data, which every form of
 * export keeps, while the task gets a new id. It is stored in users' projects, so it cannot change.
 *
 * @param row the row's fingerprint
 * @param project the one that the row came from; empty if its export did not say
 * @param asked the labels on which an annotation passes a verdict even by leaving them off
 * @param single whether a row has one class, so that choosing none is a skip
 */
record Stamp(
    String id, String row, String project, String control, List<String> asked, boolean single) {
  static final String FIELD = "latens";

  static @Nullable Stamp in(Map<String, @Nullable Object> data) {
    Map<String, @Nullable Object> own = object(data.get(FIELD));
    return !own.containsKey("asked")
        ? null
        : new Stamp(
            text(own.get("id")),
            text(own.get("row")),
            text(own.get("project")),
            text(own.get("control")),
            list(own.get("asked")).stream().map(Values::text).toList(),
            isTrue(own.get("single")));
  }

  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("id", id);
    fields.put("row", row);
    fields.put("project", project);
    fields.put("control", control);
    fields.put("asked", asked);
    fields.put("single", single);
    return fields;
  }
}
