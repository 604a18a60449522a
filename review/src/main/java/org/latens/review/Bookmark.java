package org.latens.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.latens.core.internal.AtomicFile;
import org.latens.core.internal.Json;

/** Where a review stands, for the next start: its queue and filter, and the rows skipped. */
final class Bookmark {
  static final String FILE = ".latens-app.json";

  /** A queue with its filter. An empty label or query lets all rows through. */
  record View(String queue, String label, String query) {
    static View of(Map<String, @Nullable Object> fields) {
      return new View(
          Objects.toString(fields.get("queue"), ""),
          Objects.toString(fields.get("label"), ""),
          Objects.toString(fields.get("query"), ""));
    }

    Map<String, Object> fields() {
      return Map.of("queue", queue, "label", label, "query", query);
    }
  }

  private final Path file;
  private final Map<String, Set<String>> skipped = new HashMap<>();
  private View view = new View("", "", "");
  private volatile String trouble = "";

  Bookmark(Path folder) {
    file = folder.resolve(FILE);
    try {
      Map<String, @Nullable Object> fields = Json.parseObject(Files.readString(file));
      view = View.of(fields);
      if (fields.get("skipped") instanceof Map<?, ?> byQueue) {
        byQueue.forEach(
            (queue, ids) -> {
              if (ids instanceof List<?> list) {
                list.forEach(id -> idsOf(String.valueOf(queue)).add(String.valueOf(id)));
              }
            });
      }
    } catch (IOException absentOrDamaged) {
      // It holds no verdict, so the review can start from the top.
    }
  }

  synchronized View view() {
    return view;
  }

  /** Each queue has its own: the audit must not pass over what was too hard among the doubtful. */
  synchronized List<String> skipped(String queue) {
    return List.copyOf(skipped.getOrDefault(queue, Set.of()));
  }

  /** Why the last change is not on disk, or "". The review goes on without it. */
  String problem() {
    return trouble;
  }

  synchronized void moveTo(View next) {
    if (!next.equals(view)) {
      view = next;
      write();
    }
  }

  synchronized void skip(String queue, String id) {
    idsOf(queue).add(id);
    write();
  }

  synchronized void bringBack(String queue, List<String> ids) {
    ids.forEach(idsOf(queue)::remove);
    write();
  }

  private Set<String> idsOf(String queue) {
    return skipped.computeIfAbsent(queue, unused -> new LinkedHashSet<>());
  }

  private void write() {
    Map<String, Object> fields = new HashMap<>(view.fields());
    fields.put("skipped", skipped);
    try {
      AtomicFile.write(file, out -> out.write(Json.compact(fields).getBytes(UTF_8)));
      SheetAccess.limit(file, true);
      trouble = "";
    } catch (IOException e) {
      trouble = "Your skips and filter will not outlast a restart: " + e.getMessage() + ". ";
    }
  }
}
