package org.latens.io.internal.labelstudio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.records.JsonValues;

/** Writes copies of an export's tasks, each with a prediction and no annotation, to be imported. */
public final class TaskWriter {
  /** As {@code LabelStudio.Question} has it, for a row among all those that were read. */
  public record Copy(
      int row,
      String id,
      String fingerprint,
      List<String> predicted,
      double score,
      List<String> asked,
      String reason) {}

  private final Export export;
  private final List<Export.Entry> rows;
  private final Set<String> copied;

  TaskWriter(Export export, List<Export.Entry> rows) {
    this.export = export;
    this.rows = rows;
    this.copied =
        export.copies().stream()
            .map(task -> Objects.requireNonNull(task.stamp()).id())
            .collect(Collectors.toSet());
  }

  public boolean hasAnnotatedCopies() {
    return export.automatic() > 0
        || export.copies().stream().anyMatch(task -> !task.answers().isEmpty());
  }

  /** Whether the project already has the row in someone's queue, or in their skipped tasks. */
  public boolean isQueued(int row, String id) {
    return rows.get(row).answers().isEmpty() || copied.contains(id);
  }

  public void write(List<Copy> copies, boolean single, OutputStream out) throws IOException {
    Set<Long> places =
        copies.stream().map(copy -> rows.get(copy.row).place()).collect(Collectors.toSet());
    Map<Long, Map<String, @Nullable Object>> data = new HashMap<>();
    export.forEach(
        task -> {
          if (places.contains(task.place())) {
            data.put(task.place(), task.data(export.controls));
          }
        });
    String tasks =
        copies.stream()
            .map(
                copy -> task(copy, data.getOrDefault(rows.get(copy.row).place(), Map.of()), single))
            .map(JsonValues::print)
            .collect(Collectors.joining(",\n", "[\n", "\n]\n"));
    out.write(tasks.getBytes(UTF_8));
  }

  private Map<String, Object> task(Copy copy, Map<String, @Nullable Object> own, boolean single) {
    Export.Entry original = rows.get(copy.row);
    Map<String, @Nullable Object> data = new LinkedHashMap<>(own);
    data.put("latens_given", String.join("; ", original.tags()));
    data.put("latens_reason", copy.reason);
    String control = export.control.name();
    data.put(
        Stamp.FIELD,
        new Stamp(copy.id, copy.fingerprint, original.project(), control, copy.asked, single)
            .fields());
    Map<String, Object> prediction = new LinkedHashMap<>();
    prediction.put("model_version", "latens");
    prediction.put("score", new JsonValues.Numeral(String.valueOf(copy.score)));
    prediction.put("result", copy.predicted.isEmpty() ? List.of() : List.of(item(copy.predicted)));
    Map<String, Object> task = new LinkedHashMap<>();
    String id = original.id();
    task.put("id", id.matches("[1-9]\\d*") ? new JsonValues.Numeral(id) : id);
    task.put("data", data);
    task.put("predictions", List.of(prediction));
    return task;
  }

  private Map<String, Object> item(List<String> labels) {
    Control control = export.control;
    Map<String, Object> item = new LinkedHashMap<>();
    item.put("from_name", control.name());
    item.put("to_name", control.target());
    item.put("type", control.type());
    item.put("value", Map.of(control.type(), labels.stream().map(export.choices::get).toList()));
    return item;
  }
}
