package org.latens.options.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.latens.core.Notice;

/**
 * Keeps a command's notices, and decides when a console shows them. Warnings and choices are shown
 * as they come. Routine notices are held back, so that they follow, and can be folded. A repeat is
 * not shown. Not safe for threads.
 */
public final class NoticeLog {
  /** Up to this many lines on a topic cost less to read than to look up. */
  private static final int MOST_UNFOLDED = 3;

  private final Consumer<Notice> console;
  private final List<Notice> heard = new ArrayList<>();
  private final Set<Notice> distinct = new HashSet<>();
  private final Map<String, List<Notice>> heldByTopic = new LinkedHashMap<>();
  private boolean holding = true;

  public NoticeLog(Consumer<Notice> console) {
    this.console = console;
  }

  public void add(Notice notice) {
    heard.add(notice);
    if (!distinct.add(notice)) {
      return;
    }
    if (holding && notice.level() == Notice.Level.ROUTINE) {
      heldByTopic.computeIfAbsent(notice.topic(), topic -> new ArrayList<>()).add(notice);
    } else {
      console.accept(notice);
    }
  }

  /** Every notice in the order in which it came. */
  public List<Notice> heard() {
    return List.copyOf(heard);
  }

  /** For a job that is taking long: shows the held notices that need no folding. */
  public void showBrief() {
    for (List<Notice> held : heldByTopic.values()) {
      if (held.size() <= MOST_UNFOLDED) {
        held.forEach(console);
        held.clear();
      }
    }
  }

  /** Shows the held notices, with one line for a long topic, which {@code place} has in full. */
  public void showFolded(String place) {
    heldByTopic.forEach(
        (topic, held) -> {
          if (held.size() > MOST_UNFOLDED) {
            int count = held.size();
            held.clear();
            held.add(Notice.routine(topic, "%d notices on %s are in %s.", count, topic, place));
          }
        });
    showAll();
  }

  /** Shows the held notices in full, as when no file has them, and holds no more back. */
  public void showAll() {
    heldByTopic.values().forEach(held -> held.forEach(console));
    heldByTopic.clear();
    holding = false;
  }
}
