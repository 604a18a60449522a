package org.latens.io.internal.labelstudio;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.latens.core.Message;
import org.latens.io.internal.Source;
import org.latens.io.internal.Words;
import org.latens.io.internal.records.RecordFile;

/** What people chose in the tasks of an export. The tasks' data stays in the file. */
final class Export {
  /**
   * @param place that of the task's first record
   * @param stamp null unless Latens wrote the task
   * @param answers by person; of two by one person, the later
   */
  record Entry(
      String id,
      long place,
      String project,
      @Nullable Stamp stamp,
      Map<String, Task.Annotation> answers) {

    /** All that anyone chose. */
    List<String> tags() {
      return answers.values().stream().flatMap(one -> labels(one).stream()).distinct().toList();
    }
  }

  private static final Control NO_CONTROL = new Control("tags", "", Control.CHOICES);

  final Source source;
  final RecordFile file;

  /** The controls in use, the most used first. */
  final List<Control> controls;

  final Control control;

  /** Each label that someone chose, as the project spells it. */
  final Map<String, Object> choices = new HashMap<>();

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private int replaced;
  private int automatic;

  /** {@code wanted} names the control, if there is such a one. */
  Export(Source source, @Nullable String wanted) throws IOException {
    this.source = source;
    this.file = RecordFile.open(source);
    Map<Control, Integer> uses = new LinkedHashMap<>();
    Set<String> always = new HashSet<>();
    forEach(
        task -> {
          task.controls(wanted).forEach(used -> uses.merge(used, 1, Integer::sum));
          if (task.place() == 1 && task.isMinimal()) {
            always.addAll(task.fields().keySet());
          }
          always.retainAll(task.fields().keySet());
        });
    List<Control> found =
        uses.keySet().stream()
            .sorted(Comparator.comparing(used -> -uses.getOrDefault(used, 0)))
            .toList();
    Control chosen =
        found.stream()
            .filter(used -> used.name().equalsIgnoreCase(wanted))
            .findFirst()
            .orElse(found.isEmpty() ? NO_CONTROL : found.get(0));
    this.control = chosen;
    // In JSON-MIN, an annotation that chose nothing ends with a field of the data.
    this.controls =
        found.stream()
            .filter(used -> used.equals(chosen) || !always.contains(used.name()))
            .toList();
    forEach(this::enter);
  }

  /** Other records have a field named data too, so the first annotation decides. */
  static boolean isOne(Source source) throws IOException {
    if (!RecordFile.isJson(source)) {
      return false;
    }
    boolean[] is = {false};
    RecordFile.open(source)
        .forEach(
            (fields, place, share) -> {
              Task task = new Task(fields, place);
              if (!(fields.get("data") instanceof Map) || task.isMinimal()) {
                is[0] |= task.isMinimal();
                return false;
              }
              if (!task.allAnnotations().isEmpty()) {
                is[0] = Values.object(task.allAnnotations().get(0)).containsKey("result");
                return false;
              }
              is[0] |= fields.containsKey("annotations") || fields.containsKey("predictions");
              return true;
            });
    return is[0];
  }

  static List<String> labels(Task.Annotation annotation) {
    return annotation.chosen().stream().map(Control::label).distinct().toList();
  }

  /** The project's own tasks. */
  List<Entry> originals() {
    return entries.values().stream().filter(entry -> entry.stamp() == null).toList();
  }

  /** The tasks that Latens wrote. */
  List<Entry> copies() {
    return entries.values().stream().filter(entry -> entry.stamp() != null).toList();
  }

  /** How many annotations gave way to a later one by the same person. */
  int replaced() {
    return replaced;
  }

  /** How many annotations of the copies were left out as no person's. */
  int automatic() {
    return automatic;
  }

  void forEach(Consumer<Task> action) throws IOException {
    file.forEach(
        (fields, place, share) -> {
          action.accept(new Task(fields, place));
          return true;
        });
  }

  private void enter(Task task) {
    Stamp stamp = Stamp.in(task.data(controls));
    // Label Studio numbers a copy anew, but a script that joins two files may not.
    String key = stamp == null ? task.id() : "copy " + task.id();
    Entry entry =
        entries.computeIfAbsent(
            key,
            unused ->
                new Entry(task.id(), task.place(), task.project(), stamp, new LinkedHashMap<>(2)));
    if (entry.place() != task.place() && !task.isMinimal()) {
      throw source.error(
          Message.of("the task %s appears twice; export the project once", Words.quote(task.id())));
    }
    for (Task.Annotation annotation : task.annotations(control)) {
      if (stamp != null && annotation.isAutomatic()) {
        automatic++;
        continue;
      }
      List<Object> chosen = new ArrayList<>();
      for (Object choice : annotation.chosen()) {
        if (!source.settings().missingValues.contains(Control.label(choice))) {
          chosen.add(
              Objects.requireNonNullElse(
                  choices.putIfAbsent(Control.label(choice), choice), choice));
        }
      }
      Task.Annotation earlier = entry.answers().get(annotation.by());
      replaced += earlier == null ? 0 : 1;
      if (earlier == null || earlier.time().compareTo(annotation.time()) <= 0) {
        entry
            .answers()
            .put(
                annotation.by(),
                new Task.Annotation(
                    annotation.by(), annotation.time(), chosen, annotation.isAutomatic()));
      }
    }
  }
}
