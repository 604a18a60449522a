package org.latens.io.internal.labelstudio;

import static org.latens.io.internal.labelstudio.Values.isTrue;
import static org.latens.io.internal.labelstudio.Values.list;
import static org.latens.io.internal.labelstudio.Values.object;
import static org.latens.io.internal.labelstudio.Values.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One record of an export: a task or, in the JSON-MIN form, one annotation of it.
 *
 * @param place the record's number or line
 */
record Task(Map<String, @Nullable Object> fields, long place) {
  /** What JSON-MIN puts after a task's data, its id and the controls' values. */
  static final List<String> BOOKKEEPING =
      List.of("annotator", "annotation_id", "created_at", "updated_at", "lead_time");

  /**
   * @param time sorts as text
   * @param isAutomatic whether it was made from a prediction with no time spent on it, as the
   *     action "Create Annotations From Predictions" does. JSON-MIN shows only the time.
   */
  record Annotation(String by, String time, List<Object> chosen, boolean isAutomatic) {}

  boolean isMinimal() {
    return fields.containsKey("id") && fields.keySet().containsAll(BOOKKEEPING);
  }

  String id() {
    String id = text(fields.get("id"));
    return id.isEmpty() ? String.valueOf(place) : id;
  }

  String project() {
    return isMinimal() ? "" : text(fields.get("project"));
  }

  Map<String, @Nullable Object> data(List<Control> controls) {
    if (!isMinimal()) {
      return object(fields.get("data"));
    }
    Map<String, @Nullable Object> data = new LinkedHashMap<>(fields);
    data.keySet().removeAll(BOOKKEEPING);
    data.keySet().removeAll(List.of("id", "agreement"));
    controls.forEach(control -> data.remove(control.name()));
    return data;
  }

  /** Cancelled ones too. Releases before 1.0 called them completions. */
  List<?> allAnnotations() {
    return list(fields.getOrDefault("annotations", fields.get("completions")));
  }

  /**
   * The controls that were used, once for each use. JSON-MIN does not mark them, so there it is the
   * field named {@code wanted}, or else the last before the bookkeeping.
   */
  List<Control> controls(@Nullable String wanted) {
    if (!isMinimal()) {
      return submitted().stream()
          .flatMap(annotation -> list(annotation.get("result")).stream())
          .map(item -> Control.of(object(item)))
          .filter(Objects::nonNull)
          .toList();
    }
    List<String> names = List.copyOf(fields.keySet());
    String last = names.get(Math.max(0, names.indexOf(BOOKKEEPING.get(0)) - 1));
    String name = names.stream().filter(key -> key.equalsIgnoreCase(wanted)).findAny().orElse(last);
    // Nor does it name the element that shows the data, which the templates call as its field.
    String target =
        names.contains("text")
            ? "text"
            : names.stream().filter(key -> !key.equals("id")).findFirst().orElse("");
    return name.equals("id")
            || name.equals(target)
            || !isAnnotated()
            || Control.chosen(fields.get(name)).isEmpty()
        ? List.of()
        : List.of(new Control(name, target, Control.typeOf(fields.get(name))));
  }

  /** Neither a skip, a draft nor a prediction is among them. */
  List<Annotation> annotations(Control control) {
    if (isMinimal()) {
      List<Object> chosen = Control.chosen(fields.get(control.name()));
      return isAnnotated() ? List.of(annotation(fields, "annotator", 0, chosen)) : List.of();
    }
    List<Annotation> annotations = new ArrayList<>();
    for (Map<String, @Nullable Object> annotation : submitted()) {
      List<Object> chosen = new ArrayList<>();
      for (Object item : list(annotation.get("result"))) {
        Control used = Control.of(object(item));
        if (used != null && used.name().equals(control.name())) {
          chosen.addAll(Control.chosen(object(item).get("value")));
        }
      }
      annotations.add(annotation(annotation, "completed_by", annotations.size(), chosen));
    }
    return annotations;
  }

  private boolean isAnnotated() {
    return !text(fields.get("annotation_id")).isEmpty();
  }

  private List<Map<String, @Nullable Object>> submitted() {
    return allAnnotations().stream()
        .map(Values::object)
        .filter(one -> !isTrue(one.get("was_cancelled")) && !isTrue(one.get("skipped")))
        .toList();
  }

  /** A person goes by their number, which gives less away in a shared report than their address. */
  private Annotation annotation(
      Map<String, @Nullable Object> own, String author, int position, List<Object> chosen) {
    Object who = own.get(author);
    String by =
        text(who instanceof Map ? object(who).getOrDefault("id", object(who).get("email")) : who);
    return new Annotation(
        by.isEmpty() ? "annotation " + (position + 1) : by,
        text(own.getOrDefault("updated_at", own.get("created_at"))),
        chosen,
        own.get("lead_time") == null && (isMinimal() || own.get("parent_prediction") != null));
  }
}
