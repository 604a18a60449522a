package org.latens.io.internal.labelstudio;

import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.latens.io.internal.records.RecordFile;
import org.latens.io.internal.tags.TagLists;

/** Some tasks as flat records: the id, the data's fields, and the tags under the control's name. */
final class TaskTable implements RecordFile {
  static final char TAG_SEPARATOR = ';';

  private final Export export;
  private final Map<Long, Export.Entry> byPlace;
  private final boolean needsLists;

  TaskTable(Export export, List<Export.Entry> tasks) {
    this.export = export;
    this.byPlace = tasks.stream().collect(Collectors.toMap(Export.Entry::place, task -> task));
    this.needsLists = export.choices.keySet().stream().anyMatch(TagLists::needsBrackets);
  }

  /** The column of one of the data's fields. */
  static String column(String field, Control control) {
    boolean isTaken = field.equalsIgnoreCase("id") || field.equalsIgnoreCase(control.name());
    return isTaken ? "data." + field : field;
  }

  /** None: an export with other tags would put them in the mouths of its annotators. */
  @Override
  public String extension() {
    return "";
  }

  @Override
  public void forEach(Visitor visitor) throws IOException {
    Control control = export.control;
    export.file.forEach(
        (fields, place, share) -> {
          Export.Entry task = byPlace.get(place);
          if (task == null) {
            return true;
          }
          Map<String, @Nullable Object> record = new LinkedHashMap<>();
          record.put("id", task.id());
          new Task(fields, place)
              .data(export.controls)
              .forEach((field, value) -> record.put(column(field, control), value));
          record.put(
              control.name(),
              needsLists ? task.tags() : String.join("" + TAG_SEPARATOR, task.tags()));
          return visitor.visit(record, place, share);
        });
  }

  @Override
  public void copy(List<List<String>> paths, boolean joined, Editor editor, OutputStream out) {
    throw new UnsupportedOperationException("these records have no format of their own");
  }
}
