package org.latens.labels;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.latens.core.Monitor;

/** Passes notices and progress on, and keeps the notices. */
final class Notices implements Monitor {
  private final Monitor monitor;
  private final List<String> heard = new CopyOnWriteArrayList<>();

  Notices(Monitor monitor) {
    this.monitor = monitor;
  }

  List<String> heard() {
    return List.copyOf(heard);
  }

  @Override
  public void notice(String message) {
    heard.add(message);
    monitor.notice(message);
  }

  @Override
  public void progress(String stage, long done, long total) {
    monitor.progress(stage, done, total);
  }
}
